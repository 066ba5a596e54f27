"""Mend a draft before it is judged: spelling from the source, names for pronouns, whole answers."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from lemminflect import getAllLemmas

from quizgen.types import Span
from worker.analysis import Analysis
from worker.check.candidate import Candidate
from worker.check.labels import attribute_of
from worker.drafts import Draft
from worker.evidence import support
from worker.text import STOP_WORDS, WORD, lemmas, share, squeeze
from worker.write.trained import context

# A word with one of these on its right, or that is one of these, does not end a phrase.
_COMPLEMENTS = {"dobj", "pobj", "ccomp", "xcomp", "attr", "acomp", "pcomp", "prt", "oprd"}
_MODIFIERS = {"compound", "amod", "det", "poss", "nummod", "aux", "auxpass", "mark"}
_MOST_ADDED_WORDS = 12
_ECHO = re.compile(r"(.+ so \w+),? that (.+)")
_RELATIVE = re.compile(r"^which (?=\w+s\b)")
_PRONOUN = re.compile(r"\b(?:he|she)\b")


def repair(analysis: Analysis, draft: Draft) -> Candidate:
    """The draft, tidied, with the sentences that it really rests on."""
    near = tuple(context(analysis, draft.point.sentences))
    question, answer = _tidy(analysis, draft.question), _tidy(analysis, draft.answer)
    question = question[:1].upper() + question[1:]
    answer = re.sub(r"(?<!\.\w)[.,;:]+$", "", answer)
    if answer.count('"') == 1:
        answer = answer.replace('"', "").rstrip(".,;: ")
    evidence = draft.point.sentences
    found = draft.point.answer or find(analysis, answer, (*evidence, *near))
    if found and not draft.point.answer and not draft.point.given:
        # A feeling is whole in a word: "ashamed", not "ashamed that she ran home".
        found = found if attribute_of(question) == "feeling" else _whole(analysis, found, question)
        answer = squeeze(analysis.document.text[found.start : found.end])
    if found and analysis.at(found.start) not in evidence:
        evidence = (analysis.at(found.start), *evidence)
    elif not found and share(lemmas(answer), lemmas(analysis.text(evidence))) < 0.5:
        key = near[support("", answer, [analysis.sentences[i].text for i in near], most=1)[0]]
        if share(lemmas(answer), lemmas(analysis.sentences[key].text)) > 0.5:
            evidence = (key, *evidence)
    # "The rain was so thick that she could not see" need not say the question again.
    if not draft.point.given and not draft.point.answer:
        echo = _ECHO.fullmatch(answer)
        answer = echo[1] if echo and share(lemmas(echo[2]), lemmas(question)) > 0.6 else answer
        answer = _RELATIVE.sub("it ", answer) if question.endswith(" do?") else answer
    question = _cased(
        _named(analysis, question, evidence[0]), analysis.text(sorted({*near, *evidence}))
    )
    return Candidate(draft, question, answer, evidence, near, quoted=bool(found))


def find(analysis: Analysis, words: str, among: Sequence[int]) -> Span | None:
    """Where `words` first stand in these sentences, whatever their case and punctuation."""
    parts = [re.escape(word) for word in WORD.findall(words)]
    if not parts:
        return None
    exact = r"\s+".join(map(re.escape, words.split()))
    pattern = re.compile(rf"(?<!\w)(?:{exact}|{'[^0-9A-Za-z]{1,3}'.join(parts)})(?!\w)", re.I)
    for sentence in (analysis.sentences[index] for index in among):
        if match := pattern.search(sentence.text):
            return Span(sentence.start + match.start(), sentence.start + match.end())
    return None


def _tidy(analysis: Analysis, text: str) -> str:
    text = re.sub(r" (?=[,.;:?!](?:\s|$)|['’]s\b|n['’]t\b)", "", squeeze(text.replace("**", " ")))
    names = analysis.kept(_names)
    return WORD.sub(lambda word: names.get(word[0], word[0]), text)


def _names(analysis: Analysis) -> dict[str, str]:
    """The text's names, by the other ways in which a draft may write them."""
    words = {word for s in analysis.sentences for word in WORD.findall(s.text)}
    inner = {w for s in analysis.sentences for w in re.findall(r"(?<=[a-z,] )[A-Z]\w+", s.text)}
    common = words | STOP_WORDS
    # Some books open a chapter in capitals: "PETER never stopped".
    shouted = {word.upper(): word for word in sorted(inner) if analysis.kind == "story"}
    # "Begin" may be a name in the text, and a verb in the question.
    rare = (w for w in sorted(inner) if w.lower() not in common and not getAllLemmas(w.lower()))
    return shouted | {word.lower(): word for word in rare}


def _cased(question: str, source: str) -> str:
    """Undo a capital that came from a heading or a sentence's start, and a "the" before a name."""

    def lowered(word: re.Match[str]) -> str:
        inside = re.search(rf"[\w,;] {word[0]}\b", source)
        return (
            word[0].lower()
            if not inside and re.search(rf"\b{word[0].lower()}\b", source)
            else word[0]
        )

    def bare(name: re.Match[str]) -> str:
        alone = re.search(rf"(?<![Tt]he) {name[1]}\b(?! [A-Z])", source) and not re.search(
            rf"(?i:the) (?:\w+ )?{name[1]}", source
        )
        return name[1] if alone else name[0]

    question = re.sub(r"(?<= )[A-Z][a-z]+\b", lowered, question)
    return re.sub(
        r"\bthe ([A-Z][a-z]+)(?= (?:do|feel|say|find|see|go|want|tell)\b)", bare, question
    )


def _whole(analysis: Analysis, answer: Span, question: str) -> Span:
    """Carry on an answer that stops in mid-phrase, or halfway through a list."""
    sentence = analysis.sentences[analysis.at(answer.start)]
    (parse,) = analysis.parse([sentence.index])
    offsets = (answer.start - sentence.start, answer.end - sentence.start)
    span = parse.char_span(*offsets, alignment_mode="expand")
    if span is None or not len(span):
        return answer
    last, after = span[-1], parse[span.end : span.end + 1].text
    end = last.i
    if after[:1].isalnum() or after == "-":
        if last.dep_ in _MODIFIERS and last.head.i > last.i:
            end = last.head.i
        for token in (token for token in span if token.is_ancestor(last) or token == last):
            wanted = (c for c in token.rights if c.dep_ in _COMPLEMENTS and c.i > last.i)
            end = max([end, *(child.right_edge.i for child in wanted)])
    if span.root.pos_ in ("NOUN", "PROPN") and span.root.dep_ != "conj":
        end = max([end, *(c.i for c in span.root.conjuncts if c.pos_ in ("NOUN", "PROPN"))])
    added = parse[span.end : end + 1]
    while len(added) and added[-1].is_punct:
        added = added[:-1]
    if not 0 < len(added) <= _MOST_ADDED_WORDS or share(lemmas(added.text), lemmas(question)) > 0.5:
        return _closed(analysis, answer)
    return _closed(analysis, Span(answer.start, sentence.start + added.end_char))


def _closed(analysis: Analysis, answer: Span) -> Span:
    """Take in the bracket or quotation mark that closes one inside the answer."""
    text = analysis.document.text
    inside, following = text[answer.start : answer.end], text[answer.end : answer.end + 1]
    for opening, closing in ("()", "[]", "“”"):
        if following == closing and inside.count(opening) > inside.count(closing):
            return Span(answer.start, answer.end + 1)
    return answer


def _named(analysis: Analysis, question: str, index: int) -> str:
    """Put a name for a question's opening "he" or "she", where it can mean only one person."""
    pronoun = _PRONOUN.search(question)
    if not pronoun or len(question[: pronoun.start()].split()) > 3:
        return question
    people = {
        name
        for parse in analysis.parse(range(max(index - 2, 0), index + 1))
        for name in _people(parse)
        if name not in question
    }
    if len(people) != 1:
        return question
    return question[: pronoun.start()] + people.pop() + question[pronoun.end() :]


def _people(parse: Any) -> list[str]:
    """The named subjects of a sentence. Any other subject may be a person too, and counts."""
    subjects = (c for c in parse.noun_chunks if c.root.dep_.startswith("nsubj"))
    return [
        chunk.text if chunk.root.pos_ == "PROPN" else chunk.text[0].lower() + chunk.text[1:]
        for chunk in subjects
        if chunk.root.tag_ == "NNP" or (chunk.root.tag_ == "NN" and chunk[0].lower_ == "the")
    ]
