"""What the translator answers. These types are also the JSON format."""

import re
from statistics import fmean
from typing import Literal

from msgspec import Struct
from rapidfuzz import fuzz

from wordkin.translation.memory import Match

ADDRESS = re.compile(r"(?<!\S)(?:https?://|www\.|[^\s@]+@[\w-]+\.\w)\S*")  # web or mail
DRAFT_NOTICE = "Machine draft: a speaker must check it before anyone relies on it."


class TranslatedLine(Struct, frozen=True, gc=False):
    source: str
    translation: str
    origin: Literal["memory", "machine"]  # memory only if people translated all of it
    confidence: float  # 1 where people agree; for a draft, how much of it is likely to be right
    warnings: tuple[str, ...] = ()  # a number or name that was lost, and the like
    matches: tuple[Match, ...] = ()  # similar sentences that people have translated

    @classmethod
    def remembered(cls, source: str, candidates: list[str], draft: str = "") -> "TranslatedLine":
        """Where people's translations differ, one may be misaligned, so a draft helps to choose."""
        chosen = max(candidates, key=lambda text: fuzz.ratio(text.lower(), draft.lower()))
        agreement = fmean(fuzz.ratio(chosen, other) for other in candidates) / 100
        doubt = "The memory has several different translations of this. Check it."
        warnings = (doubt,) if len(candidates) > 1 else ()
        return cls(source, " ".join(chosen.split()), "memory", round(agreement, 2), warnings)

    @property
    def is_draft(self) -> bool:
        return (
            self.origin == "machine" and bool(self.translation) and needs_translating(self.source)
        )


class Check(Struct, frozen=True):
    """One point of a learning curve, measured on held-out sentences."""

    minutes: float
    epochs: float
    loss: float
    accuracy: float  # how often its guess at the next piece is right


def needs_translating(text: str) -> bool:
    """A page number, an address or a row of stars is the same in every language."""
    return any(map(str.isalpha, ADDRESS.sub("", text)))
