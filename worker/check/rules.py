"""The faults that need no model to see. Each check returns its reason, in a teacher's words."""

from __future__ import annotations

import re
from typing import Any

from lemminflect import getAllLemmas

from quizgen.readers.speech import has_filler
from worker.analysis import Analysis
from worker.check.candidate import Candidate
from worker.text import STOP_WORDS, WORD, content_words, lemma, lemmas, share, whole

MAX_QUESTION_WORDS = 28
MAX_ANSWER_WORDS = 30

NEGATION = re.compile(
    r"\b(?:not|no|never|neither|nor|none|nothing|nobody|cannot|without|unable|fail\w*|refuse\w*"
    r"|lack\w*)\b|n['’]t\b",
    re.I,
)
_ASKS = re.compile(r"\b(?:what|which|who|whom|whose|where|when|why|how)\b", re.I)
_DOUBLED = re.compile(r"\b(\w+(?: \w+){0,3}),? (?:(?:and|or) )?\1\b", re.I)
_POINTS_AT_TEXT = re.compile(
    r"\b(?:the|this|that|next|previous|last) (?:passage|text|author|lecturer?|speaker|video|slides?"
    r"|chapter|section|figure|diagram|example|exercise|following|above|latter|former)\b(?! of)"
    r"|\b(?:figure|table|slide|chapter|step|exhibit) \d|\b(?:here|shown|pictured|mentioned)\b"
    r"|\b(?:map|chart|graph|table|image|picture|photo|list) (?:below|above)\b",
    re.I,
)
_POINTS = re.compile(
    r"\b(?:[Tt]his|[Tt]hese|those(?! who)|such(?! as| an?\b))\b"
    r"|\bthe (?:same thing|resultant|subsequent)\b"
)
_SPEAKER = re.compile(
    r"\b(?:[Ww]e|us|[Oo]ur|ours|(?<!War )(?<![a-z] [a-z]{4} )I(?= [a-z]|['’])|me|my)\b"
)
_LISTENER = re.compile(r"\b(?:you|your|yours|thou|thee|thy)\b", re.I)
_EMPTY = re.compile(
    r"(?:every|some|any)(?:one|body|thing)|a man|people|things|s?he|they|it|other \w+|scientists",
    re.I,
)
_QUOTE = re.compile(r"""["“][^"“”]*["”]""")
_OPEN_END = re.compile(r"\b(?:the|an?(?<!A)|and|or|but|of|that|because|which|its|their|very)$")
_OF_ANY_STORY = {"narrator", "story", "kind", "person", "people", "name", "thing", "result"}
_PERSONAL = {"he", "she", "him", "her", "his", "they", "them", "their", "its", "it"}
# With "the" and nothing else, these name something that only the text around them explains.
_VAGUE = frozenset(
    """process act law case study experiment result idea problem system method approach situation
    group event plan program thing function command file value equation reaction structure theory
    issue change difference graph line point curve treaty war bill movement policy region area
    term concept rest second first other two three""".split()  # noqa: SIM905
)


def fault(analysis: Analysis, candidate: Candidate, parse: Any) -> str | None:
    """The first fault of a candidate, whose question is parsed as `parse`."""
    return (
        _ill_formed(analysis, candidate, parse)
        or _dependent(analysis, candidate, parse)
        or _gives_away(candidate)
        or _stranger(analysis, parse)
        or _unfaithful(analysis, candidate)
    )


def has_answer(candidate: Candidate) -> bool:
    return bool(WORD.search(candidate.answer))


def _ill_formed(analysis: Analysis, candidate: Candidate, parse: Any) -> str | None:
    question, answer = candidate.question, candidate.answer
    if not has_answer(candidate):
        return "It has no answer."
    if len(question.split()) > MAX_QUESTION_WORDS or len(answer.split()) > MAX_ANSWER_WORDS:
        return "It is too long."
    if not (question.endswith("?") and _ASKS.search(question) and len(parse) > 3):
        return "It is not a whole question."
    if "?" in answer or _OPEN_END.search(answer) or not all(map(whole, (question, answer))):
        return "It is cut off."
    doubled = _DOUBLED.search(question) or _DOUBLED.search(answer)
    # "Less and less" is the author's, and "the the" a speaker's.
    meant = doubled and " and " in doubled[0] and doubled[0] in analysis.text(candidate.evidence)
    if (doubled and not meant) or _loops(question):
        return "It repeats its own words."
    if analysis.kind == "lecture" and (has_filler(question) or has_filler(answer)):
        return "It has a filler from speech."
    for word in content_words(candidate.pair):
        if (
            word.isalpha()
            and not analysis.frequencies[lemma(word)]
            and not _is_known(analysis, word)
        ):
            return f"“{word}” is not a word of the text."
    return None


def _is_known(analysis: Analysis, word: str) -> bool:
    return len(word) < 3 or bool(getAllLemmas(word)) or word in analysis.kept(_words)


def _words(analysis: Analysis) -> frozenset[str]:
    document = analysis.document
    extra = "didn doesn couldn wouldn wasn isn aren don whom within without cannot something"
    extra += " two three four five six"
    return frozenset(WORD.findall(f"{document.title} {document.text} {extra}".lower()))


def _loops(text: str) -> bool:
    words = WORD.findall(text.lower())
    triples = [t for t in zip(words, words[1:], words[2:], strict=False) if set(t) - STOP_WORDS]
    return len(set(triples)) < len(triples)


def _dependent(analysis: Analysis, candidate: Candidate, parse: Any) -> str | None:
    question, answer = _QUOTE.sub("", candidate.question), _QUOTE.sub("", candidate.answer)
    story = analysis.kind == "story"
    if (not story and _POINTS_AT_TEXT.search(f"{question} {answer}")) or "passage?" in question:
        return "It refers to the text itself."
    found = _POINTS.search(question) or _SPEAKER.search(question) or _LISTENER.search(question)
    found = found or _POINTS.search(answer) or _SPEAKER.search(answer)
    if found := found or (_LISTENER.search(answer) if story else None):
        return f"It does not say what “{found[0]}” means."
    wordless = not content_words(candidate.answer) and not candidate.answer[:1].isupper()
    if wordless or _EMPTY.fullmatch(candidate.answer):
        return "Its answer names nothing."
    for token in parse:
        if _is_dangling(token) or (not story and _is_vague(token)):
            words = f"the {token.text}" if token.pos_ == "NOUN" else token.text
            return f"It does not say what “{words}” means."
    return None


def _is_dangling(token: Any) -> bool:
    """A pronoun with no noun before it to stand for."""
    if token.lower_ == "that":
        return token.tag_ == "DT"
    # The tagger misses rare names, so a capital counts as a noun.
    named = any(t.pos_ in ("NOUN", "PROPN") or t.is_title for t in token.doc[1 : token.i])
    if token.lower_ not in _PERSONAL or named:
        return False
    if token.doc[0].lower_ == "who" and token.dep_ == "poss":
        return False  # "Who lost her shoe?"
    clause = any(c.dep_ in ("xcomp", "ccomp", "advcl") for c in token.head.subtree)
    return not (token.lower_ == "it" and token.head.lemma_ in ("be", "mean", "take") and clause)


def _is_vague(token: Any) -> bool:
    bare = [child.lower_ for child in token.children if child.dep_ != "case"] == ["the"]
    named = token.text[0].isupper() or (token.dep_ in ("attr", "nsubj") and token.i <= 3)
    return bare and token.lemma_ in _VAGUE and not (named and len(token.doc) > 7)


def _gives_away(candidate: Candidate) -> str | None:
    answer, question = lemmas(candidate.answer), lemmas(candidate.question)
    spelled = re.search(rf"(?<!\w){re.escape(candidate.answer)}", candidate.question, re.I)
    if (spelled and len(candidate.answer) > 2) or share(answer, question) > 0.6:
        return "The question gives its answer away."
    return None


def _stranger(analysis: Analysis, parse: Any) -> str | None:
    """The writer has read many tales, and may bring in a wolf or a king from another."""
    for token in parse if analysis.kind == "story" else ():
        actor = token.pos_ in ("NOUN", "PROPN") and token.dep_ in (
            "nsubj",
            "nsubjpass",
            "dobj",
            "poss",
        )
        known = analysis.frequencies[lemma(token.lower_)] or token.lemma_ in _OF_ANY_STORY
        if actor and token.is_alpha and not known:
            return f"There is no {token.text} in the text."
    return None


def _unfaithful(analysis: Analysis, candidate: Candidate) -> str | None:
    heading = analysis.sentences[candidate.evidence[0]].heading
    source = f"{heading} {analysis.text(candidate.context)} {analysis.text(candidate.evidence)}"
    if set(re.findall(r"\d+", candidate.pair)) - set(re.findall(r"\d+", source)):
        return "It has a number that the text does not give there."
    if NEGATION.search(candidate.pair):
        return None
    used = lemmas(candidate.pair)
    for parse in analysis.parse(candidate.evidence[:1]):
        for token in parse:
            denied = [token.head, *(c for c in token.head.rights if c.dep_ in ("acomp", "attr"))]
            words = (
                frozenset(lemma(word.lower_) for word in denied) - STOP_WORDS - {"be", "do", "have"}
            )
            only = parse[token.i + 1 : token.i + 2].text in ("only", "just", "until")
            if token.dep_ == "neg" and words & used and not only and not _affirmed(parse, words):
                return "It drops a “not” that the text has."
    return None


def _affirmed(parse: Any, words: frozenset[str]) -> bool:
    """Whether the sentence has these words a second time, as in "not red, but it turns red"."""
    return sum(lemma(token.lower_) in words for token in parse) > len(words)
