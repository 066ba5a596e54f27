"""Other ways to write an answer, and whether two answers name the same thing."""

from __future__ import annotations

import re
from collections import defaultdict
from itertools import pairwise

from lemminflect import getAllLemmas

from worker.analysis import Analysis
from worker.items.wording import ARTICLE, NUMERALS, bare, other_number, unbracketed
from worker.text import STOP_WORDS, WORD, lemmas, squeeze

_ALSO = (
    r"(?:also|often|sometimes|commonly|simply|otherwise) (?:called|known as|referred to as|termed)"
)
_NAME = r"(?:the |an? )?[“\"]?([\w'’+-]+(?: [\w'’+-]+){0,3})[”\"]?"
_TITLES = (
    r"King|Queen|Prince|Princess|Emperor|Empress|President|General|Captain|Lord|Lady|Sir|Dr\.?"
)
#: What may open an answer without being needed in it.
_LEAD = re.compile(r"^(?:in|at|on|inside|within|during|by|because|to) (?=\S)", re.I)


def accepted(analysis: Analysis, answer: str, question: str = "") -> list[str]:
    """What else a student may type for `answer`. Case is left to the marker."""
    core = answer
    if (lead := _LEAD.match(answer)) and not re.match(r"(?:by|to) \w+ing\b|because of", answer):
        core = answer[lead.end() :]
    both = re.fullmatch(rf"(.+?) \((?:or |{_ALSO} )?{_NAME}\)", core)
    names = [bare(core)]
    if both and (" (or " in core or both[2] in aliases(analysis, bare(both[1]))):
        names = [bare(both[1]), both[2]]
    names += [alias for name in names for alias in aliases(analysis, name)]
    names += _shortened(names[0], question)
    variants = [core, *names]
    for name in names:
        variants += _numbers(name) + _orders(name)
        if ARTICLE.match(core) or _takes_article(analysis, name):
            variants += [f"the {name}"] if not _is_title_name(name) else []
        variants += other_number(analysis, name) if not re.search(r"\d|,| and | of ", name) else []
    variants += [re.sub(r"(?<=[a-z]{2})-(?=[a-z]{2})", " ", v).replace("’", "'") for v in variants]
    distinct = {variant.lower(): variant for variant in reversed(variants)}
    return [
        v
        for v in dict.fromkeys(variants)
        if distinct[v.lower()] == v and v.lower() != answer.lower()
    ]


def aliases(analysis: Analysis, name: str) -> list[str]:
    """The other names that the text gives for `name`: abbreviations, synonyms and titles."""
    known = analysis.kept(_aliases)
    if name not in known:
        text = " ".join(s.text for s in analysis.sentences if name.lower() in s.text.lower())
        found = [
            *_abbreviations(text, name),
            *_synonyms(text, name),
            *_titled(analysis, text, name),
        ]
        known[name] = [alias for alias in dict.fromkeys(found) if alias.lower() != name.lower()]
    return known[name]


def _aliases(analysis: Analysis) -> dict[str, list[str]]:
    return {}


def _abbreviations(text: str, name: str) -> list[str]:
    exact = re.escape(name)
    after = re.findall(rf"(?<!\w)(?i:{exact})s? \((\w*[A-Z]\w*)\)", text)
    found = [short for short in after if _abbreviates(short, name)]
    for before in re.findall(rf"((?:[\w'’-]+ ){{1,6}})\({exact}s?\)", text):
        words = before.split()
        tails = (" ".join(words[-size:]) for size in range(1, len(words) + 1))
        fitting = (
            t for t in tails if _abbreviates(name, t) and t.split()[0].lower() not in STOP_WORDS
        )
        found += list(fitting)[:1]
    return found


def _abbreviates(short: str, long: str) -> bool:
    """Whether the letters of `short` run through `long`, from its first word to its last."""
    letters = re.sub(r"[^a-z]|(?<=[A-Z])s$", "", re.sub(r"(?<=[A-Z])s$", "", short).lower())
    if not letters or len(short) > 8 or sum(c.isupper() or c.isdigit() for c in short) < 2:
        return False
    initials = [word[0] for word in long.lower().split() if word not in STOP_WORDS]
    ordered = re.match(".*".join(letters), long.lower())
    return bool(ordered) and all(initial in letters for initial in initials)


def _synonyms(text: str, name: str) -> list[str]:
    exact = re.escape(name)
    cue = rf"(?: \((?:or|{_ALSO}) |, (?:or|{_ALSO}) )"
    found = []
    for match in re.finditer(rf"(?<![\w-]){exact}{cue}{_NAME}(?=[),.])", text, re.I):
        # "sheep, goats, or camels" is a list, and "hot, or cold." a choice.
        listed = "," in text[max(match.start() - 24, 0) : match.start()]
        choice = listed or text[match.end()] != "," or len(match[1].split()) > 2
        if not (", or " in match[0] and choice) and _opens_phrase(text, match.start()):
            found.append(match[1])
    for match in re.finditer(
        rf"(?:^|[.,] |\b(?:the|an?|called) )([\w-]+(?: [\w-]+)?)"
        rf" \((?:or|{_ALSO}) (?:the )?{exact}\)",
        text,
        re.I,
    ):
        found.append(bare(match[1]))
    return [alias for alias in found if not set(alias.lower().split()) & STOP_WORDS]


def _opens_phrase(text: str, start: int) -> bool:
    """Whether no adjective stands before this place, which the synonym would take in."""
    before = re.search(r"(\w+) $", text[max(start - 30, 0) : start])
    return not before or before[1].lower() in STOP_WORDS or before[1] == "called"


def _titled(analysis: Analysis, text: str, name: str) -> list[str]:
    """ "King", "Olav" and "King Olav" are one man, if the text has no other king."""
    titled = analysis.kept(_titles)
    for title, people in titled.items():
        for person in people:
            sole = [title] if len(people) == 1 and analysis.kind == "story" else []
            names = [f"{title} {person}", person, *sole]
            if name.lower() in map(str.lower, names):
                return names
    return _surname(analysis, name)


def _surname(analysis: Analysis, name: str) -> list[str]:
    """A person's last name, if the text uses it alone and gives it to nobody else."""
    person = re.fullmatch(r"[A-Z][a-z]+ (?:[A-Z]\. )?([A-Z][a-z]+)", name)
    if person and not getAllLemmas(person[1].lower()) and not getAllLemmas(name.split()[0].lower()):
        bearers = set(
            re.findall(rf"(?<=[a-z,] )([A-Z][a-z]+) {person[1]}\b", analysis.document.text)
        )
        alone = re.search(rf"(?:[a-z,.] ){person[1]}\b", analysis.document.text)
        return [person[1]] if alone and bearers <= {name.split()[0]} else []
    return []


def _titles(analysis: Analysis) -> dict[str, list[str]]:
    people = defaultdict(list)
    pattern = rf"\b({_TITLES}) ([A-Z][a-z]+(?: [A-Z][a-z]+)?(?: [IVX]+\b(?<! I))?)"
    for title, person in dict.fromkeys(re.findall(pattern, analysis.document.text)):
        people[title].append(person)
    return people


def _is_title_name(name: str) -> bool:
    return bool(re.match(rf"(?:{_TITLES}) [A-Z]", name))


def _takes_article(analysis: Analysis, name: str) -> bool:
    """Whether the text puts "the" before it about as often as not."""
    uses = re.findall(rf"(\b[Tt]he )?\b{re.escape(name)}\b(?! [A-Z])", analysis.document.text)
    return 3 * sum(map(bool, uses)) > len(uses)


def _shortened(name: str, question: str) -> list[str]:
    """To "Which plane…?", "sagittal" is as good as "sagittal plane"."""
    rest, _, last = name.rpartition(" ")
    asks = re.match(r"(?:\w+ )?(?:what|which) (?:(?:type|kind) of )?(\w+)", question, re.I)
    fits = asks and rest and lemmas(last) and lemmas(last) == lemmas(asks[1])
    return [rest] if fits and not set(rest.lower().split()) & STOP_WORDS else []


def _numbers(name: str) -> list[str]:
    first, space, rest = name.partition(" ")
    variants = [name.replace(" percent", "%"), name.replace("%", " percent")]
    variants.append(re.sub(r"(?<=\d),(?=\d{3}\b)", "", name))
    if first.lower() in NUMERALS and not re.match(r"of|hundred|thousand|[mb]illion", rest):
        variants.append(f"{NUMERALS.index(first.lower())}{space}{rest}")
    elif first.isascii() and first.isdigit() and int(first) < len(NUMERALS):
        variants.append(f"{NUMERALS[int(first)]}{space}{rest}")
    return variants


def _orders(name: str) -> list[str]:
    both = re.fullmatch(r"([\w-]+) and (?:the )?([\w-]+)", name)
    return [f"{both[2]} and {both[1]}"] if both else []


def same(analysis: Analysis, one: str, other: str) -> bool:
    """Whether two answers name one thing, or one of them takes the other in."""
    first, second = _stems(one), _stems(other)
    shorter, longer = sorted((bare(one).lower(), bare(other).lower()), key=len)
    if first <= second or second <= first or (len(shorter) > 3 and shorter in longer):
        return True
    if max(len(one.split()), len(other.split())) > 5:
        return False
    names = [squeeze(bare(unbracketed(text))) for text in (one, other)]
    return any(
        _stems(alias) <= _stems(b)
        for a, b in pairwise([*names, names[0]])
        for alias in aliases(analysis, a)
    )


def _stems(text: str) -> frozenset[str]:
    """Lemmas without a Latin ending. A letter or a small word may be all that sets a name apart."""
    words = WORD.findall(bare(text))
    marks = {
        w.lower()
        for w in words
        if w in ("A", "I", "T", "S", "not", "no", "more", "before", "after", "above", "below")
    }
    stems = {re.sub(r"(?<=\w{4})(?:ae?|us|i|um|is|es?)$", "", word) for word in lemmas(text)}
    return frozenset(stems | marks or map(str.lower, words))
