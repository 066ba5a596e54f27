"""Take stutters, false starts, corrections and repeats out of a sentence."""

from __future__ import annotations

import re

_SMALL = (
    "a|an|the|and|or|but|so|of|to|in|on|at|for|with|from|by|as|if|when|which|what|where|how|because"
    "|i|we|you|it|they|he|she|this|these|those|there|that|is|are|was|were|can|will|my|our|your"
    "|their|its|it's|that's|we're|you're|they're|i'm|there's|let's|we'll|i'll|then|just|not|now"
)
_STRESSED = "very|really|much|many|far|way|no|yes|super|like"
# Formulas, commands and sequences mean their repeats: "dot dot", "plus b plus b".
_COUNTED = (
    "dot|dash|slash|plus|minus|times|prime|star|bang|equals|log|one|two|three|four|five|six|seven"
    "|eight|nine|zero|twenty|fifty|heads|tails|greater|[b-hj-z]"
)
_WORD = r"[a-z][a-z']*"
_EDGE = r"(?<![\w'./$-])"
_AGAIN = r"(?=\1(?![\w'-]))"
_BREAK = r"(?: ?--+| ?—| -(?= )|\.\.\.|…)"
_RETRY = r"(?:(?:or|well|sorry|i mean|no|so),? )?"
_UNFINISHED = "an?|the|to|of|and|can|could|will|would|be|have|we|you|i|we're|i'm|if"
_RESTART = "so|well|okay|let's|let me|i|we|you|it's|there's|this is"
_LINK = "and|or|by|of|to|times|plus"

# A capital on the second marks a name: "Bora Bora".
_DOUBLED = rf"{_EDGE}(?!(?:had|that|is|do|{_COUNTED}) )({_WORD}) (?=(?-i:[a-z]|I\b)){_AGAIN}"
_DOUBLED_PHRASE = (
    rf"{_EDGE}(?!(?:{_LINK}|{_COUNTED}) )(?!(?:{_WORD} ){{1,2}}(?:{_LINK}|{_COUNTED}) )"
    rf"({_WORD}(?: {_WORD}){{1,4}}) {_AGAIN}"
)
_BROKEN_OFF = (
    # Stutters: "th- the", "p-p-protein". "T-tubule" and "pre- and postwar" are not.
    rf"{_EDGE}([a-z]{{1,8}})-{{1,2}} (?=\1)",
    rf"{_EDGE}(?:([a-z]{{1,2}})-(?:\1-)+(?=\1[a-z])|([tws]h)-(?=\2))",
    # A false start goes back to the words that the speaker starts again with.
    rf"{_EDGE}({_WORD} {_WORD})(?: {_WORD}){{0,5}}{_BREAK} {_RETRY}{_AGAIN}",
    rf"{_EDGE}({_WORD})(?: (?:{_SMALL})){{0,2}}{_BREAK} {_RETRY}{_AGAIN}",
    rf"^({_WORD})(?: {_WORD}){{1,2}}{_BREAK} {_RETRY}{_AGAIN}",
    # One that is not taken up again is known by where it breaks off.
    rf"^(?:{_WORD},? ){{0,5}}(?:{_UNFINISHED}){_BREAK} (?=(?:{_RESTART})\b)",
    rf"^(?:(?:{_SMALL}),? ){{0,3}}(?:{_SMALL}){_BREAK} ",
    rf"\b(?:an?|the){_BREAK} (?=(?:an?|the)\b)",
)
_TWO_ARTICLES = r"(?-i:\b(?:an|the) (?=(?:the|an) )|\bthe (?=a [a-z]{3}))"
# A correction replaces the words before it: "the left, sorry, the right ventricle".
_CORRECTED = (
    rf"\b(\w+) \w+(?: \w+)?(?:,| ?--) (?:sorry|i mean|excuse me|or rather),? {_AGAIN}",
    r"\b\w+(?:,| ?--) (?:sorry|excuse me), (?:i mean,? )?",
)
_SAID_TWICE = (
    _DOUBLED_PHRASE,
    rf"{_EDGE}((?:{_SMALL})(?: {_WORD})?? (?:{_SMALL})),? {_AGAIN}",
    rf"{_EDGE}(?!(?:that|is|it|this|in|on|to|for|you|not|there),)({_SMALL}|{_STRESSED}), {_AGAIN}",
    _DOUBLED,
    r"(?<!what it )\b(is|that),? (?=\1 (?:the|an?|we|you|it|they|that|called)\b)",
)
#: What is said for nothing, in the order in which it is taken out. The patterns are slow, so each
#: group comes with a quick sign that must be in any sentence that one of them matches.
_WASTED = tuple(
    (re.compile(sign, re.IGNORECASE), [re.compile(pattern, re.IGNORECASE) for pattern in group])
    for sign, group in (
        (r"[-—…]|\.\.\.", _BROKEN_OFF),
        (r" (?:an?|the) ", (_TWO_ARTICLES,)),
        (r" (?:sorry|i mean|excuse me|or rather)", _CORRECTED),
        (rf"\b({_WORD}+(?: {_WORD}+){{0,4}}),? \1", _SAID_TWICE),
    )
)
_REPEATS = tuple(re.compile(pattern, re.IGNORECASE) for pattern in (_DOUBLED, _DOUBLED_PHRASE))
_NEVER_TWICE = re.compile(r"an?|the|and|or|but|so|of|if|[Ii]|we|they|my|our|your|it's|we're")


def without_repeats(sentence: str) -> str:
    for sign, patterns in _WASTED:
        if sign.search(sentence):
            for pattern in patterns:
                sentence = pattern.sub("", sentence)
    return sentence


def has_repeat(text: str) -> bool:
    return any(pattern.search(text) for pattern in _REPEATS)


def is_stutter(word: str, following: str) -> bool:
    """Whether the two are a repeat even if a sentence might end between them."""
    return word == following and bool(_NEVER_TWICE.fullmatch(word))
