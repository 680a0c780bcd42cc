"""One box for both languages: matches by word and by meaning, in one order."""

from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wordkin.arrays import Mask, Rows, Scores
from wordkin.encoders.sentence import SentenceEncoder
from wordkin.encoders.vectors import normalised
from wordkin.errors import WordkinError
from wordkin.lexicon.entries import Entry, Sense
from wordkin.lexicon.store import Entries
from wordkin.search.index import Index
from wordkin.search.queries import QueryReader
from wordkin.search.ranking import Ranking
from wordkin.search.results import Hit, Match, Results
from wordkin.search.words import WordMatch

LONGEST_QUERY = 1000
PUNCTUATION = ' .,;!?"“”()'
MOST_WORDS = 4  # a longer query is not looked up word by word
# Scores by meaning lie below those of the word itself.
BEST_MEANING_SCORE = 0.9
CLOSE_SCORE = BEST_MEANING_SCORE / 2
GUESS_SHARE = 0.7  # of its score, for a meaning that had to be guessed from the query


class _Found(NamedTuple):
    entry: int
    match: Match
    score: float
    good: bool
    sense: int | None = None


class _View(NamedTuple):
    """What may be seen. Everything else is left out before ranking."""

    entries: Mask
    senses: Mask
    is_public: bool
    readable: Mask  # the senses whose words are known, which a filter does not narrow


class Searcher:
    """`fetch` gives entries by id; `segment` gives a word's morphs, or none."""

    def __init__(
        self,
        index: Index,
        fetch: Callable[[Collection[int]], Entries],
        segment: Callable[[str], Sequence[str]],
        load_encoder: Callable[[str], SentenceEncoder],
    ) -> None:
        self.index = index
        self._fetch = fetch
        self._segment = segment
        self._load_encoder = load_encoder
        self._public = _View(index.public_entries, index.public_senses, True, index.public_senses)
        every_sense = np.ones_like(index.public_senses)
        self._all = _View(np.ones_like(index.public_entries), every_sense, False, every_sense)

    @cached_property
    def encoder(self) -> SentenceEncoder:
        return self._load_encoder(self.index.recipe.encoder)

    @cached_property
    def _reader(self) -> QueryReader:
        return QueryReader(self.index, self.encoder)

    def search(
        self,
        query: str,
        limit: int,
        include_restricted: bool,
        among: Collection[tuple[int, int]] | None = None,
    ) -> Results:
        """`among` narrows it to some senses, each given as an entry's id and a sense's number."""
        if len(query) > LONGEST_QUERY:
            raise WordkinError(
                f"A query may have at most {LONGEST_QUERY:,} characters. Shorten it."
            )
        if limit < 1:
            raise WordkinError("The limit on hits must be 1 or more.")
        view = self._all if include_restricted else self._public
        view = view if among is None else self._narrowed(view, among)
        # A terminal in another encoding hands over halves of characters, which nothing can read.
        found = self._find(query.encode(errors="replace").decode().strip(), limit, view)
        close = any(each.good for each in found)
        return Results(query, close, self._hits(found, limit, view))

    def entry(self, entry_id: int, include_restricted: bool) -> Entry | None:
        entry = self._fetch([entry_id]).get(entry_id)
        return entry.public() if entry and not include_restricted else entry

    def related(self, entry_id: int, limit: int) -> list[Hit]:
        """The public entries nearest in meaning to a public one."""
        index, view = self.index, self._public
        own = index.entry_ids[index.sense_entries] == entry_id
        if not (own & view.senses).any():
            return []
        vector = normalised(index.meanings.sense_vectors(own & view.senses).sum(axis=0))
        senses = index.meanings.nearest(vector, view.senses & ~own, 3 * limit)
        cosines = index.meanings.sense_vectors(senses) @ vector
        found = self._best_senses(senses, cosines, np.zeros(len(senses), bool), limit)
        return self._hits([each for each in found if each.good], limit, view)

    def _narrowed(self, view: _View, senses: Collection[tuple[int, int]]) -> _View:
        index = self.index
        places = zip(
            index.entry_ids[index.sense_entries].tolist(), index.sense_numbers.tolist(), strict=True
        )
        return view._replace(
            entries=view.entries & np.isin(index.entry_ids, [entry_id for entry_id, _ in senses]),
            senses=view.senses & np.array([place in senses for place in places], bool),
        )

    def _find(self, query: str, limit: int, view: _View) -> list[_Found]:
        description = self._reader.description(query, view.readable)
        if description and description.certain:
            # A familiar English word that only resembles a headword most likely means itself.
            by_word = self._by_word(query, limit, view, near=" " not in query)
            return [*map(_doubted, by_word), *self._by_meaning(description.text, limit, view)]
        by_word = self._by_word(query, limit, view)
        is_word = any(each.good for each in by_word)
        if is_word:
            by_word = [each for each in by_word if each.good]
        if not description:
            return by_word if is_word else by_word + self._by_each_word(query, limit, view)
        return by_word + [
            each._replace(score=each.score * GUESS_SHARE)
            for each in self._by_meaning(description.text, limit, view)
            if each.match is Match.KEYWORD or not is_word
        ]

    def _by_word(self, word: str, limit: int, view: _View, near: bool = True) -> list[_Found]:
        words, orthography = self.index.words, self.index.orthography
        matches = words.starting_with(word, orthography, view.entries, limit)
        # A question mark can be a letter, so punctuation goes only if no headword has it.
        if not matches and (bare := word.strip(PUNCTUATION)) != word:
            return self._by_word(bare, limit, view, near)
        if near:
            matches += words.near(word, orthography, view.entries)
            if not _is_spelled_out(matches) and orthography.words(word) == [word]:
                matches += words.built_on(self._segment(word), orthography, view.entries)
        return [_Found(*match) for match in matches]

    def _by_each_word(self, query: str, limit: int, view: _View) -> list[_Found]:
        words = self.index.orthography.words(query)
        if not 1 < len(words) <= MOST_WORDS:
            return []
        found = (each for word in words for each in self._by_word(word, limit, view))
        return [each for each in found if each.good and each.match is not Match.PREFIX]

    def _by_meaning(self, text: str, limit: int, view: _View) -> list[_Found]:
        if not view.senses.any():
            return []
        ranking = Ranking(text, self.index.meanings, self.encoder, self.index.terms)
        return self._best_senses(*ranking.best(view.senses, 3 * limit), limit)

    def _best_senses(
        self, senses: Rows, scores: Scores, by_keyword: Mask, limit: int
    ) -> list[_Found]:
        """Of senses that are in order, the first of each entry."""
        entries = self.index.sense_entries[senses]
        firsts = np.sort(np.unique(entries, return_index=True)[1])[:limit]
        return [
            _Found(
                int(entries[at]),
                Match.KEYWORD if by_keyword[at] else Match.MEANING,
                score := BEST_MEANING_SCORE * float(scores[at]),
                score >= CLOSE_SCORE or bool(by_keyword[at]),
                int(self.index.sense_numbers[senses[at]]),
            )
            for at in firsts
        ]

    def _hits(self, found: list[_Found], limit: int, view: _View) -> list[Hit]:
        best: dict[int, _Found] = {}
        for each in sorted(found, key=lambda each: -each.score):
            if len(best) == limit:
                break
            best.setdefault(int(self.index.entry_ids[each.entry]), each)
        entries = self._fetch(best) if best else {}
        return [_hit(entry_id, entries[entry_id], each, view) for entry_id, each in best.items()]


def _is_spelled_out(matches: list[WordMatch]) -> bool:
    """Whether the best match is the whole word, give or take a slip, so that no stem is needed."""
    best = max(matches, key=lambda each: each.score, default=None)
    return bool(best and best.good and best.match in (Match.EXACT, Match.VARIANT, Match.SPELLING))


def _doubted(found: _Found) -> _Found:
    if found.match in (Match.EXACT, Match.VARIANT):
        return found
    return found._replace(score=found.score * CLOSE_SCORE, good=False)


def _hit(entry_id: int, whole: Entry, found: _Found, view: _View) -> Hit:
    entry = whole.public() if view.is_public else whole
    assert entry, "the mask lets only public entries through"
    number = found.sense or 0
    if view.is_public:
        number -= sum(sense.restricted for sense in whole.senses[:number])
    sense = entry.senses[number] if entry.senses else Sense()
    return Hit(entry_id, entry, sense, found.match, found.score)
