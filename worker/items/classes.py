"""Wrong answers that no text is needed for: feelings, closed sets, numbers and opposites."""

from __future__ import annotations

import random
import re
from collections.abc import Iterator

from worker.items.wording import NUMERALS, indefinite
from worker.text import WORD

#: Families of feelings. The first few words of each are offered, and the rest only recognised.
_PLEASANT = (
    "happy delighted cheerful glad pleased joyful overjoyed merry joy content satisfied good",
    "proud confident triumphant brave bold",
    "relieved calm peaceful safe comforted",
    "grateful thankful loved touched",
    "excited hopeful eager",
    "amused playful",
)
_UNPLEASANT = (
    "sad disappointed miserable unhappy sorrowful sorry upset grieved heartbroken sorrow bad",
    "angry annoyed furious mad enraged vexed cross displeased frustrated anger indignant",
    "afraid worried frightened scared terrified anxious nervous alarmed uneasy fear troubled",
    "ashamed guilty embarrassed",
    "jealous envious",
    "lonely homesick",
    "bored tired weary exhausted",
)
_STARTLED = "surprised astonished amazed shocked confused puzzled curious"

_SETS = (
    "spring summer autumn winter",
    "morning noon afternoon evening midnight",
    "north south east west",
    "northern southern eastern western",
    "Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
    "January February March April May June July August September October November December",
    "first second third fourth fifth",
    "fifteenth sixteenth seventeenth eighteenth nineteenth twentieth",
)
#: Outside a story, "white cells" and "iron" have other rivals than these.
_STORY_SETS = ("red blue green yellow white black brown", "gold silver copper iron")
_OPPOSITES = """increase/decrease increases/decreases increased/decreased increasing/decreasing
rise/fall rises/falls rose/fell rising/falling raises/lowers raised/lowered higher/lower high/low
highest/lowest more/less larger/smaller large/small largest/smallest longer/shorter
longest/shortest faster/slower quickly/slowly stronger/weaker strong/weak strongest/weakest
strengthened/weakened strengthens/weakens thick/thin thicker/thinner inner/outer inside/outside
internal/external above/below  positive/negative positively/negatively
stimulates/inhibits stimulate/inhibit stimulated/inhibited contracts/relaxes contract/relax
anterior/posterior superior/inferior proximal/distal medial/lateral superficial/deep
vertically/horizontally vertical/horizontal voluntary/involuntary active/passive direct/indirect
directly/indirectly supported/opposed supports/opposes support/oppose accepted/rejected
accept/reject allowed/prohibited allows/prevents won/lost gain/lose gains/loses imports/exports
input/output inputs/outputs maximum/minimum majority/minority rich/poor easier/harder
cheaper/dearer hot/cold warmer/cooler youngest/eldest urban/rural northern/southern
eastern/western permanent/temporary soluble/insoluble accelerated/slowed absorbs/releases
expands/shrinks expanded/shrank reduces/increases reduce/increase reduced/increased
reducing/increasing  simple/complex simpler/harder"""
_OPPOSITE = {
    one: other
    for pair in reversed(_OPPOSITES.split())
    for one, other in (pair.split("/"), pair.split("/")[::-1])
}
_YEAR = re.compile(r"(?:1\d|20)\d\d")
NUMBER = re.compile(
    rf"(?<![\w.,-])(?:\d+(?:,\d{{3}})*(?:\.\d+)?(?=s?\b)|(?:{'|'.join(NUMERALS[2:])})\b(?!-))", re.I
)


def feelings(answer: str, chance: random.Random) -> list[str]:
    """Feelings that contrast with the answer's, each from another family."""
    words = set(WORD.findall(answer.lower()))
    pleasant, unpleasant, startled = (
        any(words & set(family.split()) for family in families)
        for families in (_PLEASANT, _UNPLEASANT, [_STARTLED])
    )
    if pleasant == unpleasant and not (startled and not pleasant):
        return []
    # Three of one mood would leave the answer as the odd one out, so one is of neither.
    if pleasant or unpleasant:
        families = list(_UNPLEASANT[:6] if pleasant else _PLEASANT)
        chance.shuffle(families)
        far = (
            "bored"
            if pleasant
            else "bored"
            if words & {"angry", "afraid", "scared", "frightened", "furious", "terrified"}
            else "curious"
        )
        families.insert(
            2,
            "jealous"
            if unpleasant and words & {"afraid", "scared", "frightened", "terrified", "worried"}
            else far,
        )
    else:
        families = ["bored", "jealous", "proud", "ashamed", "lonely", "calm"]
        chance.shuffle(families)
    offered = [chance.choice(family.split()[:2]) for family in families]
    if " and " in answer:
        return [" and ".join(family.split()[:2]) for family in families if " " in family]
    degree = re.match(r"(?:very|so|quite|really) ", answer)
    return [f"{degree[0] if degree else ''}{word}" for word in offered]


def members(answer: str, *, story: bool) -> list[str]:
    """The answer with each other member of the closed set that one of its words is from."""
    for words in map(str.split, (*_SETS, *(_STORY_SETS if story else ()))):
        found = [match for match in WORD.finditer(answer) if match[0] in words]
        if len(found) == 1:
            return [_replaced(answer, found[0], word) for word in words if word != found[0][0]]
    return []


def opposites(text: str) -> Iterator[str]:
    """`text` with one word turned into its opposite."""
    words = set(WORD.findall(text))
    for match in re.finditer(r"(?<![\w-])[a-z]+(?![\w-])", text):
        other = _OPPOSITE.get(match[0])
        paired = re.search(r"\b(?:or|and) $", text[: match.start()]) or re.match(
            r" (?:or|and)\b", text[match.end() :]
        )
        if other and other not in words and not paired:
            yield _replaced(text, match, other)


def _replaced(text: str, match: re.Match[str], word: str) -> str:
    before = text[: match.start()]
    if article := re.search(r"\ban? $", before):
        before, word = before[: article.start()], indefinite(word)
    return before + word + text[match.end() :]


def numbers(text: str, chance: random.Random) -> list[str]:
    """`text` with other values for its one number, which is as often the least as the greatest."""
    found = list(NUMBER.finditer(text))
    # Whatever is "over five" is "over two" as well.
    if len(found) != 1 or re.search(r"\b(?:over|under|than|at least|at most|up to)\b", text):
        return []
    written = found[0][0].lower()
    places = len(written.partition(".")[2])
    value = NUMERALS.index(written) if written in NUMERALS else float(written.replace(",", ""))
    share = bool(re.match(r" ?%| per ?cent", text[found[0].end() :]))
    step = _step(written, value, places, text[found[0].end() :].startswith("s"), chance)
    rank = chance.randrange(4)
    moves = sorted(range(-6, 9), key=lambda move: (not -rank <= move <= 3 - rank, abs(move)))
    least = 2 if value >= 2 and not places else step / 2
    values = [value + move * step for move in moves if move]
    values = [v for v in values if v >= least and not (share and value <= 100 < v)]
    if written in NUMERALS:
        others = [NUMERALS[int(v)] for v in values if v < len(NUMERALS)]
    else:
        others = [f"{v:{',' if ',' in written else ''}.{places}f}" for v in values]
    return [_replaced(text, found[0], other) for other in others]


def _step(written: str, value: float, places: int, decade: bool, chance: random.Random) -> float:
    if _YEAR.fullmatch(written):
        return 20 if decade else chance.choice((4, 6, 7, 9, 11))
    digits = written.replace(",", "").replace(".", "")
    zeros = len(digits) - len(digits.rstrip("0")) if digits.strip("0") else 0
    unit = 10.0 ** (zeros - places)
    if value == unit >= 10:
        unit /= 5
    return unit * max(round(value / unit / 5), 1)
