"""Text to the pieces that a model knows, and back. Training and translating share this."""

from collections.abc import Callable, Sequence
from itertools import chain
from pathlib import Path
from typing import Literal, Protocol, TypeAlias

from msgspec import Struct

from wordkin.models.extras import require_train_extra

MORPH_BOUNDARY = "\x1f"  # white space to Python, so no prepared text holds it
SEGMENTER_FOLDER = "segmenter"
_CONTINUED = "@@"

MarkMorphs: TypeAlias = Callable[[Sequence[str]], Sequence[str]]


class Subwords(Protocol):
    def split(self, texts: Sequence[str]) -> list[list[str]]: ...
    def join(self, pieces: Sequence[str]) -> str: ...

    def known_pieces(self) -> list[str]:
        """All that it can give, where there is a list of them."""
        return []


class Splitting(Struct, frozen=True):
    """How one side's text is cut, as a model's folder records it."""

    kind: Literal["tokenizer", "sentencepiece", "moses"]
    file: str
    language: str = ""  # for Moses
    segmenter: str = ""  # its method, if words are first cut into morphs
    before: tuple[str, ...] = ()  # pieces that start every sentence, such as a language's tag
    after: tuple[str, ...] = ()

    def load(self, folder: Path) -> Subwords:
        path, mark = folder / self.file, morph_marker(folder, self.segmenter)
        if self.kind == "moses":
            return _Moses(path, self.language, mark)
        return _Tokenizer(path, mark) if self.kind == "tokenizer" else _SentencePiece(path)


def morph_marker(folder: Path, method: str) -> MarkMorphs:
    """Uses the model's own copy of the segmenter, which training another one does not change."""
    if not method:
        return lambda texts: texts
    from wordkin.segmentation.segmenter import Segmenter

    # Consistent cuts matter here more than right ones, and every minute saved goes to learning.
    segmenter = Segmenter.load(folder / SEGMENTER_FOLDER, method).quicker()
    return lambda texts: [
        line.marked(MORPH_BOUNDARY) for line in chain(*segmenter.segment_blocks([texts]))
    ]


def moses_tokens(texts: Sequence[str], language: str) -> list[str]:
    require_train_extra("The paper's preset")
    from sacremoses import MosesTokenizer

    moses = MosesTokenizer(language)
    return [moses.tokenize(text, escape=False, return_str=True) for text in texts]


class _Tokenizer(Subwords):
    def __init__(self, path: Path, mark: MarkMorphs) -> None:
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(str(path))
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        self._tokenizer.encode_special_tokens = True  # a user's "</s>" is text
        self._mark = mark

    def split(self, texts: Sequence[str]) -> list[list[str]]:
        encoded = self._tokenizer.encode_batch(list(self._mark(texts)), add_special_tokens=False)
        return [each.tokens for each in encoded]

    def join(self, pieces: Sequence[str]) -> str:
        return str(self._tokenizer.decoder.decode(list(pieces))).strip()

    def known_pieces(self) -> list[str]:
        return sorted(self._tokenizer.get_vocab())


class _SentencePiece(Subwords):
    def __init__(self, path: Path) -> None:
        from sentencepiece import SentencePieceProcessor, sentencepiece_model_pb2

        model = sentencepiece_model_pb2.ModelProto()  # type: ignore[attr-defined]
        model.ParseFromString(path.read_bytes())
        model.normalizer_spec.precompiled_charsmap = b""  # which would rewrite letters such as ʷ
        self._processor = SentencePieceProcessor(model_proto=model.SerializeToString())

    def split(self, texts: Sequence[str]) -> list[list[str]]:
        return list(self._processor.encode(list(texts), out_type=str))

    def join(self, pieces: Sequence[str]) -> str:
        return "".join(pieces).replace("▁", " ").strip()


class _Moses(Subwords):
    """The paper's way: Moses' tokeniser, then subword-nmt's merges."""

    def __init__(self, path: Path, language: str, mark: MarkMorphs) -> None:
        require_train_extra("A translator with the paper's preset")
        from sacremoses import MosesDetokenizer
        from subword_nmt.apply_bpe import BPE

        # With no merges for it, a side's morphs stay whole.
        self._merges = None
        if path.is_file():
            with path.open(encoding="utf-8") as codes:
                self._merges = BPE(codes, separator=_CONTINUED)
        self._language, self._mark = language, mark
        self._detokeniser = MosesDetokenizer(language)

    def split(self, texts: Sequence[str]) -> list[list[str]]:
        marked = self._mark(moses_tokens(texts, self._language))
        return [[*chain(*map(self._pieces, text.split(" ")))] for text in marked]

    def join(self, pieces: Sequence[str]) -> str:
        words = f"{' '.join(pieces)} ".replace(f"{_CONTINUED} ", "").split()
        return str(self._detokeniser.detokenize(words, unescape=False))

    def _pieces(self, word: str) -> list[str]:
        morphs = word.split(MORPH_BOUNDARY)
        pieces = self._merges.segment_tokens(morphs) if self._merges else morphs
        ended = [piece.removesuffix(_CONTINUED) + _CONTINUED for piece in pieces[:-1]]
        return [*ended, *pieces[-1:]]
