"""Recognise captions and transcripts, and cut them into cues."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

CLOCK = r"(?:\d{1,2}:)?\d{1,3}:\d{1,2}(?:[.,]\d{1,7})?"
_STAMP = r"(?:\d{1,2}:)?\d{1,3}:[0-5]\d(?:[.,]\d{1,3})?"
_RANGE = re.compile(rf"({CLOCK})(?: *(?:-+>|[–—]>|→) *({CLOCK}).*|,({CLOCK}))")
_BROKEN_RANGE = re.compile(r"\d\d:[\d:,.]*(?: -[->]*(?: [\d:,.]+)?)?")
_NAME = r"[^\W\d_](?:[\w.,'’/() -]{0,58}[\w.)])?"
# YouTube's copied transcript spells each time out again, for screen readers.
_SPELLED = r"(?:\d+ hours?,? ?)?(?:\d+ minutes?,? ?)?(?:\d+ seconds?)?"
_STAMPED = tuple(
    map(
        re.compile,
        (
            rf"[\[(]?(?P<time>{_STAMP})(?: ?[-–] ?{_STAMP})?[\])]?{_SPELLED}(?!\d)"
            r"[ :–-]*(?P<text>.*)",
            rf"\[(?P<name>[^\]]{{1,60}})\] (?P<time>{_STAMP})(?P<text>)",
            rf"(?P<name>{_NAME}):? ?[\[(](?P<time>{_STAMP})[\])]:? ?(?P<text>.*)",
            rf"(?P<name>{_NAME}) (?P<time>{_STAMP})(?: ?[AP]M)?(?P<text>)",
        ),
    )
)
_IDENTIFIER = re.compile(r"\d+|[\da-f-]{20,}(?:/[\d-]+)?")
_NOTICE = re.compile(
    rf"{_SPELLED}|.{{0,60}} (?:(?:started|stopped) transcription|(?:joined|left) the meeting)"
)
_HEADING = re.compile(r"^(?:#{1,6} |[-*•] .*\n[-*•] )", re.MULTILINE)
_QUOTED = re.compile(r'"[^"\n]*"|“[^“”]*”|(?<!\w)[‘\'](?:[^\'’\n]|[\'’](?=\w))*[’\']')
_SPOKEN = re.compile(
    r"\b(?:u[hm]+|erm|gonna|kinda|yeah|you guys|you know,|i mean,|basically"
    r"|(?:ok|okay|all right|alright|right)[,.]? so|so (?:now|today|let's|what (?:we|i|you)|this is)"
    r"|(?:we're|i'm|we are) going to (?:talk|look|cover|do|see|start|be)"
    r"|welcome back|last (?:lecture|class))\b"
    r"|, (?:right|ok|okay)\?|(?<=[.?] )So (?=we|you|i |i'|if|the|that|it)",
    re.IGNORECASE,
)
_NARRATED = re.compile(r"\b(?:said|asked|replied|was|were|had|she|he)\b", re.IGNORECASE)
_TEACHER = re.compile(
    r"^(?:Prof(?:essor|\.)?|Instructor|Lecturer|Teacher|Presenter|Speaker \d+)\b[\w .]{0,30}: ",
    re.IGNORECASE | re.MULTILINE,
)
_CLASS = re.compile(r"^(?:Student|Audience|Speaker \d)[\w ]{0,9}: ", re.IGNORECASE | re.MULTILINE)
_NAMED_TURN = re.compile(r"^([A-Z][\w.'-]+(?: [A-Z][\w.'-]*){1,3}):\s(.*)", re.MULTILINE)
_SAMPLE_CHARACTERS = 30_000


@dataclass(slots=True)
class Cue:
    """Lines that were shown or said together. Times are in seconds, where the source has them."""

    lines: list[str]
    start: float | None = None
    end: float | None = None
    speaker: str = ""


def seconds(clock: str) -> float:
    parts = reversed(clock.replace(",", ".").split(":"))
    return sum(float(part) * 60**place for place, part in enumerate(parts))


def without_cut_cue(text: str) -> str:
    """`text`, less a last line that breaks off inside a cue's times."""
    whole, _, last = text.rpartition("\n")
    if "-->" in whole and _BROKEN_RANGE.fullmatch(last) and not _RANGE.fullmatch(last):
        return re.sub(r"\n\d+\Z", "", whole)
    return text


def find_cues(text: str) -> list[Cue] | None:
    """The cues of `text`, or None when it is not captions or a transcript."""
    text = text.lstrip("\ufeff \r\n").replace("&gt;&gt;", ">>")
    lines = [" ".join(line.split()) for line in text.splitlines()]
    if re.search(r"\d:\d", text) and (cues := _ranged(lines) or _stamped(lines)):
        return cues
    if text.startswith("WEBVTT"):
        return []
    return [Cue([line]) for line in lines if line] if _sounds_spoken(text) else None


def _ranged(lines: list[str]) -> list[Cue]:
    """SRT, VTT and SBV, with or without their numbers and blank lines."""
    times = [_RANGE.fullmatch(line) for line in lines]
    marks = [index for index, found in enumerate(times) if found]
    # A handout about caption formats quotes a cue or two among much else.
    if not marks or (len(lines) > 12 * len(marks) and not lines[0].startswith("WEBVTT")):
        return []
    cues = []
    for index, following in pairwise([*marks, len(lines)]):
        body = lines[index + 1 : following]
        named = len(body) > 2 and body[-1] and not body[-2] and lines[0].startswith("WEBVTT")
        if following < len(lines) and body and (named or _IDENTIFIER.fullmatch(body[-1])):
            body.pop()
        comments = (i for i in range(1, len(body)) if not body[i - 1] and body[i][:4] == "NOTE")
        body = body[: next(comments, len(body))]
        if found := times[index]:
            start, end = seconds(found[1]), seconds(found[2] or found[3])
            cues.append(Cue([line for line in body if line], start, end))
    return cues


def _stamped(lines: list[str]) -> list[Cue]:
    """Pasted transcripts, which give one time for each cue, with or without its speaker."""
    readings = [[pattern.fullmatch(line) for line in lines] for pattern in _STAMPED]
    stamps = max(readings, key=lambda reading: sum(map(bool, reading)))
    cues: list[Cue] = []
    before: list[str] = []
    for line, found in zip(lines, stamps, strict=True):
        if found:
            speaker = found.groupdict().get("name", "")
            cues.append(Cue([], seconds(found["time"]), speaker=speaker))
            line = found["text"]
        if not _NOTICE.fullmatch(line):
            (cues[-1].lines if cues else before).append(line)
    said = sum(len(line) for cue in cues for line in cue.lines)
    if len(cues) < 2 or sum(map(len, before)) > max(200, said / 5) or not _paced(cues):
        return []
    # Zoom's and Teams' panels put the name on the line above the time.
    above = [before, *(cue.lines for cue in cues[:-1])]
    names = [lines[-1] for lines in above if lines and re.fullmatch(_NAME, lines[-1])]
    if len(names) == len(cues) > len(set(names)):
        for cue, previous in zip(cues, above, strict=True):
            cue.speaker = previous.pop()
    return cues


def _paced(cues: list[Cue]) -> bool:
    """Whether the times fit talk. Those of a timetable, a diary or numbered verses do not."""
    steps = [
        ((after.start or 0) - (cue.start or 0), sum(len(line.split()) for line in cue.lines))
        for cue, after in pairwise(cues)
    ]
    forward = [words / taken for taken, words in steps if taken > 0]
    return len(forward) >= 0.7 * len(steps) and 0.35 <= median(forward) <= 8


def _sounds_spoken(text: str) -> bool:
    """Whether untimed text is plainly talk. What a story's characters say does not count."""
    sample = text[:_SAMPLE_CHARACTERS]
    if _HEADING.search(sample):
        return False
    if _TEACHER.search(sample) and _CLASS.search(sample):
        return True
    told = _QUOTED.sub(" ", sample).replace("’", "'")
    words, signs = len(told.split()), len(_SPOKEN.findall(told))
    if _is_meeting(sample) and (signs or "hear me" in told):
        return True
    # A story in the first person may be chatty, but it is told in the past tense.
    if len(told) < 0.85 * len(sample) or len(_NARRATED.findall(told)) > max(4, 4 * signs):
        return False
    unpunctuated = words > 40 * (1 + len(re.findall(r"[.?!]\s", told)))
    return signs >= max(1 if unpunctuated else 3, words / (400 if unpunctuated else 150))


def _is_meeting(text: str) -> bool:
    """Whether the lines are turns under people's full names, one of whom says the most."""
    turns = _NAMED_TURN.findall(text)
    said: Counter[str] = Counter()
    for name, words in turns:
        said[name] += len(words)
    return len(turns) > len(said) > 1 and max(said.values()) > 0.45 * len(text)
