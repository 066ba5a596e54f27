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
    r"|music|applause|laughter|inaudible|today|everyone|everybody|guys|folks|okay|ok|right|well"
    r"|yes|no|now|then|though|actually|again|sorry|please|thanks|but|good|great|exactly|however)\b",
    re.IGNORECASE,
)
_TURN = re.compile(r"(?:>>|&gt;&gt;)")
_PRAISE = (
    r"not (?:quite|exactly|really)|(?:good|nice|great|excellent) (?:guess|try|question|point|answer)"
    r"|that's (?:right|correct|close)|thank you|thanks|go ahead|well done|very good"
)
_CALLED = re.compile(
    rf"(?:(?i:{_PRAISE}),?|^(?:Yes|No|Yeah|Exactly|Correct|Close|Hi|Sorry),) "
    r"([A-Z][^\W\d_]+)(?=[,.?!]|$)|^([A-Z][^\W\d_]+)(?:, (?:what do|do|can|did) you\b| asks\b)"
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
    turns: list[Cue] = []
    speaker = last_teacher = ""
    for cue in cues:
        speaker = cue.speaker or speaker
        turns.append(Cue([], cue.start, cue.end, speaker))
        for number, line in enumerate(cue.lines):
            if voice := _VOICE.search(line):
                speaker = voice[1].strip()
            elif (found := _LABEL.match(line)) and (
                _is_label(found, expected) or (everywhere and found[1] and not number)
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


def _is_label(found: re.Match[str], expected: bool) -> bool:
    """Whether this opening names a speaker, and not a sound or a term that is being defined."""
    label = found[1] or found[2]
    if _ROLE.fullmatch(label):
        return True
    if not _is_name(label):
        return False
    if not found[1]:
        return label.istitle() and found[0][0] in "->"
    return expected or found[0][0] == ">" or (label.isupper() and len(label) > 4)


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


class Names:
    """The students' names: those that label a turn, and those that the lecturer calls."""

    def __init__(self, labels: Iterable[str], sentences: Iterable[str]) -> None:
        parts = {
            part
            for label in labels
            for part in re.findall(r"[^\W\d_]{2,}(?:-[^\W\d_]+)?", re.sub(r"\(.*\)", "", label))
        }
        parts |= {m[1] or m[2] for sentence in sentences for m in _CALLED.finditer(sentence)}
        names = {p for p in parts if not (_NO_NAME.match(p) or _STUDENT.match(p))}
        spellings = {name.title() for name in names} | {n for n in names if not n.islower()}
        one = "|".join(sorted(map(re.escape, spellings))) or "(?!)"
        # "Adam Smith" is not the student Adam, and "Will it boil?" is not Will.
        name = rf"\b(?:{one})(?: (?:{one}))*\b(?! [A-Z][a-z])(?! (?:it|the|we|you|this|they) )"
        self._named = re.compile(name)
        loose = rf"(?i:(?:{one})(?: (?:{one}))*)\b"
        self._mentions = (
            (
                re.compile(rf"\b((?i:{_PRAISE}|^no|^yes|^exactly)),? {loose}(?!'s)(?:,|(?= ))"),
                r"\1,",
            ),
            (re.compile(rf"(?:, )?\b(?:[Aa]s|[Ll]ike) {loose} {_SAID},?"), ""),
            (re.compile(rf"\b[Tt]o (?:answer )?{loose}'s (?:question|point),? "), ""),
            (re.compile(rf"^{loose}(?:,| is right,|'s right,) "), ""),
            (re.compile(rf", {loose}(?=[,.?!])"), ""),
        )

    def remove(self, sentence: str) -> str:
        """The sentence without the names that it can spare."""
        for pattern, replacement in self._mentions:
            sentence = pattern.sub(replacement, sentence)
        return sentence.strip()

    def found_in(self, sentence: str) -> bool:
        return bool(self._named.search(sentence))
