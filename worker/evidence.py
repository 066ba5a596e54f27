"""Find the sentences that a question and its answer rest on."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from worker.text import lemmas, squeeze


def support(
    question: str, answer: str, sentences: Sequence[str], *, most: int = 3, least_gain: float = 1.5
) -> list[int]:
    """Indices of up to `most` sentences that cover the pair's words; the key sentence is first.

    A word counts for less the more sentences hold it, so a hero's name locates nothing. A further
    sentence is taken when it adds `least_gain`, where a word found nowhere else weighs 1.
    """
    bags = [lemmas(sentence) for sentence in sentences]
    spread = Counter(word for bag in bags for word in bag)
    asked, given = lemmas(question), lemmas(answer)
    weights = {word: spread[word] ** -0.7 for word in asked | given if spread[word]}
    quoted = squeeze(answer).lower().rstrip(".")

    def gain(index: int) -> float:
        return sum(weights[word] for word in sorted(bags[index] & weights.keys()))

    def key_score(index: int) -> float:
        held = len(bags[index] & given) / max(len(given), 1)
        return gain(index) + 2.5 * held + (quoted in squeeze(sentences[index]).lower())

    chosen = [max(range(len(sentences)), key=key_score)]
    while len(chosen) < most:
        for word in bags[chosen[-1]]:
            weights.pop(word, None)
        best = max(range(len(sentences)), key=lambda i: gain(i) - 0.02 * abs(i - chosen[0]))
        if best in chosen or gain(best) < least_gain:
            break
        chosen.append(best)
    return chosen
