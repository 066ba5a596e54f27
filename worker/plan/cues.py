"""The cues by which the small planner judges a sentence: its words, and its place in the text."""

from __future__ import annotations

import math
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator

from worker.analysis import Analysis
from worker.text import lemmas

_TOKEN = re.compile(r"""[^\W\d]+|\d+|[,;:?!("“—$%=]""")


def cues(analysis: Analysis) -> Iterator[list[str]]:
    """Each sentence's cues. No model runs, so a whole book takes a second or two."""
    sentences = analysis.sentences
    tokens = [_tokens(sentence.text) for sentence in sentences]
    bags = [lemmas(sentence.text) for sentence in sentences]
    centrality = _centrality(analysis, bags)
    ranks = sorted(centrality)
    bold = set(analysis.within(analysis.document.bold)) if analysis.document.bold else set()
    seen: Counter[str] = Counter()
    for sentence, words, bag in zip(sentences, tokens, bags, strict=True):
        index = sentence.index
        before, after = (
            sentences[i] if 0 <= i < len(sentences) else None for i in (index - 1, index + 1)
        )
        opens = before is None or before.block != sentence.block
        introduced = sum(not seen[word] and analysis.frequencies[word] >= 3 for word in bag)
        seen.update(bag)
        found = {
            "bias",
            *words,
            *(f"{one} {other}" for one, other in zip(["^", *words], [*words, "$"], strict=True)),
            f"^ {' '.join(words[:2])}",
            f"length={min(sentence.words // 4, 12)}",
            f"role={sentence.role}",
            f"opens={opens} closes={after is None or after.block != sentence.block}",
            f"ends={sentence.text.rstrip('”’)')[-1:]}",
            f"central={6 * bisect_left(ranks, centrality[index]) // len(ranks)}",
            f"introduces={min(introduced, 4)}",
            f"rare={min(sum(analysis.frequencies[word] == 1 for word in bag) // 2, 5)}",
            f"names={min(words.count('Name'), 4)}",
        }
        if sentence.heading:
            held = len(bag & lemmas(sentence.heading))
            found.add(
                f"heading={min(held, 3)} first={before is None or before.section != sentence.section}"
            )
        if index in bold:
            found.add("bold")
        if after:
            found.update(f"next: {' '.join(tokens[index + 1][:n])}" for n in (1, 2))
        if before:
            found.add(f"follows={before.text[-1]}")
        yield sorted(found)


def _tokens(text: str) -> list[str]:
    """The words, with one stand-in for every number and another for every name."""
    return [
        "0"
        if token.isdigit()
        else "Name"
        if place and token.istitle() and len(token) > 2
        else token.lower()
        for place, token in enumerate(_TOKEN.findall(text.replace("“", '"')))
    ]


def _centrality(analysis: Analysis, bags: list[frozenset[str]]) -> list[float]:
    """How much each sentence speaks of what the text keeps returning to."""
    return [
        sum(sorted(math.log(analysis.frequencies[word]) for word in bag)) / (len(bag) + 4)
        for bag in bags
    ]
