"""What the translator answers. These types are also the JSON format."""

from typing import Literal

from msgspec import Struct

from wordkin.translation.memory import Match

DRAFT_NOTICE = "Machine draft: a speaker must check it before anyone relies on it."


class TranslatedLine(Struct, frozen=True, gc=False):
    source: str
    translation: str
    origin: Literal["memory", "machine"]  # memory only if people translated all of it
    confidence: float  # 1 from memory; for a draft, how much of it is likely to be right
    warnings: tuple[str, ...] = ()  # a number or name that was lost, and the like
    matches: tuple[Match, ...] = ()  # similar sentences that people have translated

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
    """A page number or a row of stars is the same in every language."""
    return any(map(str.isalpha, text))
