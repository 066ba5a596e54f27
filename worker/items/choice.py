"""Multiple choice."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from quizgen.types import BLANK, Question
from worker.items.cloze import blanked, blanks
from worker.items.distractors import closed, distractors
from worker.items.forms import Form, form_of, is_modified, is_name
from worker.items.frames import frame_of
from worker.items.glossary import key_term
from worker.items.item import Item, Unfit
from worker.items.proposals import proposals
from worker.items.statements import cleaned
from worker.items.variants import same
from worker.items.wording import bare, capital
from worker.text import WORD, lemmas

OPTIONS = 4
#: How plausible a distractor must be that the writer did not propose.
_LEAST_SCORE = 0.18
_MOST_WORDS = 6
_LEAST_CLUES = 4
#: Words that share this many letters share a root.
_ROOT = 6


def multiple_choice(item: Item) -> Question:
    """Short answers get better options, so a long one is asked as it is only if it must be."""
    form = form_of(item)
    if item.lenient or item.avoid:
        return _with_options(item, form)
    if form.words > _MOST_WORDS:
        item, form = _turned(item)
    question = _with_options(item, form)
    longest = max(len(option) for option in question.options if option != question.answer)
    if len(question.answer) > 1.2 * longest + 4:
        raise Unfit("The right option would stand out by its length.")
    return question


def _turned(item: Item) -> tuple[Item, Form]:
    """The same fact as a sentence to complete, which asks for the term that it is about."""
    analysis = item.analysis
    for frame, term in blanks(item) if analysis.kind != "story" else ():
        taught = is_name(term) or key_term(analysis, term) > 0.5
        trusted = item.defined or frame.fill(term) == cleaned(analysis, item.key)
        if taught and trusted and len(lemmas(frame.fill(""))) >= _LEAST_CLUES:
            pair = replace(item.pair, question=blanked(frame), answer=term, attribute=None)
            form = form_of(turned := replace(item, pair=pair))
            if form.is_term and not is_modified(form):
                return turned, form
    raise Unfit("Its answer is too long for multiple choice.")


def _with_options(item: Item, form: Form) -> Question:
    chosen = [form.text]
    for option in _wrong(item, form):
        if not any(same(item.analysis, option, other) for other in chosen):
            chosen.append(option)
        if len(chosen) == OPTIONS:
            break
    else:
        raise Unfit("There are too few wrong answers that a student could take for the right one.")
    # Where only some terms take an article, none is given one.
    lesson = item.analysis.kind != "story"
    if lesson and form.is_term and len({option == bare(option) for option in chosen}) > 1:
        chosen = [bare(option) for option in chosen]
    answer, *options = chosen
    if gives_away(item.pair.question, answer, options):
        raise Unfit("Only the right option would repeat the words of the question.")
    if item.pair.question.startswith(BLANK) or (
        item.pair.answer[0].isupper() and not answer[0].isupper()
    ):
        answer, *options = map(capital, (answer, *options))
    item.chance("order").shuffle(options)
    options.insert(_position(item), answer)
    return item.question("multiple_choice", answer=answer, options=options)


def _wrong(item: Item, form: Form) -> Iterator[str]:
    """A closed list if the answer is in one, or else the writer's options and then the text's."""
    frame = frame_of(item.asked, form)
    if not closed(item, form):
        yield from proposals(item, form, frame)
        # Clauses from elsewhere in a text seldom pass for the answer.
        if not (form.is_term or item.avoid or item.lenient):
            return
    yield from (form.lead + core for core in distractors(item, form, frame, least=_LEAST_SCORE))


def gives_away(question: str, answer: str, others: list[str]) -> bool:
    """Whether a student could pick the answer as the one option that echoes the question."""
    echoes = [len(lemmas(option) & lemmas(question)) for option in (answer, *others)]
    telling = lemmas(answer).difference(*map(lemmas, others))
    if telling and all(_is_echoed(word, question) for word in telling):
        return True
    return echoes[0] > 0 and not any(echoes[1:]) and echoes[0] >= len(lemmas(answer)) / 3


def _is_echoed(word: str, question: str) -> bool:
    """Whether the question has the word, or its root: "pronated" for "pronation"."""
    asked = WORD.findall(question.lower())
    return word in lemmas(question) or any(
        len(other) >= _ROOT and (other in word or other[:_ROOT] == word[:_ROOT]) for other in asked
    )


def _position(item: Item) -> int:
    """Any place, but for one that the quiz has already used much more than another."""
    used = Counter(q.options.index(q.answer) for q in item.written if q.answer in q.options)
    fewest = min(used[place] for place in range(OPTIONS))
    return item.chance("position").choice([p for p in range(OPTIONS) if used[p] <= fewest + 1])
