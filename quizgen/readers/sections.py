"""Finds the parts that are not asked about: objectives, exercises, references and captions."""

from __future__ import annotations

import re
from itertools import groupby, pairwise, takewhile

from quizgen.readers.aims import LEAD_IN, TITLE, is_objective, split_lead_in
from quizgen.readers.builder import Piece
from quizgen.types import ASKABLE, Role

_LABEL = re.compile(r"^(?:(?:chapter|section|appendix) \w+\W+|[\d.]+\s+)|[\s\d.:!]+$", re.I)
_EXERCISES = re.compile(
    r"(?:(?:chapter|section|unit|review|discussion|study|practice|comprehension|critical.thinking"
    r"|self.(?:check|test|assessment)|multiple.choice|short.answer|essay|reflection|homework|exam"
    r"|interactive link|visual connection|end.of.chapter|additional|quiz"
    r"|and|suggested|sample) )*"
    r"(?:questions|exercises|problem set|quiz|questions (?:for|to|and) \w+(?: and \w+)?)"
    r"|(?:practice|homework|review) problems|(?:check|test) your(?:self| \w+)|self.(?:check|test)"
    r"|(?:knowledge|concept) check|answer key|multiple.choice|true (?:or |/ ?)false|homework"
    r"|(?:discussion|class|group|practice) activit(?:y|ies)"
    r"|fill in the blanks?|try it(?: yourself)?",
    re.I,
)
#: Titles that ordinary prose has too: they count only when their blocks look the part.
_MAYBE_EXERCISES = re.compile(r"problems|exercise|review|practice|discussion|activity", re.I)
_REFERENCES = re.compile(
    r"(?:(?:selected|further|additional|suggested|recommended|image|photo|media) )?"
    r"(?:references(?: and .*| cited)?|bibliography|(?:works|literature|sources) cited|citations"
    r"|(?:foot|end)notes|credits|attributions?|acknowledge?ments?|about the authors?)"
    r"|(?:further|additional|suggested|recommended|supplement\w+) (?:readings?|resources)"
    r"|external links|see also|licen[cs]es? and attributions?",
    re.I,
)
_MAYBE_REFERENCES = re.compile(
    r"sources|resources|notes|links|(?:\w+ )?readings?|licen[cs]e|copyright", re.I
)
_CONTENTS = re.compile(r"(?:table of |brief )?contents|index|list of (?:figures|tables)", re.I)
_CITATION = re.compile(r"\b(?:19|20)\d\d[a-z]?[).,;]|https?://|www\.|\bdoi\b|\bpp?\. ?\d|©")
_BOILERPLATE = re.compile(
    r"all rights reserved|^(?:copyright|©)\W*(?:c\W+)?(?:19|20)\d\d|^©|\bISBN[-\d: ]{10}"
    r"|^(?:this|except where|unless otherwise|all ).{0,200}\b(?:licen[cs]ed|released|available) "
    r"under (?:an?|the|CC)\b|^access for free at|^(?:https?://|www\.)\S+$"
    r"|^suggested citation|^\[\d+\] [A-Z]|^CC[ -]?(?:BY|0|image)"
    r"|^(?:image|photo)s? (?:by|credit|source|from|courtesy)|^sources?: .*(?:\d{4}|http)",
    re.I,
)
_CAPTION = re.compile(
    r"(?:Figure|Fig\.|FIGURE|Table|TABLE|Exhibit|Plate) ?[A-Z]?\d+(?:[.-]\d+)*[a-z]?"
    r"(?:[.:]\s|\s+[-–—|A-Z(]|\.?$)"
)
_CONTENTS_LINE = re.compile(r"(?:\. ?){6}[ ;:]*\d+(?:\W|$)")
_OPTION = re.compile(r"[A-E]\. \S")
_SET_QUESTION = re.compile(r"Q(?:uestion )?\d+[:.)] |(?:Suggested|Model|Sample|Correct) answers?:")
_GUTENBERG = re.compile(r"\W*(START|END) OF (?:THE|THIS) PROJECT GUTENBERG")


def assign_roles(pieces: list[Piece]) -> list[str]:
    """Give each piece the role that its place or wording shows, and return the objectives."""
    objectives: list[str] = []
    for index, piece in enumerate(pieces):
        if piece.role != "code":
            objectives += _take_objectives(pieces, index)
    roles = [piece.role for piece in pieces]
    for index, piece in enumerate(pieces):
        if len(piece.text) < 60 and piece.role in ("heading", "paragraph", "aside", "note"):
            _mark_section(pieces, index)
        if piece.role != "code" and _CONTENTS_LINE.search(piece.text):
            piece.role = "reference"
        elif piece.role in ASKABLE and _CAPTION.match(piece.text):
            piece.role = "caption"
        elif piece.role in ASKABLE and len(piece.text) < 600 and _BOILERPLATE.search(piece.text):
            piece.role = "reference"
        elif piece.role in ASKABLE and _SET_QUESTION.match(piece.text):
            piece.role = "exercise"
        elif mark := _GUTENBERG.match(piece.text):
            for outside in pieces[: index + 1] if mark[1] == "START" else pieces[index:]:
                outside.role = "reference"
    _mark_questions(pieces)
    if not any(piece.role in ASKABLE for piece in pieces):
        # A worksheet, say: the teacher who brings it wants questions on what it does hold.
        for piece, role in zip(pieces, roles, strict=True):
            piece.role = role
    return objectives


def _mark(pieces: list[Piece], role: Role) -> None:
    for piece in pieces:
        if piece.role in ASKABLE:
            piece.role = role


def _take_objectives(pieces: list[Piece], index: int) -> list[str]:
    opener = pieces[index]
    titled = len(opener.text) < 60 and bool(TITLE.fullmatch(opener.text))
    if not titled and not (len(opener.text) < 600 and LEAD_IN.search(opener.text)):
        return []
    if inline := split_lead_in(opener.text):
        _mark([opener], "objective")
        return inline
    introduction = [opener]
    listed: list[Piece] = []
    for at in range(index + 1, min(index + 60, len(pieces))):
        piece = pieces[at]
        if LEAD_IN.search(piece.text) and not listed:
            _mark([opener], "objective")
            return []
        if titled and not listed and at < index + 3 and piece.text.endswith(":"):
            introduction.append(piece)
            continue
        if listed and listed[0].role == "item":
            belongs = piece.role == "item"
        elif piece.role == "heading":
            belongs = False
        else:
            belongs = is_objective(piece.text) or (piece.role == "item" and not listed)
        if not belongs:
            break
        listed.append(piece)
    # "Goals" and "Objectives" also head lists of what a treaty or a firm is after.
    sure = not titled or "learning" in opener.text.lower()
    if not listed or not (sure or 2 * sum(is_objective(p.text) for p in listed) >= len(listed)):
        return []
    _mark(introduction + listed, "objective")
    return [re.sub(r"[;,]?(?: and)?$", "", piece.text, count=1) for piece in listed]


def _mark_section(pieces: list[Piece], index: int) -> None:
    opener = pieces[index]
    title = _LABEL.sub("", opener.text)
    role: Role = "reference"
    if _CONTENTS.fullmatch(title):
        body = list(takewhile(_is_entry, _section(pieces, index)))
    elif _REFERENCES.fullmatch(title):
        body = _section(pieces, index)
    elif _MAYBE_REFERENCES.fullmatch(title):
        body = _section(pieces, index)
        cited = sum(len(p.text) < 400 and bool(_CITATION.search(p.text)) for p in body)
        body = body if cited > 0.6 * len(body) else []
    elif _EXERCISES.fullmatch(title):
        role, body = "exercise", list(takewhile(_is_task, _section(pieces, index)))
    elif _MAYBE_EXERCISES.fullmatch(title):
        role, body = "exercise", _section(pieces, index)
        body = body if sum(map(_asks, body)) > 0.5 * len(body) else []
    else:
        return
    if body:
        _mark([opener, *body], role)


def _section(pieces: list[Piece], index: int) -> list[Piece]:
    """What stands under a title, up to the next heading that is not beneath it."""
    opener = pieces[index]
    level = opener.level if opener.role == "heading" else 6
    end = index + 1
    while end < len(pieces):
        piece = pieces[end]
        if piece.role == "heading" and (piece.level <= level or level == 1):
            break
        if (opener.role == "aside" and piece.role == "paragraph") or piece.text == opener.text:
            break
        if piece.locator != opener.locator and "slide " in piece.locator:
            break
        end += 1
    return pieces[index + 1 : end]


def _is_entry(piece: Piece) -> bool:
    return piece.role == "item" or len(piece.text) < 80 or piece.text[-1].isdigit()


def _asks(piece: Piece) -> bool:
    return "?" in piece.text or "___" in piece.text or is_objective(piece.text)


def _is_task(piece: Piece) -> bool:
    """False where the text carries on after a box of questions."""
    return piece.role != "paragraph" or len(piece.text) < 400 or _asks(piece)


def _mark_questions(pieces: list[Piece]) -> None:
    """Questions that have no title over them: a list of them, or each with its options."""
    for _, group in groupby(pieces, lambda p: p.role == "item" or bool(_OPTION.match(p.text))):
        run = list(group)
        if run[0].role != "item":
            if len(run) > 2 and _OPTION.match(run[0].text):
                _mark(run, "exercise")
            continue
        asking = [at for at, item in enumerate(run) if item.text[-1] == "?" or "___" in item.text]
        sizes = {end - start for start, end in pairwise([*asking, len(run)])}
        if len(asking) > 1 and asking[0] == 0 and (sizes == {1} or sizes <= {5, 6}):
            _mark(run, "exercise")
