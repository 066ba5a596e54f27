"""Learn templates from sample questions: tag their roles, make slots, filter, and cluster."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from worker import models
from worker.models.runtime import Array
from worker.roles.tagger import CORE, Frame, tag
from worker.text import squeeze
from worker.write.clauses.gaps import Asks
from worker.write.templates.template import AUX, BE, DO, HAPPENS, NOUN, PREP, VERB, Template, pack

CLUSTERS, SEED = 12, 42
LEAST_SLOTS = 3
MOST_WORDS = 30
_SAMPLES_PER_CLUSTER = 10
_IN_VERB = ("ARGM-MOD", "ARGM-NEG", "ARGM-LVB", "C-V")
_PREPOSITION = r"(?P<prep>(?:about|against|at|by|for|from|in|into|of|on|through|to|with) )?"
_ASKS = re.compile(r"\s*(?:\w+ )?(?:wh(?:at|ich|om?|ere|en|y)|how)\b", re.I)
#: What an opening asks for. Its `prep` and `noun` become slots, and its other words stay.
_OPENINGS: tuple[tuple[Asks, str], ...] = (
    ("reason", r"why|for (?:what|which) (?:reason|purpose)s?"),
    (
        "manner",
        r"how|in (?:what|which) (?:way|manner)s?|by (?:what|which) (?:means|method|process)",
    ),
    ("time", r"when|(?:in )?(?:what|which) year|at what (?:point|stage)|under what \w+s"),
    ("duration", r"(?:for )?how long"),
    ("place", r"where"),
    ("extent", r"to what (?:extent|degree)|by how much"),
    ("count", rf"{_PREPOSITION}how many (?P<noun>.+)"),
    ("kind", rf"{_PREPOSITION}(?:what|which) (?:kind|type|sort) of (?P<noun>.+)"),
    ("which", rf"{_PREPOSITION}(?:what|which) (?!of\b)(?P<noun>.+)"),
    ("person", rf"{_PREPOSITION}whom?"),
    ("thing", rf"{_PREPOSITION}what"),
)


@dataclass(frozen=True)
class _Sample:
    question: str
    pattern: str
    asks: Asks


def learn(questions: list[str]) -> list[dict[str, Any]]:
    """The templates of these questions, commonest first, each with the centre of its cluster."""
    asked = (squeeze(text.partition("?")[0]) + "?" for text in questions if _ASKS.match(text))
    texts = [text for text in dict.fromkeys(asked) if 3 <= len(text.split()) <= MOST_WORDS]
    parses = list(models.parser().pipe(texts, disable=["ner"]))
    tagged = tag(parses, [_predicate(parse) for parse in parses])
    found = (_sample(p, frames[0]) for p, frames in zip(parses, tagged, strict=True) if frames)
    samples = [sample for sample in found if sample]
    if not samples:
        return []
    labels, centres = _clusters(models.embed([sample.question for sample in samples]))
    # The paper's first criterion: a pattern that several questions have is one template.
    grouped = defaultdict(list)
    for sample, label in zip(samples, labels, strict=True):
        grouped[sample.pattern].append((sample, label))
    templates = []
    for pattern, members in sorted(grouped.items(), key=lambda item: (-len(item[1]), item[0])):
        cluster = Counter(label for _, label in members).most_common(1)[0][0]
        # The tagger is surest of short questions, so one of those shows the pattern best.
        example = min(
            (sample for sample, _ in members), key=lambda one: abs(len(one.question) - 45)
        )
        centre = pack(centres[cluster])
        templates.append(Template(pattern, example.question, example.asks, len(members), centre))
    return [asdict(template) for template in templates]


def _clusters(vectors: Array) -> tuple[list[int], Array]:
    from sklearn.cluster import KMeans

    distinct = len(np.unique(vectors, axis=0))
    count = min(CLUSTERS, max(distinct // _SAMPLES_PER_CLUSTER, 1))
    fitted = KMeans(count, random_state=SEED, n_init=3).fit(vectors)
    return fitted.labels_.tolist(), fitted.cluster_centers_


def _predicate(parse: Any) -> list[int]:
    """The main verb. In a question the parser may take its auxiliary for the root."""
    root = next(token for token in parse if token.dep_ == "ROOT")
    if root.pos_ == "AUX" and root.lemma_ != "be":
        root = next((token for token in parse[root.i :] if token.tag_ == "VB"), root)
    return [root.i] if root.tag_.startswith("VB") else []


def _opening(text: str) -> tuple[Asks, list[str]] | None:
    for asks, form in _OPENINGS:
        if match := re.fullmatch(form, text.lower()):
            slots = match.groupdict()
            start = match.end("prep") if slots.get("prep") else 0
            end = match.start("noun") if slots.get("noun") else len(text)
            said = match[0][start:end].split() if start else match[0][:end].capitalize().split()
            return asks, [*[PREP] * bool(start), *said, *[NOUN] * ("noun" in slots)]
    return None


def _sample(parse: Any, frame: Frame) -> _Sample | None:
    """The question with a slot for each role, if it opens with a question word and passes."""
    verb = parse[frame.predicate]
    first = next(t for t in parse if t == verb or t.pos_ == "AUX" or (t.lemma_ == "do" and t.i))
    if not (opened := _opening(parse[: first.i].text)):
        return None
    asks, opening = opened
    roles = {i: one.role for one in frame.arguments for i in range(one.start, one.end)}
    answer = next((roles[i].removeprefix("R-") for i in range(first.i) if i in roles), "")
    body = _body(first, verb, roles)
    if asks == "thing" and verb.lemma_ == "do" and body[0] == AUX:
        asks, answer, body = "action", "V", [DO if slot == VERB else slot for slot in body]
    elif asks == "thing" and verb.lemma_ == "happen" and body[0] == VERB:
        asks, answer, body = "event", "V", [HAPPENS, *body[1:]]
    if not _passes(asks, opening, body, answer):
        return None
    return _Sample(parse.text, " ".join([*opening, *body]) + "?", asks)


def _body(first: Any, verb: Any, roles: dict[int, str]) -> list[str]:
    """The slots from the first verb on. A word with no role belongs to the role before it."""
    body: list[str] = []
    for token in verb.doc[first.i : -1]:
        slot = _slot(token, first, verb, roles)
        joins = body and body[-1].startswith("<ARG") and not slot.startswith("<")
        if slot and not joins and not token.is_punct and [slot] != body[-1:]:
            body.append(slot)
    if VERB in body[1:]:
        return [AUX, *body[1:]]
    return [BE, *body[1:]] if verb.lemma_ == "be" and body[1:2] == ["<ARG1>"] else body


def _slot(token: Any, first: Any, verb: Any, roles: dict[int, str]) -> str:
    role = roles.get(token.i, "")
    attached = token.head == verb and token.dep_ in ("aux", "auxpass", "prt")
    if role == "ARGM-NEG" and token.i == first.i + 1:
        return ""
    if token in (first, verb) or role in _IN_VERB or (attached and not role):
        return VERB
    alone = not role or role not in (roles.get(token.i - 1), roles.get(token.i + 1))
    if alone and token.tag_ in ("IN", "TO") and token.i == len(token.doc) - 2:
        return PREP
    return f"<{role}>" if role else str(token.lower_)


def _passes(asks: Asks, opening: list[str], body: list[str], answer: str) -> bool:
    """The paper's other three criteria, and that the template can be filled and answered."""
    words = [*opening, *body]
    slots = [word for word in words if word.startswith("<")]
    own = [word for word in body if word not in slots]
    # The answer is taken from the sentence too, so it counts as a slot.
    enough = len(slots) + 1 + (HAPPENS in own) >= LEAST_SLOTS
    mostly_slots = 2 * (len(slots) + 1) >= len(words) + (HAPPENS not in own)
    standing_in = {"action": [DO], "event": [HAPPENS]}.get(asks, [])
    general = own == standing_in and not any(slot.startswith(("<C-", "<R-")) for slot in slots)
    if body[0] in (AUX, BE):
        shaped = body[1].strip("<>") in CORE and (body[0] == BE or body[2] in (VERB, DO))
    else:
        shaped = (
            asks in ("thing", "person", "which", "kind", "count", "event") and PREP not in words
        )
    distinct = len(set(slots)) == len(slots) and f"<{answer}>" not in set(slots) - {VERB}
    return enough and mostly_slots and distinct and general and shaped
