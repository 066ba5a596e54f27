"""A role frame as a clause: a subject, a verb group, and the parts that follow them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from worker import roles
from worker.analysis import Analysis
from worker.roles.tagger import CORE, Frame
from worker.write.clauses import arguments, referents, stance, words
from worker.write.clauses.phrases import Phrase, phrase, stripped, trimmed
from worker.write.clauses.verbs import Verb, auxiliaries, carrier, read_verb

_BELONGING = ("ARGM-PRD", "ARGM-DIR", "ARGM-GOL", "ARGM-PRR", "ARGM-EXT")
_LONGEST_DESCRIPTION = 18


@dataclass(frozen=True, eq=False)
class Part:
    """An argument: its role, its words in sentence `index`, and how a question would put them."""

    role: str
    index: int
    span: Any
    phrase: Phrase
    #: Whether the clause is incomplete or untrue without it.
    needed: bool = False

    @property
    def opening(self) -> str:
        return str(self.span[0].lower_)

    @property
    def is_nominal(self) -> bool:
        if self.span.text.lower() in words.POINTERS:
            return True
        opens = self.span[0].pos_ not in ("ADP", "SCONJ", "PART") and self.span[0].tag_[0] != "W"
        return opens and self.span.root.pos_ in ("NOUN", "PROPN", "PRON", "NUM", "X", "SYM")

    @property
    def is_condition(self) -> bool:
        if self.role not in ("ARGM-ADV", "ARGM-TMP") or self.opening not in words.CONDITIONS:
            return False
        timed = self.role == "ARGM-TMP" or self.opening not in ("as", "while")
        return timed and self.span.root.pos_ in ("VERB", "AUX")


@dataclass(frozen=True)
class Clause:
    index: int
    #: The main verb's token.
    token: Any
    subject: Part
    plural: bool
    verb: Verb
    parts: tuple[Part, ...]
    #: Why no question on it would do for a class.
    fault: str = ""
    #: Whether "we" or "you" gave way to a passive, so that its words are not in the source's order.
    turned: bool = False


def clauses(analysis: Analysis, index: int) -> Iterator[Clause]:
    """The clauses of a sentence, with their conditions and the causes that are given nearby."""
    (parse,), (frames,) = analysis.parse([index]), roles.frames(analysis, [index])
    found = [clause for frame in frames if (clause := _clause(analysis, index, parse, frame))]
    carriers = {carrier(c.token) for c in found if carrier(c.token) != c.token}
    for clause in found:
        if clause.token not in carriers:
            parts = [_impersonal(part, found) for part in clause.parts]
            yield _described(analysis, replace(clause, parts=(*parts, *_causes(analysis, clause))))


def _clause(analysis: Analysis, index: int, parse: Any, frame: Frame) -> Clause | None:
    token = parse[frame.predicate]
    spans = arguments.arguments(token, frame)
    found = arguments.subject(token, spans)
    # "A sugar called glucose" says that the sugar is called glucose.
    naming = token.lower_ in ("called", "named", "termed", "known") and not auxiliaries(token)
    named = Verb("be", "present", (token.lower_,), token.lemma_, inverts=True, passive=True)
    verb = named if naming and found and found[0] != "ARG0" else read_verb(token)
    if verb is None or found is None:
        return None
    role, span = found[0], trimmed(found[1])
    subject = Part(role, index, span, phrase(analysis, index, span), True)
    parts = []
    for role, whole in sorted(spans, key=lambda pair: (pair[1].start < token.i, pair[1].start)):
        inside = carrier(token).i - 1 <= whole.start < token.i or whole.text in verb.particle
        if whole.start <= span.root.i < whole.end or inside or whole.text.lower() == verb.adverb:
            continue
        said = trimmed(whole)
        # A pronoun that comes before the subject seldom stands for it.
        known = span.root if said.start > span.start or span.root.pos_ == "PRON" else None
        part = Part(role, index, said, phrase(analysis, index, said, known))
        if part.phrase.text:
            limits = part.is_condition or part.phrase.text.startswith(("as long", "only", "even"))
            needed = role in (*CORE, *_BELONGING) or role.startswith("C-") or limits
            parts.append(replace(part, needed=needed))
    denials = (parse[one.start].lower_ for one in frame.arguments if one.role == "ARGM-NEG")
    if any(word in ("not", "n't", "n’t") for word in denials):
        verb = replace(verb, negated=True)
    tangled = arguments.is_tangled(token, span, [(part.role, part.span) for part in parts])
    fault = stance.fault(analysis, index, token) or (stance.GARBLED if tangled else "")
    clause = Clause(index, token, subject, _is_plural(token, subject), verb, tuple(parts), fault)
    return _without_speaker(clause) if analysis.kind != "story" else clause


def _is_plural(token: Any, subject: Part) -> bool:
    """By the verb where it shows, since "the number of cells" and "two of them" mislead."""
    top = carrier(token)
    first = next((child for child in top.lefts if child.dep_ in ("aux", "auxpass")), top)
    if first.tag_ in ("VBZ", "VBP") or first.lower_ in ("was", "were"):
        return bool(first.tag_ == "VBP" or first.lower_ == "were")
    return referents.is_plural(subject.span.root)


def _without_speaker(clause: Clause) -> Clause:
    """ "We heat the flask" becomes "the flask is heated"."""
    if clause.subject.span.text.lower() not in words.SPEAKERS:
        return clause
    objects = [
        p for p in clause.parts if p.role in CORE and p.is_nominal and p.span.start > clause.token.i
    ]
    passive = clause.verb.as_passive()
    talk = clause.verb.lemma in words.TALK or clause.subject.opening == "i"
    if talk or not objects or not passive or objects[0].opening in words.SPEAKERS:
        return clause
    subject = objects[0]
    parts = tuple(part for part in clause.parts if part is not subject)
    plural = referents.is_plural(subject.span.root)
    return replace(clause, subject=subject, plural=plural, verb=passive, parts=parts, turned=True)


def _impersonal(part: Part, found: list[Clause]) -> Part:
    """ "If we heat the flask" becomes "if the flask is heated"."""
    inner = next((clause for clause in found if carrier(clause.token) == part.span.root), None)
    if not (part.is_condition and inner and inner.turned) or part.span.root.conjuncts:
        return part
    own = (p for p in inner.parts if part.span.start < p.span.start < part.span.end)
    said = [inner.subject.phrase, *(p.phrase for p in own)]
    texts = [
        part.opening,
        said[0].text,
        inner.verb.stated(inner.plural),
        *(p.text for p in said[1:]),
    ]
    unexplained = max(one.unexplained for one in said)
    return replace(part, phrase=Phrase(" ".join(texts), unexplained, said[0].guessed))


def _described(analysis: Analysis, clause: Clause) -> Clause:
    """In "X, and that is called Y", put X for "that": "What is it called when X?"."""
    subject, index = clause.subject, clause.index
    named = clause.verb.lemma in words.NAMING and clause.verb.passive
    if not named or subject.opening not in words.POINTERS or not subject.phrase.unexplained:
        return clause
    opening = subject.span.start if not clause.turned else clause.token.i - 1
    span = clause.token.doc[:opening]
    if len(span) < 3 and index:
        index -= 1
        span = analysis.parse([index])[0][:]
    span = stripped(span)
    if not 3 < len(span) <= _LONGEST_DESCRIPTION:
        return clause
    said = phrase(analysis, index, span)
    names = tuple(part for part in clause.parts if part.role in CORE)
    tensed = [t for t in span if t.tag_ in ("VBZ", "VBP", "VBD", "MD") and t.dep_ != "relcl"]
    if not tensed:
        described = Part(subject.role, index, span, said, True)
        return replace(
            clause, subject=described, plural=referents.is_plural(span.root), parts=names
        )
    when = replace(said, text="when " + re.sub("^(?:if|when) ", "", said.text))
    setting = Part("ARGM-TMP", index, span, when, True)
    dummy = replace(subject, phrase=Phrase("it", guessed=True))
    return replace(clause, subject=dummy, plural=False, parts=(*names, setting))


def _causes(analysis: Analysis, clause: Clause) -> Iterator[Part]:
    """The cause in "X, so Y", and in a next sentence that opens "This is because"."""
    top, index = carrier(clause.token), clause.index
    parse, start = top.doc, clause.subject.span.start
    if clause.turned or any(part.role == "ARGM-CAU" for part in clause.parts):
        return
    link = re.search(r", (?:and )?(?:so|which is why|that['’]s why)$", parse[:start].text)
    if link and (span := parse.char_span(0, link.start())) and 4 <= len(span) <= 20:
        yield Part("ARGM-CAU", index, trimmed(span), Phrase(""))
    following = analysis.sentences[index + 1 : index + 2]
    opening = following and re.match(
        r"(?:This|That|It)(?: is|['’]s) (?=because )", following[0].text
    )
    if opening and top.dep_ == "ROOT":
        (after,) = analysis.parse([index + 1])
        yield Part("ARGM-CAU", index + 1, trimmed(after[2:]), Phrase(""))
