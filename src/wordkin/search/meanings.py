"""What the index knows of each sense's meaning."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from msgspec import Struct

from wordkin.arrays import Mask, Ragged, Rows, best_rows
from wordkin.encoders.sentence import SentenceEncoder, Views
from wordkin.encoders.vectors import Vectors, normalised
from wordkin.encoders.wording import meaning_text, topic_name, views
from wordkin.lexicon.entries import Sense
from wordkin.models.wordnet import WordNet
from wordkin.progress import Progress
from wordkin.search.glosses import Thesaurus
from wordkin.search.keywords import KeywordIndex, SenseTexts
from wordkin.search.terms import KEYWORD, Terms
from wordkin.search.vector_table import VectorTable

MOST_EXAMPLE_WORDS = 30  # for each sense, which bounds the work of a query
RARER_GLOSS_WEIGHT = 0.6  # of a WordNet gloss, against the one above it in WordNet's list
BLOCK = 2000  # senses at a time, which bounds the memory


class MeaningIndex(Struct, dict=True):
    """The senses that have a definition. Arrays run over them, and point into `vectors`."""

    vectors: VectorTable
    wording_count: int  # the vectors of definitions and glosses come first, and are this many
    wordings: Ragged  # a sense's definition, then its glosses
    wording_ranks: Rows  # 0 for a definition, and for a word's commonest meaning
    topics: Rows  # -1 for none
    words: Ragged
    example_words: Ragged  # of their translations; with none, the definition's
    has_example: Mask
    vocabulary: dict[str, int]  # the definitions' words, commonest first
    word_centre: Vectors  # what all single words have in common
    keywords: KeywordIndex

    @cached_property
    def definition_rows(self) -> Rows:
        return self.wordings.values[self.wordings.starts]

    def sense_vectors(self, senses: Rows | Mask) -> Vectors:
        return self.vectors[self.definition_rows[senses]]

    def glossed_vectors(self, senses: Rows) -> Vectors:
        """With WordNet's glosses mixed in, which say what kind of thing a bare name names."""
        ranks = Ragged(self.wording_ranks, self.wordings.bounds)
        vectors = np.empty((len(senses), self.vectors.levels.shape[1]), np.float32)
        for start in range(0, len(senses), BLOCK):
            block = slice(start, start + BLOCK)
            wordings = self.wordings.take(senses[block])
            weights = RARER_GLOSS_WEIGHT ** ranks.take(senses[block]).values.astype(np.float32)
            sums = np.add.reduceat(
                self.vectors[wordings.values] * weights[:, None], wordings.starts
            )
            vectors[block] = normalised(sums)
        return vectors

    def nearest(self, vector: Vectors, visible: Mask, count: int) -> Rows:
        cosines = self.vectors.cosines(vector, self.wording_count)[self.definition_rows]
        return best_rows(np.where(visible, cosines, -np.inf), count)


def index_meanings(
    senses: Sequence[Sense],
    terms: Terms,
    wordnet: WordNet | None,
    encoder: SentenceEncoder,
    earlier: VectorTable | None,
    progress: Progress,
) -> MeaningIndex:
    rows: dict[Views, int] = {}

    def row(*wordings: str) -> int:
        return rows.setdefault(wordings, len(rows))

    thesaurus = Thesaurus(wordnet)
    texts = [_texts(sense, thesaurus, terms) for sense in senses]
    wordings = [
        [row(*views(each.definition)), *(row(gloss.text) for gloss in each.glosses)]
        for each in texts
    ]
    ranks = [rank for each in texts for rank in (0, *(gloss.rank for gloss in each.glosses))]
    wording_count = len(rows)
    topics = [
        row(", ".join(map(topic_name, sense.topics))) if sense.topics else -1 for sense in senses
    ]
    words = [terms.defining_words(each.definition) for each in texts]
    counts = Counter(word for each in words for word in each)
    vocabulary = {word: row(word) for word, _ in counts.most_common()}
    example_words = [
        list(map(row, list(dict.fromkeys(terms.words(each.examples)))[:MOST_EXAMPLE_WORDS] or own))
        for each, own in zip(texts, words, strict=True)
    ]
    vectors = VectorTable.of(list(rows), encoder, earlier, progress)
    word_vectors = vectors[np.array(list(vocabulary.values()), np.int32)]
    return MeaningIndex(
        vectors,
        wording_count,
        Ragged.of(wordings),
        np.array(ranks, np.int32),
        np.array(topics, np.int32),
        Ragged.of([[vocabulary[word] for word in each] for each in words]),
        Ragged.of(example_words),
        np.array([bool(KEYWORD.search(each.examples)) for each in texts], bool),
        vocabulary,
        # The added count keeps the centre of a tiny vocabulary from swallowing its few words.
        word_vectors.sum(axis=0, dtype=np.float32) / (len(word_vectors) + 20),
        KeywordIndex.of(texts, terms),
    )


def _texts(sense: Sense, thesaurus: Thesaurus, terms: Terms) -> SenseTexts:
    definition = meaning_text(sense)
    glosses, same = thesaurus.describe(definition, sense.word_class)
    return SenseTexts(
        definition,
        " ".join(example.translation for example in sense.examples),
        glosses,
        [other for word in terms.words(definition) for other in thesaurus.synonyms(word)],
        same,
    )
