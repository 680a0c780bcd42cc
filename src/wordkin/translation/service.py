"""A project's translators, as the command line, the web page and the Python API use them."""

import logging
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, cast, get_args

from msgspec.structs import replace

from wordkin.corpus.blocks import in_blocks
from wordkin.corpus.pairs import Direction
from wordkin.errors import WordkinError
from wordkin.files import as_paths
from wordkin.folder import Folder
from wordkin.formats.languages import language_keys
from wordkin.lexicon.entries import Dictionary
from wordkin.models.extras import require_train_extra
from wordkin.models.folders import Card
from wordkin.orthography.transliteration import ScriptName
from wordkin.progress import Progress, silent
from wordkin.segmentation import Segmentation
from wordkin.translation.lines import LineTranslator
from wordkin.translation.memory import Memory
from wordkin.translation.options import Options
from wordkin.translation.results import DRAFT_NOTICE, Check, TranslatedLine
from wordkin.translation.shelf import Shelf, direction_of
from wordkin.translation.translator import BEAM, Translator

if TYPE_CHECKING:
    from wordkin.formats.documents import Document
    from wordkin.translation.restrictions import Learned

log = logging.getLogger(__name__)

STALE = (
    "This translator is stale: it learned from a word or an example that has since been "
    "restricted. Train it again before you share it."
)


class Translation:
    """`pair` is a direction such as `iku-eng`, and `model` a name such as `iku-eng-2`.

    Without either, the newest model is used.
    """

    def __init__(
        self,
        folder: Folder,
        memory: Memory,
        segmentation: Segmentation,
        dictionary: Callable[[], Dictionary],
    ) -> None:
        self._folder = folder
        self._shelf = Shelf(folder.models)
        self._memory = memory
        self._segmentation = segmentation
        self._dictionary = dictionary
        self._loaded: dict[str, Translator] = {}

    def models(self) -> list[str]:
        """The names of the trained models, the newest first."""
        return self._shelf.names()

    def directions(self) -> list[Direction]:
        """Those that have a model, the most recently trained first."""
        newest: dict[Direction, Direction] = {}
        for direction in map(direction_of, self.models()):
            newest.setdefault(language_keys(direction), direction)
        return list(newest.values())

    def name(self, pair: str = "", model: str = "") -> str:
        return self._shelf.choose(pair, model)

    def card(self, pair: str = "", model: str = "") -> Card:
        """Its first note says in plain words how far to trust the model."""
        return self._shelf.folder(self.name(pair, model)).card()

    def train(
        self,
        *files: str | Path,
        pair: str,
        dev: Sequence[str | Path] = (),
        minutes: float | None = None,
        system: str = "bpe",
        preset: str = "default",
        dictionary: bool = False,
        text: Sequence[str | Path] = (),
        bert: str = "",
        pretrained: str = "",
        seed: int = 0,
        encoding: str = "",
        progress: Progress = silent,
        watch: Callable[[Check], None] = lambda check: None,
    ) -> str | None:
        """Train a new model, or go on with one that was cut short, and give its name.

        Where several processes train together, only the first keeps the model and has a name.
        """
        started = time.monotonic()
        options = Options(minutes, system, preset, bert, pretrained, seed)
        if text and (system != "mlm" or bert):
            raise WordkinError("Only --system mlm, without --bert, learns from plain text.")
        require_train_extra("Training a translator")
        from wordkin.translation.material import Files, Material

        segmenter = self._segmentation if options.uses_morphs else None
        if segmenter:
            segmenter.card()  # stops now if there is none
        progress("Reading", 0, 1)
        given = Files(as_paths(files), as_paths(dev), as_paths(text), encoding)
        direction, alphabet = Direction.parse(pair), self._folder.settings().alphabet
        whole = self._dictionary()
        material = Material(given, direction, self._memory, whole, alphabet, dictionary)
        progress("Reading", 1, 1)

        from wordkin.translation.training.job import Job

        job = Job(material, options, started, progress, watch)
        return job.run(self._shelf, self._memory, segmenter)

    def translate_lines(
        self,
        lines: Iterable[str],
        pair: str = "",
        model: str = "",
        *,
        script: str | None = None,
        memory: bool = True,
        matches: int = 0,
        beam: int = BEAM,
    ) -> Iterator[TranslatedLine]:
        """One answer for each line. It reads ahead, as that is much faster."""
        blocks = in_blocks(lines)
        answers = self.translate_blocks(
            blocks, pair, model, script=script, memory=memory, matches=matches, beam=beam
        )
        return (line for block in answers for line in block)

    def translate_blocks(
        self,
        blocks: Iterable[Sequence[str]],
        pair: str = "",
        model: str = "",
        *,
        script: str | None = None,
        memory: bool = True,
        matches: int = 0,
        beam: int = BEAM,
    ) -> Iterator[list[TranslatedLine]]:
        """Answer each block of lines before reading the next."""
        translator = self.translator(pair, model)
        direction = translator.manifest.direction
        worker = LineTranslator(
            translator, self._memory if memory else None, _script(script, translator), beam
        )

        def with_matches(line: TranslatedLine) -> TranslatedLine:
            if not (memory and matches and line.translation and line.origin == "machine"):
                return line
            return replace(line, matches=tuple(self._memory.near(line.source, direction, matches)))

        return (list(map(with_matches, worker.translate(block))) for block in blocks)

    def translate_document(
        self,
        file: str | Path,
        output: str | Path,
        pair: str = "",
        model: str = "",
        *,
        script: str | None = None,
        memory: bool = True,
        beam: int = BEAM,
        encoding: str = "",
        overwrite: bool = False,
    ) -> list[TranslatedLine]:
        """Write a text, SRT or Word file's translation, with its structure kept."""
        from wordkin.formats.documents import open_document

        document = open_document(Path(file), encoding)
        if Path(output).exists() and not overwrite:  # an earlier draft may have been corrected
            raise WordkinError(
                f"{output} exists already. Name another file with --output, or add --overwrite."
            )
        lines = list(
            self.translate_lines(
                document.segments, pair, model, script=script, memory=memory, beam=beam
            )
        )
        save_translated(document, lines, Path(output), self.card(pair, model).terms)
        return lines

    def is_stale(self, pair: str = "", model: str = "") -> bool:
        """Whether it learned from something that the dictionary no longer lets the public see."""
        dictionary = self._dictionary()
        if all(entry.is_all_public for entry in dictionary.entries):
            return False
        from wordkin.segmentation.spelling import Spelling
        from wordkin.translation.material import own_side
        from wordkin.translation.restrictions import Withheld

        manifest = self.translator(pair, model).manifest
        side = (manifest.source, manifest.target)[own_side(manifest.direction, dictionary.about)]
        withheld = Withheld(dictionary, Spelling(side.writing.alphabet, ""))
        return withheld.is_in(self._learned(pair, model))

    def count_seen(self, sentences: Iterable[str], pair: str = "", model: str = "") -> int:
        """How many of these sentences it was trained on."""
        writing = self.translator(pair, model).manifest.source.writing
        return self._learned(pair, model).count_seen(map(writing.as_input, sentences))

    def translator(self, pair: str = "", model: str = "") -> Translator:
        """The model itself, which is loaded once."""
        folder = self._shelf.folder(self.name(pair, model))
        card = folder.card()
        if card.files not in self._loaded:
            with folder.reading(card) as files:
                self._loaded[card.files] = Translator(files)
            if self.is_stale(pair, model):
                log.warning(STALE)
        return self._loaded[card.files]

    def _learned(self, pair: str, model: str) -> "Learned":
        from wordkin.translation.restrictions import Learned

        folder = self._shelf.folder(self.name(pair, model))
        with folder.reading(folder.card()) as files:
            return Learned.load(files)


def save_translated(
    original: "Document", lines: Sequence[TranslatedLine], path: Path, terms: str
) -> None:
    """A Word file is headed by a warning for as long as any draft is left in it."""
    note = f"{DRAFT_NOTICE} {terms}".strip() if any(line.is_draft for line in lines) else ""
    original.save([line.translation for line in lines], path, note)


def _script(script: str | None, translator: Translator) -> ScriptName | None:
    if script not in (None, *get_args(ScriptName)):
        raise WordkinError(f"There is no script {script!r}. Use roman or syllabics.")
    if script == "syllabics" and not translator.manifest.target.writing.has_syllabics:
        language = translator.manifest.direction.target
        raise WordkinError(f"wordkin has no syllabics for {language}. Leave out --script.")
    return cast(ScriptName | None, script)
