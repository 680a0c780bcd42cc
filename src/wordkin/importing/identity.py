"""Telling which entry of a new file is which stored entry, when most files have no ids."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import product
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import Indel

from wordkin.lexicon.entries import Entry
from wordkin.lexicon.store import Entries
from wordkin.orthography.characters import nfc

# How alike a headword and a definition must each remain when both were corrected at once.
STILL_ALIKE = 0.7
# Comparing every pair is quadratic, so past this many pairs it is not tried.
MOST_PAIRS = 250_000


class _Traits(NamedTuple):
    source_id: str
    headword: str
    classes: frozenset[str]
    meaning: str

    @classmethod
    def of(cls, entry: Entry) -> "_Traits":
        meaning = "\n".join(sorted(sense.definition for sense in entry.senses if sense.definition))
        return cls(
            entry.source_id,
            nfc(entry.headword),
            frozenset(sense.word_class for sense in entry.senses),
            nfc(meaning),
        )


# From the surest evidence to the weakest. An id alone comes late: some are only row numbers.
_EVIDENCE: list[Callable[[_Traits], Hashable]] = [
    lambda entry: entry,
    lambda entry: (entry.headword, entry.meaning, entry.classes),
    lambda entry: entry.source_id and (entry.source_id, entry.headword),
    lambda entry: (entry.headword, entry.meaning),
    lambda entry: (entry.headword, entry.classes),
    lambda entry: entry.source_id,
    lambda entry: entry.meaning,
]


def recognise(entries: Sequence[Entry], stored: Entries) -> dict[int, int]:
    """The stored id of each entry that has one, by its position in `entries`."""
    new = {position: _Traits.of(entry) for position, entry in enumerate(entries)}
    old = {entry_id: _Traits.of(entry) for entry_id, entry in stored.items()}
    ids = {}

    def settle(pairs: Iterable[tuple[int, int]]) -> None:
        for position, entry_id in pairs:
            if position in new and entry_id in old:
                ids[position] = entry_id
                del new[position], old[entry_id]

    def likeliest_first(pairs: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
        return sorted(pairs, key=lambda pair: -sum(_likeness(new[pair[0]], old[pair[1]])))

    for evidence in _EVIDENCE:
        old_groups = _grouped(old, evidence)
        for key, positions in _grouped(new, evidence).items():
            candidates = old_groups.get(key, [])
            if 1 < len(positions) * len(candidates) <= MOST_PAIRS:
                settle(likeliest_first(product(positions, candidates)))
            else:
                settle(zip(positions, candidates, strict=False))
    if len(new) * len(old) <= MOST_PAIRS:
        settle(likeliest_first(_alike(new, old)))
    return ids


def _grouped(
    entries: dict[int, _Traits], evidence: Callable[[_Traits], Hashable]
) -> dict[Hashable, list[int]]:
    groups = defaultdict(list)
    for number, entry in entries.items():
        if key := evidence(entry):
            groups[key].append(number)
    return groups


def _alike(new: dict[int, _Traits], old: dict[int, _Traits]) -> list[tuple[int, int]]:
    headwords = {entry_id: entry.headword for entry_id, entry in old.items()}
    return [
        (position, entry_id)
        for position, entry in new.items()
        for _, _, entry_id in process.extract_iter(
            entry.headword, headwords, scorer=Indel.normalized_similarity, score_cutoff=STILL_ALIKE
        )
        if _likeness(entry, old[entry_id])[1] >= STILL_ALIKE
    ]


def _likeness(one: _Traits, other: _Traits) -> tuple[float, float]:
    """Of the headwords, and of the meanings."""
    return (
        Indel.normalized_similarity(one.headword, other.headword),
        Indel.normalized_similarity(one.meaning, other.meaning),
    )
