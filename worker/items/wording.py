"""Small repairs of English: articles, capitals, number and the forms of verbs."""

from __future__ import annotations

import re
from typing import Any

from lemminflect import getAllInflections, getAllLemmas, getInflection, getLemma

from worker.analysis import Analysis
from worker.text import STOP_WORDS, WORD, squeeze

ARTICLE = re.compile(r"^(the|an?) (?=\S)", re.I)
NUMERALS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen twenty""".split()  # noqa: SIM905

_BRACKETED = re.compile(r"\s+(?:\([^()]*\)|\[[^\[\]]*\])")
_VOWEL_SOUND = re.compile(
    r"(?i:[aeiou](?<!\bu(?=ni|s[eu]|r[eia]|t))(?<!\be(?=u))|hour|hon[eo]|heir)"
)
_PRONOUNS = {
    word: family.split()[0]
    for family in (
        "he him his himself",
        "she her hers herself",
        "it its itself",
        "they them their theirs themselves",
        "i me my mine myself",
        "we us our ours ourselves",
        "you your yours yourself yourselves thou thee thy thine ye",
    )
    for word in family.split()
}
#: Words that point at something outside their own phrase.
POINTER = re.compile(
    r"\b(?:this|these|those(?! who| that| of)|such(?! as)|here|former|latter|aforementioned"
    r"|(?:figure|table|chapter|slide|video)s?(?= \d)"
    r"|the (?:figure|table|following|above|same(?! \w+ as))"
    r"|(?:shown|pictured|discussed|described|mentioned|listed|seen)"
    r" (?:in|above|below|earlier|later))\b",
    re.I,
)


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def bare(text: str) -> str:
    """`text` without its opening article."""
    return ARTICLE.sub("", text)


def indefinite(text: str) -> str:
    return f"{'an' if _VOWEL_SOUND.match(text) else 'a'} {text}"


def capital(text: str) -> str:
    """With a capital, unless the first word has its own mix of cases, as "mRNA" has."""
    first = text.partition(" ")[0]
    return text if first[1:2].isupper() else text[:1].upper() + text[1:]


def inside(analysis: Analysis, text: str) -> str:
    """`text` as it would stand inside a sentence: its capital is kept only for a name."""
    first = WORD.match(text)
    if not first or not first[0].istitle() or (len(first[0]) == 1 and not ARTICLE.match(text)):
        return text
    names, common = analysis.kept(_cases)
    word = first[0]
    if not ARTICLE.match(text) and word.lower() not in _PRONOUNS:
        if re.match(r"\w+ (?:of (?:the )?)?[A-Z][a-z]", text) and (
            word in names or word.lower() not in common
        ):
            return text
        if word.lower() not in common and (word in names or not _is_common(analysis, word)):
            return text
        if word in names and analysis.kind == "story":
            return text
    return text[0].lower() + text[1:]


def _is_common(analysis: Analysis, word: str) -> bool:
    if analysis.kind != "story" and re.search(
        r"(?:ic|al|ous|ive|ary|tion|ing|yte|ase|sis)s?$", word
    ):
        return True
    return bool(getAllLemmas(word.lower())) or word.lower()[:-1] in analysis.kept(_cases)[1]


def _cases(analysis: Analysis) -> tuple[frozenset[str], frozenset[str]]:
    """The words that have a capital in mid-sentence, and those that are written without one."""
    text = "\n".join(sentence.text for sentence in analysis.sentences)
    names = re.findall(r"(?<=[a-z,] )[A-Z]\w*", text)
    return frozenset(names), frozenset(word for word in WORD.findall(text) if word.islower())


def unbracketed(text: str) -> str:
    return squeeze(_BRACKETED.sub("", text))


def pronouns(text: str) -> set[str]:
    """The pronouns of `text`, each by its subject form."""
    words = (w for w in WORD.findall(text) if not (w.isupper() and len(w) > 1))
    found = {_PRONOUNS[word.lower()] for word in words if word.lower() in _PRONOUNS}
    return (
        found - {"i"}
        if re.search(r"\b(?:War|[Tt]ype|[Cc]lass|[A-Z][a-z]{4,}) I\b", text)
        else found
    )


def inflected(word: str, tag: str, *, plural: bool = False) -> str:
    """The verb `word` in the form of the Penn tag `tag`, for a singular or plural subject."""
    base = str(next(iter(getLemma(word.lower(), "VERB")), word.lower()))
    if base == "be" and tag in ("VBD", "VBP"):
        return "are" if tag == "VBP" else "were" if plural else "was"
    return base if tag in ("VB", "VBP") else str(next(iter(getInflection(base, tag)), word))


def can_be(word: str, part: str) -> bool:
    """Whether the dictionary has `word` as this part of speech."""
    return bool(getAllLemmas(word.lower(), part))


def is_plural(noun: Any) -> bool:
    """The parser takes many a Latin plural for a singular, and a singular for a plural."""
    word = noun.lower_
    if word.endswith(("us", "is", "ss", "ics")):
        return False
    if word.endswith(("ae", "uli", "oli", "lei")):
        return True
    return noun.tag_ in ("NNS", "NNPS") or (word.endswith("s") and noun.is_lower and len(word) > 4)


def is_technical(word: str) -> bool:
    return not any(can_be(word, part) for part in ("NOUN", "ADJ", "VERB", "ADV"))


def is_named(analysis: Analysis, word: str) -> bool:
    """Whether the text gives this word its capital in mid-sentence too."""
    return word in analysis.kept(_cases)[0] and word.lower() not in STOP_WORDS


def other_number(analysis: Analysis, name: str) -> list[str]:
    """The plural of a singular term, or the singular of a plural, where the text has that word."""
    start, space, last = name.rpartition(" ")
    if not last.islower():
        return []
    base = getAllLemmas(last, "NOUN").get("NOUN", (last,))[0]
    forms = {form for forms in getAllInflections(base, "NOUN").values() for form in forms}
    latin = (("a", "ae"), ("us", "i"), ("um", "a"), ("ion", "ia"), ("is", "es"))
    for endings in (("", "s"), *(() if start else latin)):
        forms |= {last.removesuffix(a) + b for a, b in (endings, endings[::-1]) if last.endswith(a)}
    return [start + space + form for form in sorted((forms - {last}) & analysis.kept(_cases)[1])]


def listed(members: list[str], *, like: str) -> str:
    """The members as a list, with a comma before its "and" if the list `like` has one."""
    return f"{', '.join(members[:-1])}{',' if ', and ' in like else ''} and {members[-1]}"
