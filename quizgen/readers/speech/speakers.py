"""Tell who speaks each cue, and take the students' names out of what the lecturer says."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable

from quizgen.readers.speech.cues import Cue

_VOICE = re.compile(r"<v(?:\.[\w.]+)? ([^>]{1,80})>")
_LABEL = re.compile(r"(?:>>+ ?|- ?)?(?:([^\W\d_][^:?!<>\[\]]{0,59}):(?: |$)|\[([^\]]{1,40})\]:? )")
_STUDENT = re.compile(r"\b(?:audience|students?|participant|attendee|class|all)\b", re.IGNORECASE)
_TEACHER = re.compile(
    r"\b(?:prof|professor|dr|mr|mrs|ms|instructor|lecturer|teacher|presenter|narrator)\b",
    re.IGNORECASE,
)
_ROLE = re.compile(
    r"(?:audience|student|professor|instructor|lecturer|teacher|presenter|narrator|speaker)"
    r"(?: member)?(?: \w{1,2})?",
    re.IGNORECASE,
)
_NO_NAME = re.compile(
    r"\b(?:note|remember|example|first|second|third|finally|step|definition|question|answer|hint"
    r"|warning|summary|rule|law|theorem|so|and|the|guest|iphone|ipad|speaker|member|unknown|user"
    r"|my|room|lab|zoom|phone|laptop|macbook|android|galaxy|test"
    r"|music|applause|laughter|inaudible|today|everyone|everybody|guys|folks|okay|ok|right|well"
    r"|yes|no|now|then|though|actually|again|sorry|please|thanks|but|good|great|exactly|however)\b",
    re.IGNORECASE,
)
_TURN = re.compile(r">>")
_NEW_VOICE = re.compile(r" (?=>>|<v[ .])|(?<=[.?!\]-]) (?=[A-Z]{2,}(?: [A-Z.]+){0,3}(?: \d+)?: )")
_PRAISE = (
    r"not (?:quite|exactly|really)|(?:good|nice|great|excellent) (?:guess|try|question|point"
    r"|answer)"
    r"|that's (?:right|correct|close)|thank you|thanks|go ahead|well done|very good"
)
_PROPER = r"[A-ZÀ-Þ][a-zß-ž]+"
_CALL_ENDS = r"(?=[,.?!]| (?:it|that|the|this|but|so|we|you|I)\b| ?[—–-])"
_CALLED = re.compile(
    rf"(?i:{_PRAISE}),? ({_PROPER}){_CALL_ENDS}"
    rf"|^(?:Yes|No|Yeah|Exactly|Correct|Close|Hi|Sorry), ({_PROPER})(?=[,.?!])"
    rf"|\b({_PROPER})(?:, (?:what do|do|can|did) you\b| (?:asks|is asking) in the chat)"
    rf"|\b(?:do you think|about you), ({_PROPER})\?"
)
# First names that are also words count only with their capital.
_ALSO_WORDS = re.compile(
    r"will|mark|may|bill|grace|rose|hope|faith|max|art|ray|pat|sue|rob|frank|jack|joy|june|sky|an"
    r"|chase|miles|dawn|summer|amber|crystal|gene|earl|chip|grant|drew|nick|rich|carol|iris|lily"
    r"|min",
    re.IGNORECASE,
)
_SAID = (
    r"(?:just |rightly |correctly )?(?:said|says|mentioned|noted|pointed out|suggested|put it)"
    r"(?: earlier| before)?"
)
#: A second voice with this share of the words, and at least this many, teaches too.
_CO_TEACHER_SHARE, _CO_TEACHER_WORDS = 0.25, 200


def label_speakers(cues: list[Cue]) -> list[Cue]:
    """The cues with their labels moved from text to `speaker`, and cut where the voice changes."""
    _lift_name_lines(cues)
    openings = [_LABEL.match(cue.lines[0]) for cue in cues if cue.lines]
    labels = [found[1] for found in openings if found and found[1]]
    # Where nearly every cue has a label, as in Zoom's, a name may be spelled in any way.
    everywhere = len(labels) > max(len(set(labels)), 0.7 * len(openings))
    expected = any(openings[:3]) or len(set(filter(_is_name, labels))) < len(labels) / 2
    counts = Counter(labels)
    turns: list[Cue] = []
    speaker = last_teacher = ""
    for cue in cues:
        speaker = cue.speaker or speaker
        turns.append(Cue([], cue.start, cue.end, speaker))
        for number, line in enumerate(_NEW_VOICE.sub("\n", "\n".join(cue.lines)).splitlines()):
            if voice := _VOICE.search(line):
                speaker = voice[1].strip()
            elif (found := _LABEL.match(line)) and (
                _is_label(found, expected, counts) or (everywhere and found[1] and not number)
            ):
                speaker, line = found[1] or found[2], line[found.end() :]
            elif _TURN.match(line) and _STUDENT.search(speaker):
                speaker = last_teacher
            if not _STUDENT.search(speaker):
                last_teacher = speaker
            if speaker != turns[-1].speaker:
                turns.append(Cue([], cue.start, cue.end, speaker))
            turns[-1].lines.append(line)
    return [turn for turn in turns if turn.lines]


def _lift_name_lines(cues: list[Cue]) -> None:
    """Teams gives the speaker the first line of each cue."""
    names = [cue.lines[0] for cue in cues if len(cue.lines) > 1 and _is_name(cue.lines[0])]
    if len(names) > max(len(set(names)), 0.7 * len(cues)):
        for cue in cues:
            if len(cue.lines) > 1:
                cue.speaker = cue.lines.pop(0)


def _is_name(label: str) -> bool:
    words = re.sub(r"\(.*\)|\b(?:de|van|von|der|da|del|la|bin|al)\b", "", label).split()
    return 0 < len(words) <= 4 and all(w[0].isupper() for w in words) and not _NO_NAME.search(label)


def _is_label(found: re.Match[str], expected: bool, counts: Counter[str]) -> bool:
    """Whether this opening names a speaker, and not a sound or a term that is being defined."""
    label = found[1] or found[2]
    if _ROLE.fullmatch(label):
        return True
    if not _is_name(label):
        return False
    if not found[1]:
        return label.istitle() and found[0][0] in "->"
    if found[0][0] == ">":
        return True
    defines = counts[label] < 2 and found.string[found.end() :][:1].islower() and " " not in label
    return not defines and (expected or (label.isupper() and len(label) > 4))


def find_students(speakers: Iterable[str]) -> set[str]:
    """Those who do not teach, given the speaker of every word."""
    said = Counter(speakers)
    others = [name for name, _ in said.most_common() if not _STUDENT.search(name)]
    enough = max(_CO_TEACHER_WORDS, _CO_TEACHER_SHARE * said.total())
    teachers = {name for name in others if _TEACHER.search(name) or said[name] >= enough}
    named = [name for name in others if name]
    if named and not teachers and said[named[0]] > said[""]:
        teachers.add(named[0])
    return set(said) - teachers - {""}


def _name_parts(label: str) -> list[str]:
    """The first name, then the others. Teams writes "Lopez, Maria"."""
    ordered = " ".join(reversed(re.sub(r"\(.*\)|'s\b|^From | to .*", "", label).split(",")))
    parts = re.findall(r"[^\W\d_]{2,}(?:['-][^\W\d_]+)*", ordered)
    return [p for p in parts if not (_NO_NAME.fullmatch(p) or _STUDENT.fullmatch(p))]


def _called(sentences: list[str]) -> list[str]:
    """Those whom the lecturer addresses. "Yes, Rutherford" names a topic if he often comes up."""
    calls = Counter(m[m.lastindex or 0] for text in sentences for m in _CALLED.finditer(text))
    mentions = Counter(re.findall(_PROPER, " ".join(sentences)))
    return [name for name, count in calls.items() if mentions[name] <= 2 * count + 1]


class Names:
    """The students' names: those that label a turn, and those that the lecturer calls."""

    def __init__(self, labels: Iterable[str], sentences: list[str]) -> None:
        names = [parts for parts in map(_name_parts, [*labels, *_called(sentences)]) if parts]
        # A surname alone is more likely Newton's than a student's.
        forms = [
            form
            for first, *rest in names
            for form in (
                *(rf"(?i:(?:{first}|(?:Mr|Ms|Mrs|Miss)\.?) {surname})" for surname in rest),
                first.title() if _ALSO_WORDS.fullmatch(first) else f"(?i:{first})",
            )
        ]
        # "Adam Smith" is not the student Adam, and "Will it boil?" is not Will.
        name = rf"\b(?:{'|'.join(forms) or '(?!)'})\b(?! [A-Z][A-Za-z])"
        self._named = re.compile(rf"(?!(?:Will|May) (?:it|the|we|you|this|they|I)\b){name}")
        self._mentions = (
            (
                re.compile(rf"\b((?i:{_PRAISE}|^no|^yes|^exactly)),? {name}{_CALL_ENDS},?"),
                r"\1,",
            ),
            (re.compile(rf"(?:, )?\b(?:[Aa]s|[Ll]ike) {name} {_SAID},?"), ""),
            (re.compile(rf"\b[Tt]o (?:answer )?{name}'s (?:question|point),? "), ""),
            (re.compile(rf"^{name}(?:,| is right,|'s right,) "), ""),
            (re.compile(rf", {name}(?=[,.?!])"), ""),
        )

    def remove(self, sentence: str) -> str:
        """The sentence without the names that it can spare."""
        for pattern, replacement in self._mentions:
            sentence = pattern.sub(replacement, sentence)
        return sentence.strip()

    def found_in(self, sentence: str) -> bool:
        return bool(self._named.search(sentence))
