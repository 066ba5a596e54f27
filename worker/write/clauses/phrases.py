"""A stretch of a sentence, reworded so that it can stand in a question."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any

from worker.analysis import Analysis
from worker.text import WORD, squeeze
from worker.write.clauses import referents, words

_ASIDE = re.compile(r" [(\[][^()\[\]]+[)\]]")
_TAILS = frozenset(
    {"which", "who", "where", "so", "but", "because", "although", "though", "while", "whereas"}
    | {"like", "such", "especially", "including", "for", "as", "then", "not", "whose", "with"}
)


@dataclass(frozen=True)
class Phrase:
    text: str
    #: A word in it that still points at something outside the question.
    unexplained: str = ""
    #: Whether a noun was put for a pronoun, which is right most of the time.
    guessed: bool = False


def trimmed(span: Any) -> Any:
    """The span without the remarks that trail it."""
    depth = 0
    for token in span[1:-1]:
        depth += (token.text == "(") - (token.text == ")")
        which = (
            token.lower_ == "which" and token.nbor(-1).pos_ != "ADP" and token.i > span.start + 3
        )
        breaks = token.text in (";", ":", "—", "--") or (token.text == "," and _opens_remark(token))
        if (breaks or which) and not depth and token.i > span.root.i:
            return stripped(span.doc[span.start : token.i])
    return stripped(span)


def stripped(span: Any) -> Any:
    """The span without the marks and linking words at its ends."""
    while len(span) > 1 and (
        _is_mark(span[-1]) or span[-1].lower_ in ("and", "or", "but", "so", "here")
    ):
        span = span[:-1]
    while len(span) > 1 and (
        _is_mark(span[0]) or span[0].lower_ in ("and", "but") or _is_padding(span[0])
    ):
        span = span[1:]
    return span


def _opens_remark(comma: Any) -> bool:
    following = comma.nbor()
    if following.lower_ == "and" and following.i + 1 < len(comma.doc):
        return following.nbor().lower_ in ("so", "then") or following.nbor().tag_ == "PRP"
    participle = following.tag_ in ("VBG", "VBN") and following.dep_ not in ("conj", "amod")
    clause = following.dep_.startswith("nsubj") or participle
    return following.lower_ in _TAILS or clause or _is_apposed(comma)


def _is_apposed(comma: Any) -> bool:
    return any(c.dep_ == "appos" and c.left_edge.i == comma.i + 1 for c in comma.head.children)


def _is_mark(token: Any) -> bool:
    return bool(token.is_space or re.fullmatch(r"[,.;:!?…—–-]+", token.text))


def quoted(analysis: Analysis, span: Any) -> str:
    """The source's own words, without the capital that only opens their sentence."""
    return squeeze("".join(_cased(analysis, token) + token.whitespace_ for token in span))


def phrase(analysis: Analysis, index: int, span: Any, subject: Any = None) -> Phrase:
    """`span` of sentence `index`, for a question that has already named the token `subject`."""
    story = analysis.kind == "story"
    pieces, unexplained, guessed, resume = [], "", False, span.start
    for token in span:
        if token.i < resume or _is_padding(token):
            continue
        text, last = _cased(analysis, token), token
        if token.lower_ in ("our", "your") and not story and token.head.lemma_ not in words.VAGUE:
            text = "the"
        elif token.lower_ in words.POINTERS and token.dep_ == "det":
            name, last = _pointed_at(analysis, index, token, span)
            text, unexplained = (name, unexplained) if name else (text, unexplained or text)
        elif token.lower_ in words.PERSONAL and not _is_bound(token, span, subject, story):
            found = None if guessed else referents.referent(analysis, index, token)
            if found is not None and token.tag_ != "PRP$":
                text, guessed, subject = _definite(analysis, found), True, token
            else:
                unexplained = unexplained or text
        elif _points(token) or span.text.lower() in words.POINTERS:
            unexplained = unexplained or text
        pieces.append(text + last.whitespace_)
        resume = last.i + 1
    return Phrase(squeeze(_ASIDE.sub("", "".join(pieces))), unexplained, guessed)


def _is_padding(token: Any) -> bool:
    following = token.doc[token.i + 1 : token.i + 2].text
    needed = following in words.CONDITIONS | {"of", "though"} or token.pos_ != "ADV"
    return token.lower_ == "here" or (token.lower_ in words.PADDING and not needed)


def _points(token: Any) -> bool:
    if token.lower_ in words.POINTERS:
        relative = token.head.dep_ == "relcl" or any(c.dep_ != "punct" for c in token.rights)
        return token.tag_ == "DT" and not relative
    if token.lower_ == "there":
        return bool(token.tag_ != "EX")
    if token.lower_ in ("such", "both"):
        return token.head.i > token.i and token.dep_ in ("det", "amod") and not token.head.n_rights
    personal = token.pos_ == "PRON" and token.lower_ in words.SPEAKERS | {"my", "our", "your"}
    return personal or token.lower_ in ("former", "latter")


def _is_bound(pronoun: Any, span: Any, subject: Any, story: bool) -> bool:
    """Whether the question itself holds what the pronoun stands for, or it stands for nothing."""
    verb = pronoun.head
    if pronoun.lower_ == "it" and verb.lemma_ in ("be", "make", "take", "become"):
        kinds = {child.dep_ for child in verb.rights}
        if kinds & {"xcomp", "ccomp"} and kinds & {"acomp", "dobj"}:
            return True
    nouns = [t for t in span.doc[span.start : pronoun.i] if t.pos_ in ("NOUN", "PROPN")]
    # In "the fox bit him", "him" is not the fox.
    if subject is not None and (pronoun.dep_ == "poss" or pronoun.dep_.startswith("nsubj")):
        nouns.append(subject)
    return any(referents.agrees(pronoun, noun, story) for noun in nouns)


def _pointed_at(analysis: Analysis, index: int, pointer: Any, span: Any) -> tuple[str, Any]:
    """The words for "this" or "this bond", and the last token that they replace."""
    head = pointer.head
    if not pointer.i < head.i < span.end or span[0].lower_ in ("each", "one"):
        return "", pointer
    if referents.is_specific(t for t in referents.noun_phrase(head) if t != head):
        return "the", pointer
    if (name := referents.fuller_name(analysis, index, head)) is not None:
        return _definite(analysis, name), head
    return "", pointer


def _definite(analysis: Analysis, name: Any) -> str:
    article = "our|your|an?" if analysis.kind == "story" else "our|your"
    return re.sub(rf"^(?:{article}) ", "the ", _ASIDE.sub("", quoted(analysis, trimmed(name))))


def _cased(analysis: Analysis, token: Any) -> str:
    opens = not any(before.is_alpha for before in token.doc[: token.i])
    if not opens or token.text == "I" or token.text[1:] != token.lower_[1:]:
        return str(token.text)
    named = token.pos_ == "PROPN" or token.ent_type_ in ("NORP", "LANGUAGE")
    title = token.dep_ == "compound" and token.nbor().is_title
    common = token.lower_ in analysis.kept(_words) and not title
    return str(token.text if named and not common else token.lower_)


def _words(analysis: Analysis) -> frozenset[str]:
    return frozenset(WORD.findall(analysis.document.text))
