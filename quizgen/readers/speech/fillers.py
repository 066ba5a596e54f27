"""Take the fillers out of a sentence, and leave it grammatical."""

from __future__ import annotations

import re
from dataclasses import replace

from quizgen.readers.speech.repeats import has_repeat, is_stutter, without_repeats
from quizgen.readers.speech.words import Word

# Capitals mark an abbreviation (the ER), and a number before it a unit (5 um).
_HESITATION = (
    r"(?<![\w'-])(?<!\d )(?-i:[Uu]h-huh|[Mm]m-hmm|[Uu]+[hm]+|[Ee]rm?|[Aa]h+|[Hh]m+)(?![\w'-])"
)
#: A hesitation counts as this much silence, since it tends to fall between sentences.
_HESITATION_SECONDS = 0.1
_TICS = (
    "you know|i mean|like|you see|i guess|i don't know|sort of|kind of|basically|actually|okay|ok"
    "|all right|alright|well|yeah|oh|if you will|so to speak|let's see|of course|by the way"
)
_EMPTY_OPENING = (
    r"okay|ok|alright|all right|yeah|yep|oh|anyways?|basically|and|i mean(?! (?:that|by))"
    r"|so(?! (?:that(?!'s| (?:is|was|means|gives|would|will|way))|far|much|many|long|called)\b)"
    r"|(?:right|well|cool|great|good|yes|no|like|now)(?= (?:so|now|okay)\b)"
    r"|(?:now|well)(?= (?:the|if|we|you|i|this|what|why|how|let's|there|it|when|in|an?)\b)"
    r"|like(?= (?:if|you|we|i|it's|there|when)\b)|you know(?= (?:like|so|i|we)\b)"
    r"|(?:not quite|good guess|actually)(?= (?:it|the|but)\b)"
)
# These open a sentence in earnest too ("Right angles…"), so only a comma shows them to be empty.
_EMPTY_BEFORE_COMMA = (
    r"well|right|now|like|you know|actually|again|look|see|hey|sorry|yes|no|nope|exactly|correct"
    r"|good|great|cool|close|almost|sure|by the way|remember|that's (?:right|correct|close)"
    r"|not (?:quite|exactly|really)|thanks|thank you"
    r"|(?:good|nice|great|excellent) (?:guess|try|question|point|answer)"
)
_OPENING = (
    rf"^(?:(?:{_EMPTY_OPENING})(?![\w'-]),? "
    rf"|(?:{_EMPTY_BEFORE_COMMA})(?:,| ?--| ?[—–:]) ?(?:but )?)+(?=\w)"
)
# After these "kind of" is a hedge. After "a", "what" or "this" it is a noun.
_BEFORE_HEDGE = (
    r"is|are|was|were|be|been|it's|that's|they're|we're|you're|i'm|there's|can|could|will|would|to"
    r"|just|it|we|you|they|i|and|or|of|in|have|has|get|gets|also|all|not|very|really|for|with"
    r"|already|do|does|did|still|then|but|so|should|might|had|he|she|we'll|you'll|we've|you've"
)
_HEDGE = rf"\b({_BEFORE_HEDGE}) (?:kind|sort) of\b(?! (?:thing|stuff|you|him|her|them)\b)"
# "You know" is meant where a conjunction or an auxiliary comes first, or its object follows.
_KNOWING = "if|do|as|did|once|when|that|let|lets|what|now|of|then|unless|because|suppose|since"
_YOU_KNOW = (
    r"(?=you know)"  # First, so that the rest is tried in few places.
    + "".join(rf"(?<!\b{word} )" for word in _KNOWING.split("|"))
    + r"(?<!n't )(?<=\w )you know,? "
    r"(?!(?:that|what|how|where|why|when|which|who|whether|about|it|the|its|exactly|from)\b)"
)
_TAKES_NO_CLAUSE = "is|are|was|be|an?|the|to|in|for|with|by|like|can|have|has|just|it's"
# The fact outlives the pointing: "As you can see on this slide, ice floats."
_POINTING = (
    r"as (?:(?:you|we) (?:can )?see|shown|(?:i|we) (?:said|mentioned)(?: before| earlier)?)"
    r"(?: (?:up |over |down )?here| (?:on|in|from) (?:the|this) (?:slide|figure|diagram|graph))?"
    r"(?! (?:in|on|from|by|with|at|last|when|here)\b)(?=[ ,.])"
)
_WRITTEN = {"gonna": "going to", "wanna": "want to", "gotta": "got to", "'cause": "because"}
_REPAIRS = tuple(
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        (rf"(?:, )?{_HESITATION}[,…]*(?:\.\.\.)?", ""),
        (r"  +", " "),
        *((rf"(?<!\w){spoken}\b", written) for spoken, written in _WRITTEN.items()),
        (r", (?:okay|ok|you know|you see|right|all right|alright|yeah)\?$", "."),
        (r", (?:okay|ok|you know|right|i guess|basically|actually|and|so)\.$", "."),
        (rf"(?:, (?:{_TICS}))+, (?=(?:which|but|so|and|or)\b)|(?<=\w), right, ", ", "),
        (rf"(?:, (?:{_TICS}))+,", ""),
        (_YOU_KNOW, ""),
        (rf"\b({_TAKES_NO_CLAUSE}),? you know,? ", r"\1 "),
        # "By work I mean force times distance" is a definition.
        (r"^((?:(?!\b(?:by|say)\b).)*?)(?<!what) i mean\b(?! (?:by|is|that)\b),?", r"\1"),
        (r" (?:basically|yeah|alright)\b,?| (?:kinda|sorta)\b| actually\b(?!,)", ""),
        (_HEDGE, r"\1"),
        (r"(?:^|(?<=, ))(?:kind|sort) of (?!like)| (?:kind|sort) of(?= (?:an?|the|like) )", ""),
        (r"\b(and|or|but|so|because|of|in|on|with|for|the) like,? (?!(?:charges|terms))", r"\1 "),
        (r"\b(there's|there is|have|has|get|do|use) like,? (?=(?:an?|the|this|some) )", r"\1 "),
        (r"\b(have|has|about|by|takes?|is|are|was|it's) like,? (?=\d|really|very|super)", r"\1 "),
        (rf"^{_POINTING},? |,? {_POINTING}(?:,|(?=\.))", ""),
        # The punctuation that the removals leave behind.
        (r"^[\s,.;:…–—]+(?!\w)|^[\s,;:…–—]+|^(?:--|- )| (?=[,.?!](?: |$))|,(?=[,.?!])", ""),
        (_OPENING, ""),
    )
)
_FILLER = re.compile(
    rf"{_HESITATION}|\b(?:gonna|wanna|gotta|kinda|sorta|basically|yeah|alright|(?:okay|ok) so)\b"
    rf"|(?:^|, )(?:you know|i mean|like|well|ok|okay),|, (?:right|ok|okay)\?|{_YOU_KNOW}|{_HEDGE}",
    re.IGNORECASE,
)


def has_filler(text: str) -> bool:
    """Whether `text` holds a filler or a doubled word."""
    text = text.replace("’", "'")
    return bool(_FILLER.search(text)) or has_repeat(text)


def fluent(words: list[Word]) -> list[Word]:
    """The words without the hesitations and stutters that would mislead the punctuation tagger."""
    kept: list[Word] = []
    for word in words:
        last = kept[-1] if kept else Word(" ")
        hesitates = re.fullmatch(rf"{_HESITATION}\W*", word.text) and not last.text[-1].isdigit()
        if hesitates or is_stutter(last.text, word.text):
            last.pause += word.pause + _HESITATION_SECONDS
        else:
            *first, final = _WRITTEN.get(word.text, word.text).split()
            kept += (Word(text, word.time, word.speaker) for text in first)
            kept.append(replace(word, text=final))
    if kept:
        kept[-1].closes = True
    return kept


def tidy(spoken: str) -> str:
    """The sentence as it would be written, or "" when nothing of it is left."""
    sentence, before = spoken, ""
    # One repair can uncover another: "the, um, the".
    while sentence != before:
        before = sentence
        for pattern, replacement in _REPAIRS:
            sentence = pattern.sub(replacement, sentence)
        sentence = without_repeats(sentence).strip()
    if not re.search(r"\w", sentence):
        return ""
    sentence = re.sub(r"(?<![\w'.-])i(?='[a-z])", "I", sentence).replace("-- ", " — ")
    # "pH", "mRNA" and "ls()" keep their spelling.
    if re.match(r"[^\W\d_][a-zß-ž'-]*[,.?!:]?(?: |$)", sentence):
        sentence = sentence[0].upper() + sentence[1:]
    return " ".join(sentence.split())
