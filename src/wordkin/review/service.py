"""A project's suggestions, as the command line and the Python API use them."""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Literal, TypeAlias

from msgspec import Struct

from wordkin.corpus.segmented import Morphs
from wordkin.errors import WordkinError
from wordkin.lexicon.entries import About, Place
from wordkin.lexicon.store import Entries
from wordkin.review.decisions import (
    Anchor,
    Kind,
    Status,
    Suggestion,
    located,
    with_accepted,
)
from wordkin.review.questions import Question, Standing, questions, standing, typed_value
from wordkin.review.store import SuggestionStore

log = logging.getLogger(__name__)

Decision: TypeAlias = Literal["accept", "correct", "reject", "undo"]


class Listed(Struct, frozen=True):
    """A suggestion beside its sense, as the dictionary's file now has it."""

    id: int
    headword: str
    definition: str
    kind: Kind
    now: tuple[str, ...]
    suggestion: str
    confidence: float
    status: Status
    origin: str = "machine"


class Decided(Struct, frozen=True):
    accepted: int
    rejected: int


class Review:
    """`filed` gives every entry as it was imported, with no suggestion applied."""

    def __init__(
        self, store: SuggestionStore, filed: Callable[[], Entries], about: Callable[[], About]
    ) -> None:
        self._store = store
        self._filed = filed
        self._about = about

    def suggestions(self, status: str = Status.PENDING) -> list[Listed]:
        """The classes and topics that still apply to a public sense."""
        labels = [s for s in self._store.select(Status(status)) if s.kind is not Kind.MORPHS]
        return list(map(_listed, standing(labels, self._filed())))

    def questions(self, kind: str) -> list[Question]:
        """One for each sense or word that has suggestions waiting, and none accepted."""
        return questions(self._standing(Kind(kind), Status.PENDING, Status.ACCEPTED))

    def latest(self, kind: str) -> Listed | None:
        """The last decision of this kind. Of a correction, it is the value that was accepted."""
        decided = self._standing(Kind(kind), Status.ACCEPTED, Status.REJECTED)
        last = max(decided, key=lambda each: each.suggestion.decided, default=None)
        return _listed(last) if last else None

    def edits(self, filed: Callable[[], Entries]) -> Entries:
        """The entries that accepted suggestions change. `filed` is not asked if there are none."""
        accepted = self._store.select(Status.ACCEPTED)
        return with_accepted(filed(), accepted) if accepted else {}

    def accept(self, *ids: int) -> Decided:
        return self._decide(dict.fromkeys(ids, Status.ACCEPTED))

    def reject(self, *ids: int) -> Decided:
        """Turn suggestions down, or take back their acceptance. They are not made again."""
        return self._decide(dict.fromkeys(ids, Status.REJECTED))

    def correct(self, suggestion_id: int, value: str) -> None:
        """Put a person's own class, topic or morphs in place of a suggestion."""
        wrong = self._known([suggestion_id])[suggestion_id]
        self._store.correct(wrong, typed_value(value, wrong))

    def undo(self, suggestion_id: int) -> None:
        """Take back the decision on a suggestion, so that it waits again."""
        self._known([suggestion_id])
        self._store.reopen(suggestion_id)

    def answer(self, suggestion_id: int, decision: Decision, value: str = "") -> None:
        """Any of those four, by name."""
        match decision:
            case "accept":
                self.accept(suggestion_id)
            case "correct":
                self.correct(suggestion_id, value)
            case "reject":
                self.reject(suggestion_id)
            case "undo":
                self.undo(suggestion_id)

    def write_sheet(self, file: str | Path) -> int:
        """Write the pending suggestions for a person to decide on. Gives their number."""
        from wordkin.formats.review_sheet import Line, write_review_sheet

        if not (pending := self.suggestions()):
            log.warning(
                "No suggestion is waiting. Make some with `wordkin classes suggest` or "
                "`wordkin topics suggest`."
            )
        lines = [
            Line(s.id, s.headword, s.definition, s.kind, s.now, s.suggestion, s.confidence)
            for s in pending
        ]
        write_review_sheet(lines, self._about().terms, Path(file))
        return len(pending)

    def read_sheet(self, file: str | Path, encoding: str = "") -> Decided:
        """Take the decisions in a sheet: all of them, or none if one is unclear."""
        from wordkin.formats.review_sheet import read_review_sheet

        answers = read_review_sheet(Path(file), encoding)
        stored = {each.id: each for each in self._store.select()}
        now = {each.id: (each.headword, each.definition) for each in self.suggestions()}
        for answer in answers:
            each = stored.get(answer.id)
            if not each or not answer.is_about(
                each.value, [each.anchor.wording, now.get(each.id, ("", ""))]
            ):
                raise WordkinError(
                    f"{file}, {answer.place}: this project made no suggestion {answer.id} of "
                    f"{answer.suggestion!r} for that word. Check that the sheet is this project's, "
                    "and change only its decision column. A label of your own goes in the "
                    "dictionary's file."
                )
        return self._decide(
            {each.id: Status.ACCEPTED if each.accepted else Status.REJECTED for each in answers}
        )

    def propose(self, kind: Kind, made: Sequence[tuple[Place, str, float]]) -> list[int]:
        """Store values, with their confidences, in place of this kind's pending ones."""
        entries = self._filed()
        return self._store.replace_pending(
            kind,
            max(entries),
            (
                (Anchor.at(place, entries[place.entry_id], kind), value, confidence)
                for place, value, confidence in made
            ),
        )

    def propose_morphs(self, made: Iterable[tuple[Morphs, float]]) -> list[int]:
        """Store words' morphs, with their confidences, in place of the pending ones."""
        cuts = ((Anchor.of_word("".join(each)), " ".join(each), sure) for each, sure in made)
        return self._store.replace_pending(Kind.MORPHS, 0, cuts)

    def morphs(self, status: Status = Status.ACCEPTED) -> list[Morphs]:
        """The cuts that a person has accepted or corrected, or else rejected."""
        return [tuple(each.value.split()) for each in self._store.select(status, Kind.MORPHS)]

    def decided(self, kind: Kind, status: Status) -> dict[Place, set[str]]:
        """The values that a person has accepted, or rejected, for each sense."""
        values = defaultdict(set)
        if of_kind := self._store.select(status, kind):
            for each, place in located(of_kind, self._filed()):
                values[place].add(each.value)
        return dict(values)

    def _decide(self, statuses: dict[int, Status]) -> Decided:
        stored = self._known(list(statuses))
        if labels := [each for each in stored.values() if each.kind is not Kind.MORPHS]:
            _warn_of_overtaken(labels, self._filed())
        self._store.decide(
            (key, status) for key, status in statuses.items() if stored[key].status is not status
        )
        accepted = list(statuses.values()).count(Status.ACCEPTED)
        return Decided(accepted, len(statuses) - accepted)

    def _known(self, ids: list[int]) -> dict[int, Suggestion]:
        stored = self._store.by_id(ids)
        if unknown := set(ids) - stored.keys():
            raise WordkinError(
                f"There is no suggestion {min(unknown)}. `wordkin review list` shows their ids."
            )
        return stored

    def _standing(self, kind: Kind, *statuses: Status) -> list[Standing]:
        stored = [each for status in statuses for each in self._store.select(status, kind)]
        if kind is Kind.MORPHS:
            return [Standing(each, each.anchor.headword) for each in stored]
        return list(standing(stored, self._filed())) if stored else []


def _listed(found: Standing) -> Listed:
    each = found.suggestion
    confidence, origin = (each.confidence, "machine") if each.is_machines else (1.0, "person")
    about_sense = found.headword, found.definition, each.kind, each.anchor.labels
    return Listed(each.id, *about_sense, each.value, confidence, each.status, origin)


def _warn_of_overtaken(suggestions: list[Suggestion], entries: Entries) -> None:
    standing = {each.id for each, _ in located(suggestions, entries)}
    if overtaken := [each.id for each in suggestions if each.id not in standing]:
        log.warning(
            "Decisions with no effect, since the dictionary's file has changed that label or "
            "dropped the sense: %s, such as suggestion %s.",
            len(overtaken),
            overtaken[0],
        )
