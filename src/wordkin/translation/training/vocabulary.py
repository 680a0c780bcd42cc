"""Choosing a model's pieces, and numbering them."""

import io
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import redirect_stderr
from itertools import chain
from pathlib import Path
from typing import Any

from tokenizers import Regex, Tokenizer, decoders, models, normalizers, pre_tokenizers, trainers

from wordkin.corpus.blocks import in_blocks
from wordkin.translation.subwords import MORPH_BOUNDARY, Splitting, morph_marker, moses_tokens
from wordkin.translation.training.batches import Sequences
from wordkin.translation.translator import LONGEST_INPUT

UNKNOWN, START, END = "<unk>", "<s>", "</s>"
SPECIAL_PIECES = (UNKNOWN, START, END)
BLOCK = 20_000  # sentences at a time, which bounds the memory
_AFTER = (END,), ()  # a source is given its end; a target must find its own
_BYTES = [f"<0x{byte:02X}>" for byte in range(256)]
# No piece reaches over two of these: a word, or any other character. Numbers go digit by digit,
# which makes them easy to copy; but a lone digit can be a letter, and so can ' and &.
_UNIT = rf"▁?(?:(?:[\p{{L}}\p{{M}}'’&]|(?<!\d)\d(?!\d))+|[^▁{MORPH_BOUNDARY}])"


class Vocabulary:
    """Pieces by their numbers. It grows with each new piece that it is asked to number."""

    def __init__(self, pieces: Sequence[str] = SPECIAL_PIECES) -> None:
        self.numbers = {piece: number for number, piece in enumerate(pieces)}

    @property
    def pieces(self) -> list[str]:
        return list(self.numbers)

    def __len__(self) -> int:
        return len(self.numbers)

    def number(self, pieces: Sequence[str]) -> list[int]:
        numbers = self.numbers
        return [numbers.setdefault(piece, len(numbers)) for piece in pieces]


class Numbering:
    """One side of a translation, from prepared text to numbers."""

    def __init__(
        self, splitting: Splitting, folder: Path, vocabulary: Vocabulary, end: Sequence[str] = ()
    ) -> None:
        self.splitting, self.vocabulary = splitting, vocabulary
        self._subwords = splitting.load(folder)
        self._end = (*splitting.after, *end)

    def add_unseen_pieces(self) -> None:
        """Those that only a later input may have. Their spelling gives them a meaning."""
        self.vocabulary.number(self._subwords.known_pieces())

    def __call__(self, texts: Sequence[str]) -> Sequences:
        return Sequences.of(self._blocks(texts))

    def _blocks(self, texts: Sequence[str]) -> Iterator[list[list[int]]]:
        number, before = self.vocabulary.number, self.splitting.before
        for split in map(self._subwords.split, in_blocks(texts, BLOCK)):
            yield [number([*before, *pieces[:LONGEST_INPUT], *self._end]) for pieces in split]


def learn_subwords(
    sides: Sequence[Sequence[str]],
    sizes: Sequence[int],
    folder: Path,
    segmenters: Sequence[str],
    whole: bool,
) -> list[Splitting]:
    """One byte-pair encoding for both sides, so that a name has much the same pieces in each.

    Each side uses as many of its first pieces as `sizes` says. A side with a segmenter is first cut
    into morphs. If they are to stay `whole`, only those that the sample has but once are cut on.
    """
    marked = [
        morph_marker(folder, each)(texts) for each, texts in zip(segmenters, sides, strict=True)
    ]
    tokenizer = Tokenizer(models.BPE(byte_fallback=True))
    tokenizer.normalizer = normalizers.Sequence(
        [normalizers.Prepend("▁"), normalizers.Replace(" ", "▁")]
    )
    tokenizer.pre_tokenizer = pre_tokenizers.Split(Regex(_UNIT), "removed", invert=True)
    tokenizer.decoder = decoders.Sequence([decoders.ByteFallback(), decoders.Replace("▁", " ")])
    trainer = trainers.BpeTrainer(vocab_size=max(sizes), min_frequency=3, show_progress=False)
    tokenizer.train_from_iterator(chain(*marked), trainer)

    splittings = []
    for side, (texts, segmenter) in enumerate(zip(marked, segmenters, strict=True)):
        morphs = _repeated_units(tokenizer, texts) if segmenter and whole else []
        stored = json.loads(tokenizer.to_str())
        stored["model"] |= _first_pieces(stored["model"], sizes[side])
        stored["model"]["ignore_merges"] = bool(morphs)
        splittings.append(
            Splitting("tokenizer", f"subwords-{side}.json", segmenter=segmenter, after=_AFTER[side])
        )
        write_tokenizer(stored, _BYTES + morphs, folder / splittings[-1].file)
    return splittings


def learn_papers_subwords(
    sides: Sequence[Sequence[str]],
    merges: int,
    folder: Path,
    segmenters: Sequence[str],
    whole: bool,
    languages: Sequence[str],
) -> list[Splitting]:
    """Moses' tokens, and subword-nmt's merges for both sides together."""
    from subword_nmt.learn_bpe import learn_bpe

    counts: Counter[str] = Counter()
    splittings = []
    for texts, segmenter, language, after in zip(sides, segmenters, languages, _AFTER, strict=True):
        codes = "" if segmenter and whole else "merges.txt"
        splittings.append(Splitting("moses", codes, language, segmenter, after=after))
        if codes:
            marked = morph_marker(folder, segmenter)(moses_tokens(texts, language))
            counts.update(word for text in marked for word in text.split())
    table = io.StringIO("".join(f"{word} {count}\n" for word, count in counts.items()))
    with (
        (folder / "merges.txt").open("w", encoding="utf-8") as file,
        redirect_stderr(io.StringIO()),
    ):
        learn_bpe(table, file, merges, is_dict=True)
    return splittings


def write_tokenizer(stored: dict[str, Any], more_pieces: Sequence[str], path: Path) -> None:
    """Save a byte-pair tokeniser, with pieces that no merge leads to."""
    numbers = stored["model"]["vocab"]
    highest = max([*numbers.values(), *(token["id"] for token in stored["added_tokens"])])
    new = [piece for piece in dict.fromkeys(more_pieces) if piece not in numbers]
    numbers.update((piece, number) for number, piece in enumerate(new, highest + 1))
    path.write_text(json.dumps(stored), "utf-8")


def _first_pieces(model: dict[str, Any], size: int) -> dict[str, Any]:
    pieces = {piece: at for piece, at in model["vocab"].items() if at < size or len(piece) == 1}
    merges = [merge for merge in model["merges"] if {*merge, "".join(merge)} <= pieces.keys()]
    return {"vocab": pieces, "merges": merges}


def _repeated_units(tokenizer: Tokenizer, texts: Sequence[str]) -> list[str]:
    normalise, split = tokenizer.normalizer.normalize_str, tokenizer.pre_tokenizer.pre_tokenize_str
    counts = Counter(unit for text in texts for unit, _ in split(normalise(text)))
    return [unit for unit, count in counts.items() if count > 1]
