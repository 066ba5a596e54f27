"""Take an objective apart: what it is about, its parts, and the form that its verb asks for."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from quizgen.readers.aims import LEAD_IN, VERBS
from worker.text import STOP_WORDS, content_words, lemma, squeeze

_VERB = rf"(?:\w+ly )?(?:{'|'.join(sorted(VERBS))})"
_OPENING = re.compile(
    rf"(?:(?:students|learners|you|we) (?:will|should|can) |I can )?(?:be able )?(?:to )?"
    rf"{_VERB}(?:(?:,? and|,|,? or) {_VERB})*\b(?: between| among| about)?[:,]? ",
    re.I,
)
_NEXT_CLAUSE = re.compile(
    r"(?:;|,? and|,) (?=(?:\w+ly )?(?:describe|explain|identify|define|discuss|compare|analy[sz]e) "
    rf"|{_VERB} (?:the|an?|its|their|how|why|what|each|between|some|examples?|two|three|four)\b)"
    r"|,? (?:and|as well as) (?=(?:how|why|what|when|where|which|its|their|between)\b)|; "
    r"|,? and (?=the \w+(?: \w+)? (?:of|to|that|for|in|on) )"
)
_JOIN = re.compile(r",? (?:and|or|versus|vs\.?) |, ")
_ONE_THING = re.compile(r"\b(similarities|differences) and (?:similarities|differences)\b")
_RELATION = re.compile(r"\b(?:relation\w*|connections?|links?|interactions?|time) between [^,]*$")
_LEANS = re.compile(r"\b(?:its?|their|they|them|these|each)\b")
_FORMS = (
    (
        "compare",
        r"^(?:\w+ly )?(?:compare|contrast|distinguish|differentiate)\b|\bdiffer(?:ences?|s|ed)?\b",
    ),
    (
        "definition",
        r"^define\b|\b(?:meaning|definition|concept) of\b|\bis meant by\b|\bwhat .* (?:is|are)$",
    ),
    ("why", r"\b(?:why|reasons?|causes|importance|significance|purposes?)\b|^justify\b"),
    ("effect", r"\b(?:effects?|impacts?|consequences?|results|outcomes?|affect(?:s|ed)?)\b"),
    ("how", r"\bhow\b|^(?:trace|calculate|compute|demonstrate)\b|\b(?:process|mechanism|ways?)\b"),
    (
        "list",
        r"^(?:list|name|enumerate|classify|categorize)\b|\b(?:types|kinds|parts|components|stages)\b",
    ),
    ("list", r"^(?:identify|state|give|recall) (?:\w+ ){0,3}\w+[^su\W]s\b"),
    ("fact", r"^(?:identify|state|give|recall|locate|label)\b"),
)
#: Words that say what to do with a subject, and that a text can teach it without.
_FRAMING = frozenset(
    map(
        lemma,
        """aspect associated basic basis characteristic common concept consequence define describe
        difference different differ discuss distinguish effect example explain feature five four
        general identify impact importance important including involved key main major meaning
        meant overall play primary principal purpose reason regarding related relationship role
        several significance significant similarity six specific term three two type understand use
        various way within""".split(),  # noqa: SIM905
    )
)
#: Sides of a subject. A sentence can give a thing's function without the word "function".
_ASPECTS = re.compile(
    r"(?:\w+ )?(?:anatomy|cause|characteristic|composition|consequence|effect|function|importance"
    r"|location|origin|purpose|result|role|shape|significance|size|structure)s?"
)
_ENDING = re.compile(
    r"(?<=\w{4})(?:i[sz]ation|ation|ition|ion|ment|ity|ical|ic|al|ate|ive|ing|ed|ly|e|y)$"
)


@lru_cache(maxsize=100_000)
def _stem(word: str) -> str:
    return _ENDING.sub("", lemma(word))[:8]


@lru_cache(maxsize=20_000)
def stems(text: str) -> tuple[str, ...]:
    """The content words in order, cut so that "evaporates" and "evaporation" are one."""
    return tuple(map(_stem, content_words(text)))


def subject_words(text: str) -> dict[str, str]:
    """The words that name what `text` is about, by their stems."""
    words = content_words(text)
    return {_stem(w): w for w in [word for word in words if lemma(word) not in _FRAMING] or words}


@dataclass(frozen=True)
class Part:
    """`subject` reads as a whole on its own. `marks` are the stems that no other part has."""

    name: str
    subject: str
    form: str
    marks: frozenset[str] = frozenset()

    @property
    def is_aspect(self) -> bool:
        return bool(_ASPECTS.fullmatch(self.name))


def subject_of(objective: str) -> str:
    """The objective without its verb."""
    text = _bare(objective)
    opening = _OPENING.match(text)
    return text[opening.end() :] if opening else text


def parts_of(objective: str) -> list[Part]:
    """The things that an objective asks for. The only part of a simple one has no name."""
    text = _ONE_THING.sub("differences", _bare(objective))
    opening = _OPENING.match(text)
    verb = opening[0] if opening else ""
    clauses = _NEXT_CLAUSE.split(text[len(verb) :])
    parts = {}
    for place, clause in enumerate(clauses):
        if own := place and _OPENING.match(clause):
            verb, clause = own[0], clause[own.end() :]
        # A clause may lean on another for its subject: "… and state their functions".
        leans = len(clauses) > 1 and (_LEANS.search(clause) or _ASPECTS.fullmatch(clause))
        for name, subject in _items(clause):
            form = _form(re.sub(r"^.*\b(?:to|can|will|should) ", "", verb, flags=re.I), subject)
            if content_words(name):
                whole = f"{subject}: {clauses[0 if place else 1]}" if leans else subject
                parts[name] = Part(name, whole, form)
    if len(parts) < 2:
        return [Part("", subject_of(objective), next((p.form for p in parts.values()), "fact"))]
    shared = set.intersection(*(set(stems(part.subject)) for part in parts.values()))
    return [
        replace(part, marks=frozenset(subject_words(name).keys() - shared))
        for name, part in parts.items()
    ]


def _bare(objective: str) -> str:
    text = squeeze(objective).rstrip(".?")
    lead = LEAD_IN.search(text)
    return (text[lead.end() :].strip(" :") if lead else "") or text


def _form(verb: str, subject: str) -> str:
    found = (form for form, pattern in _FORMS if re.search(pattern, verb + subject, re.I))
    is_term = len(content_words(subject)) <= 3 and not re.search(
        r"\b(?:of|its|their|between)\b", subject
    )
    return next(found, "definition" if is_term else "fact")


def _items(clause: str) -> list[tuple[str, str]]:
    """Each item of the clause's first list, alone and with the words that the items share."""
    lead, colon, listed = clause.partition(": ")
    if colon and _JOIN.search(listed):
        return [(item, f"{item}: {lead}") for item in _JOIN.split(listed)]
    pieces = _JOIN.split(clause)
    joins = _JOIN.findall(clause)
    last = next((place + 1 for place, join in enumerate(joins) if join != ", "), 0)
    if not last or _RELATION.search(clause):
        return [(clause, clause)]
    first = last - 1
    while first and joins[first - 1] == ", " and len(pieces[first].split()) <= 4:
        first -= 1
    before = "".join(piece + join for piece, join in zip(pieces[:first], joins, strict=False))
    after = "".join(
        join + piece for join, piece in zip(joins[last:], pieces[last + 1 :], strict=True)
    )
    left, right = pieces[first].split(), pieces[last].split()
    cut = max((i + 1 for i, word in enumerate(left[:-1]) if word in STOP_WORDS), default=0)
    end = next((i for i, word in enumerate(right) if i and word in STOP_WORDS), len(right))
    before, after = before + " ".join(left[:cut]), " ".join(right[end:]) + after
    items = [" ".join(left[cut:]), *pieces[first + 1 : last], " ".join(right[:end])]
    # In "ionic and covalent bonds", the last item's noun belongs to them all.
    shares_noun = end > 1 and len(left) - cut == 1 and right[0] not in STOP_WORDS
    noun = " ".join(right[1:end]) if shares_noun else ""
    return [
        (item, squeeze(f"{before} {item} {'' if item.endswith(noun) else noun} {after}"))
        for item in items
    ]
