"""Fine-tuning a published translation model: NLLB, M2M-100 or OPUS-MT."""

import json
import re
import shutil
from collections.abc import Collection, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch
from ctranslate2.converters.transformers import BartLoader, M2M100Loader
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoConfig, AutoModelForSeq2SeqLM, AutoTokenizer
from transformers.utils import logging as transformers_logging

from wordkin.corpus.pairs import Direction
from wordkin.errors import WordkinError
from wordkin.formats.languages import language_key
from wordkin.models.downloads import cached_first
from wordkin.translation.subwords import Splitting
from wordkin.translation.training.batches import PADDING, Batch
from wordkin.translation.training.learner import Learner
from wordkin.translation.training.vocabulary import Vocabulary, write_tokenizer

_KINDS = {"m2m_100": "NLLB, M2M-100", "marian": "OPUS-MT"}
_LANGUAGE_TAG = re.compile(r"__(\w{2,3})__|([a-z]{3})_Latn|>>(\w{3})<<")


class FineTuned(Learner):
    """Pieces and languages that the model lacks are added to its vocabulary."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.model, self._tokenizer = load_pretrained(name, AutoModelForSeq2SeqLM, _KINDS)
        config = self.model.config
        if not getattr(config, "share_encoder_decoder_embeddings", True):
            raise WordkinError(f"{name} has two vocabularies. Choose a model that has one.")
        # Skipping layers at random would leave the processes with different gradients to add up.
        self.model.get_encoder().layerdrop = self.model.get_decoder().layerdrop = 0
        self.vocabulary = Vocabulary(pieces_of(self.model, self._tokenizer))
        self.end: str = self._tokenizer.eos_token
        self._is_opus = config.model_type == "marian"

    def splittings(
        self, direction: Direction, letters: Collection[str], folder: Path
    ) -> list[Splitting]:
        """Put the model's subword files in the folder. `letters` are those of the corpus."""
        tags = {
            language_key(found[found.lastindex or 0]): found[0]
            for found in map(_LANGUAGE_TAG.fullmatch, self.vocabulary.pieces)
            if found
        }
        source, target = (tags.get(language_key(code), f"__{code}__") for code in direction)
        # OPUS-MT is told the target, in the source, and only if it knows several.
        before = [(target,) * bool(tags), ()] if self._is_opus else [(source,), (target,)]
        files = self._copy_subwords(letters, folder)
        return [
            Splitting(
                "tokenizer" if file.endswith(".json") else "sentencepiece",
                file,
                before=start,
                after=end,
            )
            for file, start, end in zip(files, before, [(self.end,), ()], strict=True)
        ]

    def fit_vocabulary(self) -> None:
        self.model.resize_token_embeddings(len(self.vocabulary), mean_resizing=False)

    def forward(self, batch: Batch) -> Tensor:
        config, visible = self.model.config, batch.source != PADDING
        earlier = functional.pad(batch.target[:, :-1], (1, 0), value=config.decoder_start_token_id)
        scores: Tensor = self.model(
            input_ids=batch.source.where(visible, config.pad_token_id),
            attention_mask=visible,
            decoder_input_ids=earlier.where(earlier != PADDING, config.pad_token_id),
            use_cache=False,
        ).logits
        return scores[batch.target != PADDING]

    def pretrained(self) -> list[nn.Parameter]:
        return [weights for weights in self.parameters() if weights.requires_grad]

    def specification(self) -> Any:
        config, pieces = self.model.config, self.vocabulary.pieces
        # CTranslate2's own loader for OPUS-MT assumes that the vocabulary has not grown.
        config.normalize_before = config.normalize_embedding = False
        spec = (BartLoader() if self._is_opus else M2M100Loader()).get_model_spec(self.model)
        spec.register_source_vocabulary(pieces)
        spec.register_target_vocabulary(pieces)
        spec.config.eos_token, spec.config.unk_token = self.end, self._tokenizer.unk_token
        spec.config.decoder_start_token = pieces[config.decoder_start_token_id]
        return spec

    def _copy_subwords(self, letters: Collection[str], folder: Path) -> list[str]:
        with TemporaryDirectory() as saved:
            self._tokenizer.save_pretrained(saved)
            if (path := Path(saved, "tokenizer.json")).exists():
                # Its normaliser would rewrite letters such as ʷ.
                stored = json.loads(path.read_bytes()) | {"normalizer": None}
                write_tokenizer(stored, sorted(letters), folder / path.name)
                return [path.name] * 2
            files = (
                ["source.spm", "target.spm"] if self._is_opus else ["sentencepiece.bpe.model"] * 2
            )
            for file in files:
                shutil.copyfile(Path(saved, file), folder / file)
            return files


def load_pretrained(name: str, auto_class: Any, kinds: Mapping[str, str]) -> tuple[Any, Any]:
    """A model and its tokeniser, from a folder or the hub, which is asked only the first time."""
    transformers_logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    transformers_logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    try:
        kind = cached_first(AutoConfig.from_pretrained, name).model_type
        if kind not in kinds:
            raise WordkinError(f"{name} is a {kind} model. Choose {' or '.join(kinds.values())}.")
        model = cached_first(auto_class.from_pretrained, name, dtype=torch.float32)
        return model, cached_first(AutoTokenizer.from_pretrained, name)
    except (OSError, ValueError) as error:
        raise WordkinError(
            f"Could not load the model {name}. Give a folder that holds one, or its name on "
            "huggingface.co and connect to the internet."
        ) from error


def pieces_of(model: Any, tokenizer: Any) -> list[str]:
    """A name for each row of the model's embeddings, some of which its tokeniser does not use."""
    named = {number: piece for piece, number in tokenizer.get_vocab().items()}
    return [named.get(number, f"<unused {number}>") for number in range(model.config.vocab_size)]
