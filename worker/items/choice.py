"""Multiple choice."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from quizgen.types import BLANK, Question
from worker.items.cloze import blanked, blanks
from worker.items.distractors import distractors
from worker.items.forms import form_of, is_modified, is_name
from worker.items.frames import frame_of
from worker.items.glossary import key_term
from worker.items.item import Item, Unfit
from worker.items.statements import cleaned
from worker.items.wording import bare, capital
from worker.text import WORD, lemmas

OPTIONS = 4
#: How plausible the third distractor must be. A question of the writer's own wording comes first.
_LEAST_SCORE = 0.05
_LEAST_TURNED_SCORE = 0.18
_LEAST_CLUES = 4
_MOST_TURNS = 2
#: Words that share this many letters share a root.
_ROOT = 6
_TOO_FEW = "The text offers too few wrong answers that a student could take for the right one."


def multiple_choice(item: Item) -> Question:
    try:
        if not item.choosy or item.analysis.kind == "story":
            return _as_asked(item, _LEAST_SCORE)
        # Clauses from elsewhere in a lesson seldom pass for the answer; its other terms do.
        if not form_of(item).is_term:
            raise Unfit(_TOO_FEW)
        return _as_asked(item, _LEAST_TURNED_SCORE)
    except Unfit:
        # New options must fit the question that the teacher already has.
        if item.avoid or item.analysis.kind == "story" or not (turned := _turned(item)):
            raise
        return turned


def _turned(item: Item) -> Question | None:
    """The same fact as a sentence to complete, which asks for the term that it is about."""
    analysis = item.analysis
    for frame, term in islice(blanks(item), _MOST_TURNS):
        taught = is_name(term) or key_term(analysis, term) > 0.5
        trusted = item.defined or frame.fill(term) == cleaned(analysis, item.key)
        telling = len(lemmas(frame.fill(""))) >= _LEAST_CLUES
        if taught and trusted and telling and lemmas(term) != lemmas(item.pair.answer):
            pair = replace(item.pair, question=blanked(frame), answer=term, attribute=None)
            turned = replace(item, pair=pair, lenient=False)
            if form_of(turned).is_term and not is_modified(form_of(turned)):
                with suppress(Unfit):
                    return _as_asked(turned, 0.0 if item.lenient else _LEAST_TURNED_SCORE)
    return None


def _as_asked(item: Item, least: float) -> Question:
    form = form_of(item)
    # What a term is cannot be said in a word or two without some other option being true as well.
    if (
        item.defined
        and form.is_term
        and not is_name(form.core)
        and not (item.lenient or item.avoid)
    ):
        raise Unfit(_TOO_FEW)
    cores = list(
        islice(
            distractors(item, form, frame_of(item.asked, form), least=least, consult=True),
            OPTIONS - 1,
        )
    )
    if len(cores) < OPTIONS - 1:
        raise Unfit(_TOO_FEW)
    cores.insert(0, form.core)
    # Where only some terms take an article, none is given one.
    if (
        form.is_term
        and not form.lead
        and item.analysis.kind != "story"
        and len({core == bare(core) for core in cores}) > 1
    ):
        cores = [bare(core) for core in cores]
    answer, *options = (form.lead + core for core in cores)
    if gives_away(item.pair.question, answer, options):
        raise Unfit("Only the right option would repeat the words of the question.")
    if item.pair.question.startswith(BLANK) or (
        item.pair.answer[0].isupper() and not answer[0].isupper()
    ):
        answer, *options = map(capital, (answer, *options))
    item.chance("order").shuffle(options)
    options.insert(_position(item), answer)
    return item.question("multiple_choice", answer=answer, options=options)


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
