"""How morphs change at their edges, and how likely each change is among its neighbours."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from wordkin.reading.inventory import Option

# The chances, before anything is learned, that an edge's letter is lost, or is another letter.
LOSS, SWAP = 0.1, 0.003
LISTED = 0.3  # and that a listed form is used whose first letter is not the headword's
GUESS_WEIGHT = 5.0  # what these count for, in morphs
# Lasting doubts, without which a few morphemes would come to explain every morph.
OTHER_FRONT, OTHER_END, CHANGED_AT_WORD_END, ASSIMILATED = 0.05, 0.2, 0.01, 0.05


class Change(NamedTuple):
    old: str
    new: str  # perhaps the same
    guess: float


# A change beside a letter of the neighbouring morph, which is "" at the edge of the word.
Event: TypeAlias = tuple[Change, str]


class Changes:
    """The chances of the changes at one edge, from how often they were seen."""

    def __init__(self, sightings: Iterable[tuple[Event, float]] = ()) -> None:
        self._counts: dict[tuple[str, ...], float] = {}
        for ((old, new, _), neighbour), count in sightings:
            for key in (old, neighbour), (old, neighbour, new):
                self._counts[key] = self._counts.get(key, 0) + count

    def chance(self, event: Event) -> float:
        (old, new, guess), neighbour = event
        seen = self._counts.get((old, neighbour, new), 0) + GUESS_WEIGHT * guess
        return seen / (self._counts.get((old, neighbour), 0) + GUESS_WEIGHT)


def front_change(option: Option, forms: list[str]) -> Change:
    """From the headword's first letter, so that its listed forms teach how others change."""
    old = forms[0][0]
    guess = SWAP if option.front != option.form[0] else 1 if option.front == old else LISTED
    return Change(old, option.front, guess)


def end_change(option: Option) -> Change:
    old = option.form[-1]
    guess = 1 if option.end == old else SWAP ** len(option.end) if option.end else LOSS
    return Change(old, option.end, guess)


def plausibility(option: Option, forms: list[str]) -> tuple[float, float]:
    """What no text changes: the form's share among those that start alike, and the doubts.

    Inside a word, and at its end.
    """
    if option.is_assimilated:
        odds = ASSIMILATED
    else:
        odds = 1 / sum(form[0] == option.form[0] for form in forms)
    if option.front != option.form[0]:
        odds *= OTHER_FRONT
    if option.end == option.form[-1]:
        return odds, odds
    odds *= OTHER_END if option.end else 1
    return odds, odds * CHANGED_AT_WORD_END
