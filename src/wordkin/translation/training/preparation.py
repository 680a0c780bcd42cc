"""From sentences to a network that is ready to learn them, for each system."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import torch

from wordkin.corpus.pairs import Pair
from wordkin.formats.languages import language_key
from wordkin.segmentation import Segmentation
from wordkin.translation.carrying import learn_digit_letters
from wordkin.translation.material import Material, sample
from wordkin.translation.options import Options
from wordkin.translation.restrictions import Learned
from wordkin.translation.subwords import SEGMENTER_FOLDER, Splitting
from wordkin.translation.training.alignment import Aligner
from wordkin.translation.training.batches import Corpus
from wordkin.translation.training.learner import Learner
from wordkin.translation.training.loop import Lesson
from wordkin.translation.training.plan import Plan
from wordkin.translation.training.renderings import learn_renderings
from wordkin.translation.training.transformer import Transformer
from wordkin.translation.training.vocabulary import (
    END,
    Numbering,
    Vocabulary,
    learn_papers_subwords,
    learn_subwords,
)
from wordkin.translation.translator import Manifest, Side
from wordkin.translation.writing import Writing, learn_writing

MASKED_UNTIL = 0.15  # the share of the mlm system's time that goes to the masked language model
_LEARNING = "Learning to translate"
_SAMPLE = 100_000  # pairs, which are enough to learn a language's habits from
_SUBWORD_SAMPLE = 30_000


class Prepared(NamedTuple):
    network: Learner
    lessons: list[Lesson]
    dev: Corpus
    manifest: Manifest


class Preparation:
    """Writes all of a model's files but the network and the manifest into `folder`."""

    def __init__(
        self, material: Material, options: Options, plan: Plan, folder: Path, device: torch.device
    ) -> None:
        self._material, self._options, self._plan = material, options, plan
        self._folder, self._device = folder, device
        self._sample = sample(material.train, _SAMPLE)
        self._writings = [self._writing(0), self._writing(1)]
        self._train = self._as_seen(material.train)
        own_texts = [pair[material.own_side] for pair in material.train]
        Learned.of(self._train[0], own_texts, material.spelling).save(folder)

    def prepare(self, segmentation: Segmentation | None) -> Prepared:
        if self._options.pretrained:
            return self._fine_tuning()
        splittings = self._subwords(segmentation)
        bert, source_vocabulary = None, Vocabulary()
        if self._options.bert:
            from wordkin.translation.training.bert import BertEncoder

            bert = BertEncoder(self._options.bert, self._folder)
            splittings[0], source_vocabulary = bert.splitting, Vocabulary(bert.pieces)
        source = Numbering(splittings[0], self._folder, source_vocabulary)
        target = Numbering(splittings[1], self._folder, Vocabulary(), [END])
        train, dev = self._numbered(source, target)
        plain = source([self._writings[0].as_input(text) for text in self._material.text])
        is_guided = self._options.preset == "default" and not bert
        sizes = len(source.vocabulary), len(target.vocabulary)
        aligner = Aligner(train, sizes, self._device) if is_guided else None
        if aligner:
            train = train.favouring(aligner.closeness(train), self._plan.doubted)
        source.add_unseen_pieces()
        pieces = source.vocabulary.pieces, target.vocabulary.pieces
        network = Transformer(self._plan, pieces, train, aligner, bert)

        lessons = [Lesson(_LEARNING, train, network.learn)]
        if self._options.system == "mlm" and not bert:
            text = train.source.followed_by(plain)
            name = "Learning the source language"
            lessons.insert(0, Lesson(name, Corpus(text, text), network.learn_masked, MASKED_UNTIL))
        return Prepared(network, lessons, dev, self._manifest(splittings, train))

    def _fine_tuning(self) -> Prepared:
        from wordkin.translation.training.pretrained import FineTuned

        network = FineTuned(self._options.pretrained)
        letters = {letter for side in self._train for text in side for letter in text} - {" "}
        splittings = network.splittings(self._material.direction, letters, self._folder)
        train, dev = self._numbered(
            Numbering(splittings[0], self._folder, network.vocabulary),
            Numbering(splittings[1], self._folder, network.vocabulary, [network.end]),
        )
        network.fit_vocabulary()
        lessons = [Lesson(_LEARNING, train, network.learn)]
        return Prepared(network, lessons, dev, self._manifest(splittings, train))

    def _writing(self, side: int) -> Writing:
        return learn_writing(
            [pair[side] for pair in self._sample],
            self._material.alphabets[side],
            is_english=language_key(self._material.direction[side]) == "en",
            keeps_case=bool(self._options.pretrained or (self._options.bert and side == 0)),
        )

    def _as_seen(self, pairs: Sequence[Pair]) -> tuple[list[str], list[str]]:
        source, target = self._writings
        return [source.as_input(p.source) for p in pairs], [
            target.as_output(p.target) for p in pairs
        ]

    def _subwords(self, segmentation: Segmentation | None) -> list[Splitting]:
        segmenters = ["", ""]
        if segmentation:
            segmenters[self._material.own_side] = segmentation.card().method
            (self._folder / SEGMENTER_FOLDER).mkdir()
            segmentation.segmenter().save(self._folder / SEGMENTER_FOLDER)
        sizes, whole = self._plan.vocabularies, self._options.system == "morph"
        if self._options.preset == "paper":
            languages = list(map(language_key, self._material.direction))
            return learn_papers_subwords(
                self._train, max(sizes), self._folder, segmenters, whole, languages
            )
        sides = [sample(texts, _SUBWORD_SAMPLE) for texts in self._train]
        return learn_subwords(sides, sizes, self._folder, segmenters, whole)

    def _numbered(self, source: Numbering, target: Numbering) -> list[Corpus]:
        texts = self._train, self._as_seen(self._material.dev)
        return [Corpus(source(sources), target(targets)) for sources, targets in texts]

    def _manifest(self, splittings: list[Splitting], train: Corpus) -> Manifest:
        source, target = map(Side, self._writings, splittings)
        roman = [
            [each.to_roman(pair[side]) for pair in self._sample]
            for side, each in enumerate(self._writings)
        ]
        source_letters, target_letters = (sum(map(len, side)) for side in self._train)
        return Manifest(
            self._material.direction,
            source,
            target,
            learn_renderings(*roman),
            learn_digit_letters(roman[0] + roman[1]),
            piece_ratio=len(train.target.numbers) / len(train.source.numbers),
            letter_ratio=target_letters / source_letters,
            piece_letters=target_letters / len(train.target.numbers),
        )
