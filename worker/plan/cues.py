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

# Words that are too rare to learn one by one, and say the same thing about a sentence.
_CLASSES = {
    "feeling": r"happ[yi]\w*|glad\w*|joy\w*|delight\w*|pleased"
    r"|rejoic\w+|sad\w*|sorrow\w*|sorry|grie[fv]\w*"
    r"|unhappy|miserable|ang(?:ry|er\w*|rily)|furious|fury|(?:en)?raged?|wrath|vexed|annoyed|afraid"
    r"|fright\w*|terr(?:or|ified)|scared|alarmed|surprised?|astonish\w+|amaze\w+|ashamed|proud|jealous"
    r"|env(?:y|ious)|anxious|worried|troubled|disappoint\w+|lonely|grateful|excited|despair|pity"
    r"|nervous|relieved|embarrassed|content\w*|satisfied|horr(?:or|ified)",
    "shows feeling": r"wept|weep\w*|tears|sob\w+|laugh\w+|smil\w+|trembl\w+|sigh(?:ed|ing)|danced"
    r"|shriek\w+|scream\w+|groan\w+|thank\w+|kissed|stamped|blush\w+|frown\w+|alas",
    "reason": r"because|since"
    r"|(?<=[,;] )for (?:he|she|it|they|I|the|there|we|you|his|her)|due to|reason"
    r"|(?<=, )as (?:he|she|they|it)|lest",
    "purpose": r"in order|so that|so as|wanted|wished|hoped|determined|resolved|decided",
    "result": r"so \w+ that|as a result|therefore|thus"
    r"|result(?:s|ed)? in|le(?:ads?|d) to|caus(?:es?|ed|ing)",
    "sudden": r"suddenly|at once|instantly|immediately|no sooner|as soon as|turned into|became|lo",
    "future": r"will|shall|['’]ll|must|promised?",
    "introduces": r"once upon|there (?:once )?(?:was|were|lived)|lived|dwelt|named|whose name",
    "defines": r"(?:is|are|was|were|['’]s) (?:\w+ )?(?:called|known as|defined as|termed)"
    r"|refers? to|(?:we|you|they|\w+ists) call|(?:which|that|this) means|definition",
    "contrast": r"whereas|unlike|in contrast|differ\w*|on the other hand|rather than",
    "example": r"for (?:example|instance)|suppose|imagine|let['’]s|let us|consider",
    "display": r"figure|table|slide|chapter|video|here|screen|shown|you can see",
    "oneself": r"I|my|me|gonna|going to",
}
_PATTERNS = {name: re.compile(rf"\b(?:{words})\b", re.I) for name, words in _CLASSES.items()}


def cues(analysis: Analysis) -> Iterator[list[str]]:
    """Each sentence's cues. No model runs, so a whole book takes a second or two."""
    sentences = analysis.sentences
    tokens = [_tokens(sentence.text) for sentence in sentences]
    bags = [lemmas(sentence.text) for sentence in sentences]
    classes = [
        [name for name, words in _PATTERNS.items() if words.search(s.text)] for s in sentences
    ]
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
        found.update(f"class={name}" for name in classes[index])
        if sentence.heading:
            held = len(bag & lemmas(sentence.heading))
            first = before is None or before.section != sentence.section
            found.add(f"heading={min(held, 3)} first={first}")
        if index in bold:
            found.add("bold")
        if after:
            found.update(f"next: {' '.join(tokens[index + 1][:n])}" for n in (1, 2))
            found.update(f"next class={name}" for name in classes[index + 1])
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
