"""A template, and the form in which it is stored."""

from __future__ import annotations

import base64
import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from worker.models.runtime import Array
from worker.write.clauses.gaps import Asks

#: The first auxiliary, "be" as the only verb, and the rest of the verb group.
AUX, BE, VERB = "<AUX>", "<BE>", "<V>"
#: The answer's noun ("which <NOUN>") and its preposition ("consist <PREP>").
NOUN, PREP = "<NOUN>", "<PREP>"
#: These stand for a verb that is the answer, and take its tense.
DO, HAPPENS = "do", "happens"


@dataclass(frozen=True)
class Template:
    #: "Why <AUX> <ARG0> <V> <ARG1>?"
    pattern: str
    example: str
    asks: Asks
    #: How many of the samples had it.
    count: int
    #: The centre of its cluster, as `pack` gives it.
    centre: str

    @cached_property
    def words(self) -> list[str]:
        return self.pattern.removesuffix("?").split()

    @cached_property
    def roles(self) -> list[str]:
        return re.findall(r"<(ARG[\w-]+)>", self.pattern)

    @property
    def fronted(self) -> bool:
        """Whether its question word is its subject."""
        return AUX not in self.words and BE not in self.words

    @cached_property
    def vector(self) -> Array:
        vector = np.frombuffer(base64.b64decode(self.centre), np.int8).astype(np.float32)
        return vector / np.linalg.norm(vector)


def pack(vector: Array) -> str:
    """A vector's direction, as text of one byte a dimension."""
    scaled = np.round(127 * vector / np.abs(vector).max())
    return base64.b64encode(scaled.astype(np.int8).tobytes()).decode()
