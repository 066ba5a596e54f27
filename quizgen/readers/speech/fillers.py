"""Take fillers, stutters, repeats and false starts out of a sentence, and leave it grammatical."""

from __future__ import annotations

import re


def _any_case(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


# Capitals mark an abbreviation (the ER), and a number before it a unit (5 um).
_HESITATION = (
    r"(?<![\w'-])(?<!\d )(?:[Uu]h-huh|[Mm]m-hmm|[Uu]+[hm]+|[Ee]rm?|[Aa]h+|[Hh]m+)(?![\w'-])"
)
HESITATION = re.compile(rf"{_HESITATION}[,.…-]*")
_SMALL = (
    "a|an|the|and|or|but|so|of|to|in|on|at|for|with|from|by|as|if|when|which|what|where|how|because"
    "|i|we|you|it|they|he|she|this|these|those|there|that|is|are|was|were|can|will|my|our|your|their"
    "|its|it's|that's|we're|you're|they're|i'm|there's|let's|we'll|i'll|then|just|not|like|now"
)
_DEGREE = "very|really|much|many|far|way|no|yes|yeah|ok|okay|super"
# Words that English does say twice: "had had", "what it is is", "dot dot".
_TWICE = (
    "had|that|is|do|dot|dash|slash|plus|minus|prime|star|bang|equals|log|one|two|three|four|five"
    "|six|seven|eight|nine|zero|twenty|fifty|heads|tails|greater|than"
)
_WORD = r"[a-z][a-z']*"
_EDGE = r"(?<![\w'./$-])"
_TICS = (
    r"you know|i mean|like|you see|i guess|i don't know|sort of|kind of|basically|actually|okay|ok"
    r"|all right|alright|well|yeah|oh|if you will|so to speak|let's see|of course|by the way"
)
_OPENER = _any_case(
    r"^(?:(?:okay|ok|alright|all right|yeah|yep|oh|anyways?|basically|um|uh|and|i mean(?! (?:that|by))"
    r"|so(?! (?:that(?! (?:is|was|means|gives|would|will|way))|far|much|many|long|called)\b)"
    r"|(?:right|well|cool|great|good|yes|no|like|now) (?=so\b|now\b|okay\b)"
    r"|(?:now|well) (?=(?:the|if|we|you|i|this|what|let's|there|it|when|in|an?)\b)"
    r"|you know(?= (?:like|so|i|we)\b))(?![\w'-]),? ?"
    r"|(?:well|right|now|like|you know|actually|again|look|see|hey|sorry|yes|no|nope|exactly|correct"
    r"|good|great|cool|close|almost|sure|by the way|remember|that's (?:right|correct|close)"
    r"|not (?:quite|exactly|really)|thanks|thank you"
    r"|(?:good|nice|great|excellent) (?:guess|try|question|point|answer))(?:,| ?--| ?[—–:]) ?(?:but )?"
    r"|not quite (?=it's|it is|the\b))+(?=\w)"
)
_BEFORE_HEDGE = (
    r"is|are|was|were|be|been|it's|that's|they're|we're|you're|i'm|there's|can|could|will|would|to"
    r"|just|it|we|you|they|i|and|or|of|in|have|has|get|gets|also|all|not|very|really|for|with"
)
_HEDGE = rf"\b({_BEFORE_HEDGE}) (?:kind of|sort of|kinda|sorta)\b(?! (?:thing|stuff))"
# "You know" is meant where a conjunction or an auxiliary comes first, or its object follows.
_YOU_KNOW = (
    r"(?<!\bif )(?<!\bdo )(?<!\bas )(?<!\bdid )(?<!once )(?<!when )(?<!that )(?<!\blet )(?<!lets )"
    r"(?<!n't )(?<!what )(?<!\bnow )(?<!\bof )(?<!then )(?<!unless )(?<!because )(?<!suppose )(?<=\w )"
    r"you know (?!(?:that|what|how|where|why|when|which|who|whether|about|it|the|its|exactly|from)\b)"
)
_BREAK = r"(?: ?--+| ?—| -(?= )|\.\.\.|…)"
_LOOSE = {"gonna": "going to", "wanna": "want to", "gotta": "got to", "'cause": "because"}
_REPAIRS = (
    (re.compile(rf"(?:, )?{_HESITATION}[,…]*(?:\.\.\.)?"), ""),
    (re.compile(r"  +"), " "),
    # Stutters: "th- the", "p-p-protein". "Re-read" and "pre- and postwar" are not.
    (_any_case(rf"{_EDGE}([a-z]{{1,8}})-{{1,2}} (?=\1)"), ""),
    (_any_case(rf"{_EDGE}(?!re-|co-|de-|[a-z]-[a-z]\b)([a-z]{{1,2}})-(?:\1-)*(?=\1[a-z]+)"), ""),
    # A false start is dropped back to the words that the speaker starts again with.
    (_any_case(rf"{_EDGE}({_WORD} {_WORD})(?: {_WORD}){{0,5}}{_BREAK} (?=\1\b)"), ""),
    (_any_case(rf"{_EDGE}({_WORD})(?: (?:{_SMALL})){{0,2}}{_BREAK} (?=\1\b)"), ""),
    (_any_case(rf"^(?:(?:{_SMALL}),? ){{0,3}}(?:{_SMALL}){_BREAK} "), ""),
    (_any_case(rf"\b(?:an?|the){_BREAK} (?=(?:an?|the)\b)"), ""),
    # A correction replaces the word before it: "the left, sorry, the right ventricle".
    (_any_case(r"\b(\w+) \w+(?: \w+)?(?:,| ?--) (?:sorry|i mean|excuse me|or rather),? (?=\1 )"), ""),
    (_any_case(r"\b\w+(?:,| ?--) (?:sorry|excuse me), (?:i mean,? )?"), ""),
    (_any_case(r",? (?:okay|ok|you know|you see)\?$|, (?:right|all right|alright|yeah)\?$"), "."),
    (_any_case(r", (?:okay|ok|you know|right|i guess|basically|actually|and|so)\.$"), "."),
    (_any_case(rf"(?:, (?:{_TICS}))+, (?=(?:which|but|so|and|or)\b)"), ", "),
    (_any_case(rf"(?:, (?:{_TICS}))+,"), ""),
    (_any_case(r"(?<=\w), right, "), ", "),
    (_any_case(rf"{_YOU_KNOW}|(?<=, )(?:you know|i mean) (?!that\b)"), ""),
    (_any_case(r"(?<!what)(?<!that) i mean\b(?! (?:by|is|that)\b),?"), ""),
    (_any_case(r" basically\b,?| (?:kinda|sorta)\b| actually\b(?!,)"), ""),
    (_any_case(_HEDGE), r"\1"),
    (_any_case(r"\b(?<!would )(?<!n't )(and|or|but|so|because|of|in|on|with|for|the) like,? "), r"\1 "),
    (_any_case(r"\b(have|has|about|by|takes?|is|are|was|it's) like,? (?=\d|really|very|super)"), r"\1 "),
    (_any_case(r"(?<!\w)(?:gonna|wanna|gotta|'cause)\b"), lambda found: _LOOSE[found[0].lower()]),
    (_any_case(rf"{_EDGE}({_WORD}(?: {_WORD}){{1,4}})(?<! and)(?<! by)(?<! of)(?<! to)(?<! times)"
               rf"(?<! plus)(?<! or) (?=\1(?![\w'-]))"), ""),
    (_any_case(rf"{_EDGE}((?:{_SMALL})(?: {_WORD})?? (?:{_SMALL})),? (?=\1(?![\w'-]))"), ""),
    (_any_case(rf"{_EDGE}(?!(?:that|is|it|this|in|on|to|for|you|not|there),)({_SMALL}|{_DEGREE}), (?=\1 )"), ""),
    (_any_case(rf"{_EDGE}(?!(?:{_TWICE}) )((?-i:I|a)|[a-z][a-z']+) (?=\1(?![\w'-]))"), ""),
    (_any_case(r"(?<!what it )\b(is|that),? \1 (?=(?:the|an?|we|you|it|they|that|called)\b)"), r"\1 "),
    (re.compile(r"\b(?:an?|the) (?=(?:the|an) )|\bthe (?=a [a-z]{3})"), ""),
    (re.compile(r"^[\s,.;:…–—]+(?!\w)|^[\s,;:…–—]+|^(?:--|- )| (?=[,.?!](?: |$))|,(?=[,.?!])"), ""),
)  # fmt: skip
_FILLER = re.compile(
    rf"{_HESITATION}|(?i:\b(?:gonna|wanna|gotta|kinda|sorta|basically|yeah|okay|alright)\b"
    rf"|(?:^|, )(?:you know|i mean|like|well|ok),|, (?:right|ok)\?|{_YOU_KNOW}"
    r"|\b(?:is|are|was|were|it's|just|can|will) (?:kind|sort) of\b"
    rf"|{_EDGE}(?!(?:had|that|do|dot|plus|minus) )([a-z][a-z']+) \1(?![\w'-])"
    rf"|{_EDGE}((?:{_SMALL}) {_WORD}) \2\b)"
)


def has_filler(text: str) -> bool:
    """Whether `text` holds a filler or a doubled word."""
    return bool(_FILLER.search(text.replace("’", "'")))


def tidy(sentence: str) -> str:
    """The sentence as it would be written, or "" when nothing of it is left."""
    first = sentence.split(" ", 1)[0]
    # One repair can uncover another: "the, um, the".
    for _ in range(3):
        before = sentence
        for pattern, replacement in _REPAIRS:
            sentence = pattern.sub(replacement, sentence)
        sentence = _OPENER.sub("", sentence.strip())
        if sentence == before:
            break
    if not re.search(r"\w", sentence):
        return ""
    sentence = re.sub(r"(?<![\w'.-])i(?='[a-z])", "I", sentence).replace("-- ", " — ")
    opening = sentence.split(" ", 1)[0]
    # "pH", "mRNA" and "ls()" keep their spelling.
    if (
        re.fullmatch(r"[^\W\d_][a-z'-]*[,.?!:]?", opening)
        or first.lower() == opening.lower() != first
    ):
        sentence = sentence[0].upper() + sentence[1:]
    return " ".join(sentence.split())
