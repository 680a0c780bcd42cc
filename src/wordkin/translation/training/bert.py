"""A pretrained BERT as the encoder, as the paper has for English."""

from pathlib import Path
from typing import Any

from ctranslate2.converters.transformers import BertLoader
from torch import Tensor, nn
from transformers import AutoModel

from wordkin.translation.subwords import Splitting
from wordkin.translation.training.batches import PADDING
from wordkin.translation.training.pretrained import load_pretrained, pieces_of


class BertEncoder(nn.Module):
    def __init__(self, name: str, folder: Path) -> None:
        super().__init__()
        self.bert, tokenizer = load_pretrained(name, AutoModel, {"bert": "BERT"})
        self.width: int = self.bert.config.hidden_size
        self.pieces = pieces_of(self.bert, tokenizer)
        marks = (tokenizer.cls_token,), (tokenizer.sep_token,)
        self.splitting = Splitting("tokenizer", "bert.json", before=marks[0], after=marks[1])
        (folder / self.splitting.file).write_text(tokenizer.backend_tokenizer.to_str(), "utf-8")

    def forward(self, source: Tensor, table: Tensor) -> Tensor:
        """BERT has a table of its own."""
        states: Tensor = self.bert(source.clamp(min=0), source != PADDING).last_hidden_state
        return states

    def specification(self, table: Tensor) -> Any:
        spec = BertLoader().get_model_spec(self.bert).encoder
        # All pieces belong to BERT's first sentence, so that mark can go in with the positions.
        sentence_marks = spec.embeddings.pop().weight
        spec.position_encodings.encodings = spec.position_encodings.encodings + sentence_marks[0]
        return spec
