"""What a text is: its language, and whether it is a story, a lecture or courseware."""

from __future__ import annotations

import re
from collections import Counter

from quizgen.types import ASKABLE, Document, Kind, UserError


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_ENGLISH = _words(
    """the of and to is are that it for with this be by from or not have has had were you they he
    she his her their its which what who when how but will would can there we at into than then
    these"""
)
# The commonest words of other languages in Latin letters, less those that English shares.
_FOREIGN = _words(
    """el la los las del que y una por con para es se su al lo como más pero un de en está le les
    des du une dans qui pour pas sur au aux ce il elle sont avec ne ses sa je nous vous était der
    die das den und ist nicht ein eine einen dem mit von zu sich auf für auch wird werden sie im
    ich aus di che della gli è sono nel alla delle più dei si da um uma não os em dos ao são na com
    seu sua het een van zijn niet dat voor met ook te op hij och att är som på av det inte ett og
    er ikke til się nie że jest z w od po jak przez ale jsou je ve ze ja oli että ei se hän ovat
    mutta joka kun bir bu için ile olarak çok az egy hogy nem és și în cu pe este yang dan dengan
    untuk dari ini itu adalah tidak ang ng mga ay wa ya kwa ni katika của và là các có được mae yn
    yr"""
)
_PARTICLE = re.compile(r" (?:van der|van|von|de la|de|da|del|di|du) (?=[A-Z])")
_PEOPLE = _words("he she him her his i me my himself herself")
_TELLING = _words(
    """was were had said went came saw took told ran got gave found knew thought did could would
    sat stood fell began left made ate slept fed hid stole flew heard felt once"""
)
_EXPLAINING = _words("is are has can may such which these its include includes called between")
_REASONING = _words("is are if this which because called means of example")
# Signs of someone talking to an audience, by weight. Textbooks say "you" and "we" too.
_SPOKEN = {
    0.3: r"your?|our",
    0.7: r"we|us|i",
    1.0: r"(?:it|that|there|here|what|let|we|you|they|i)'(?:s|re|ll|ve|m|d)|\w+n't|going to|just"
    r"|really|pretty|stuff|things?|a lot|a bit|(?:kind|sort) of|here|today|actually"
    r"|(?<=[.?] )(?:so|and)|and (?:so|then)",
    2.0: r"um+|uh+|okay|ok|alright|gonna|you know|i mean|let's|last (?:time|week)|basically|let me"
    r"|so,? (?:we|i|you|let|what|this|if|now)|(?:you|we) can see|this (?:video|lecture|slide)",
}
_LEAST_SIGNS = 4
#: The signs in a word of talk. With headings or bold terms, a text is more likely a chatty book.
_TALK_RATE, _FORMATTED_TALK_RATE = 0.035, 0.09
_QUOTED = re.compile(
    r"""(?:“|(?<!\w)"(?=\S))[^"“”]{1,2000}["”]|(?<!\w)['‘]\w.{1,1000}?[.,!?]['’]"""
)


def _sample(document: Document) -> str:
    """Up to about 60,000 characters of the running text, from all over it."""
    blocks = [block for block in document.blocks if block.role in ASKABLE] or document.blocks
    step = len(document.text) // 60_000 + 1
    return "\n".join(document.text[b.start : min(b.end, b.start + 20_000)] for b in blocks[::step])


def check_english(document: Document) -> None:
    """Refuse only on evidence of another language: names, symbols and fragments are none."""
    words = re.findall(r"[^\W\d_]+", _PARTICLE.sub(" ", _sample(document)))
    english = sum(word.lower() in _ENGLISH for word in words)
    if english > 0.08 * len(words):
        return
    letters = "".join(word for word in words if len(word) > 1)
    other_script = sum("\u0370" <= letter < "\u1e00" or letter > "\u2e7f" for letter in letters)
    lower = [word for word in words if word.islower()]
    foreign = [word for word in lower if word in _FOREIGN or not word.isascii()]
    # English borrows accented words, so these count for half.
    signs = sum(1 if word in _FOREIGN else 0.5 for word in set(foreign) if len(word) > 1)
    wordy = signs >= 2 and len(foreign) > 0.15 * len(lower)
    if other_script > 0.5 * len(letters) or (wordy and len(foreign) > 3 * english):
        raise UserError("The text is not in English, the only language that quizgen asks in.")


def _signs_of_talk(text: str) -> float:
    return sum(
        weight * len(re.findall(rf"\b(?:{signs})\b", text)) for weight, signs in _SPOKEN.items()
    )


def guess_kind(document: Document) -> Kind:
    text = _sample(document)
    told = _QUOTED.sub(" ", text).lower().replace("’", "'")
    words = re.findall(r"\w+", told)
    if not words:
        return "story"
    counts = Counter(words)

    def rate(group: frozenset[str]) -> float:
        return sum(counts[word] for word in group) / len(words)

    roles = Counter(block.role for block in document.blocks)
    listed = roles["item"] + roles["table"] + roles["code"] > roles["paragraph"] / 2
    past = rate(_TELLING) + sum(word.endswith("ed") for word in words) / len(words) / 2
    learned = sum((len(word) > 8) + 2 * word.isdigit() for word in words) / len(words)
    speech = 1 - len(told) / len(text)
    formatted = roles["heading"] > 1 or document.bold or document.objectives
    least = max(_LEAST_SIGNS, len(words) * (_FORMATTED_TALK_RATE if formatted else _TALK_RATE))
    # A story's narrator may talk to the reader too, but tells more than explains.
    explains = rate(_REASONING) + learned > past + 0.6 * rate(_PEOPLE) + speech / 4
    if explains and not listed and _signs_of_talk(told) >= least:
        return "lecture"
    if document.objectives or listed:
        return "courseware"
    story = past + rate(_PEOPLE) + speech / 10 - rate(_EXPLAINING) - learned
    return "story" if story > 0.005 else "courseware"
