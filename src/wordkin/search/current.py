"""Keeping a searcher at hand that follows the project through imports and changed settings."""

import logging
from collections.abc import Callable, Collection, Sequence
from functools import cache, lru_cache, partial
from itertools import count

from wordkin.encoders.sentence import SentenceEncoder
from wordkin.folder import Folder
from wordkin.kept import Kept, stamp_of
from wordkin.lexicon.store import Entries, Store, Version
from wordkin.progress import silent
from wordkin.search.index import Index
from wordkin.search.indexer import Indexer
from wordkin.search.searcher import Searcher

log = logging.getLogger(__name__)

FEW_SEARCHES = 20  # after which it pays to hold every entry in memory


class CurrentSearcher:
    """`edits` gives the entries that differ from the stored ones; `segment`, a word's morphs."""

    def __init__(
        self,
        folder: Folder,
        store: Store,
        edits: Callable[[Callable[[], Entries]], Entries],
        segment: Callable[[str], Sequence[str]],
    ) -> None:
        self._folder = folder
        self._store = store
        self._edits = edits
        self._segment = segment
        self._encoder = lru_cache(maxsize=1)(SentenceEncoder)
        self._kept = Kept(self._load, folder.stamp)
        self._last: tuple[Searcher, Entries] | None = None
        self._index_stamp: object = None

    def get(self) -> Searcher:
        """The same object, for as long as the entries and the index stay the same."""
        return self._kept.get()

    def _load(self) -> Searcher:
        indexer = Indexer(self._folder.index, self._folder.settings())
        version = self._store.require_current()
        # Most changes to the database are decisions and translations, which leave the index good.
        stamp = stamp_of(self._folder.index)
        index = self._last[0].index if self._last and stamp == self._index_stamp else None
        if not index or index.recipe != indexer.recipe(version):
            index = indexer.saved(version)
        if not index:
            version, index = self._rebuild(indexer)
        everything, searches = cache(partial(self._store.entries, version)), count()
        edited = self._edits(everything)
        if self._last and self._last[0].index is index and self._last[1] == edited:
            return self._last[0]

        def fetch(ids: Collection[int]) -> Entries:
            is_early = next(searches) < FEW_SEARCHES
            stored = self._store.some_entries(version, ids) if is_early else everything()
            return {key: edited.get(key, stored[key]) for key in ids if key in stored}

        self._last = Searcher(index, fetch, self._segment, self._encoder), edited
        self._index_stamp = stamp
        return self._last[0]

    def _rebuild(self, indexer: Indexer) -> tuple[Version, Index]:
        with self._folder.locked():
            # An import that held the lock may have left a new version, and its index.
            version = self._store.require_current()
            if index := indexer.saved(version):
                return version, index
            log.warning("Bringing the search index up to date. This can take some minutes.")
            index, _ = indexer.build(version, self._store.entries(version), silent)
            with indexer.saving(index):
                return version, index
