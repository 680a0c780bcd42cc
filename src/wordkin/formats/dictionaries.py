"""Reading and writing a dictionary in whichever format its file has."""

from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path

from msgspec.structs import replace

from wordkin.errors import WordkinError
from wordkin.formats.audio import audio_name, audio_names, copy_audio, stored_audio
from wordkin.formats.languages import choose_definition_language, language_code
from wordkin.formats.limits import check_size
from wordkin.formats.reading import Reading, ReadOptions
from wordkin.formats.references import with_all_fields, withhold_references
from wordkin.formats.rows import TABLE_SUFFIXES
from wordkin.formats.table.layout import check_roles
from wordkin.lexicon.entries import About, Dictionary, Entry, Sense

_TABLE = "table.reading"
_TOOLBOX = "toolbox"
# The module whose `read` or `write` handles each extension.
_READERS = {
    **dict.fromkeys(TABLE_SUFFIXES, _TABLE),
    **dict.fromkeys((".lift", ".zip"), "lift.reading"),
    **dict.fromkeys((".sfm", ".mdf", ".db", ".dic", ".lex"), _TOOLBOX),
    ".json": "json_file",
    ".importjson": "morphodict",
}
_WRITERS = {
    **dict.fromkeys((".csv", ".tsv", ".xlsx"), "table.writing"),
    ".lift": "lift.writing",
    ".json": "json_file",
}


def read_dictionary(paths: Sequence[Path], options: ReadOptions) -> Reading:
    """Read these files as one dictionary."""
    check_roles(options.columns)
    options = replace(options, definition_language=language_code(options.definition_language))
    if len(options.definition_language.partition("-")[0]) > 3:
        raise WordkinError(
            f"{options.definition_language!r} is not a language code. For --definition-language, "
            "give one of two or three letters, such as en, fr, es or pt."
        )
    try:
        readers = {path: _reader(path) for path in paths if not _is_ranges_of(path, paths)}
        tables = [path for path, reader in readers.items() if reader == _TABLE]
        if options.columns and not {_TABLE, _TOOLBOX} & set(readers.values()):
            raise WordkinError(
                f"--column is for tables and Toolbox files. Leave it out for {paths[0]}."
            )
        # Tables are read together, since the rows of one entry may lie in several.
        sources = [(tables, _TABLE)] if tables else []
        others = [(path, reader) for path, reader in readers.items() if reader != _TABLE]
        readings = [
            import_module(f"wordkin.formats.{reader}").read(source, options)
            for source, reader in [*sources, *others]
        ]
    except OSError as error:
        raise WordkinError(
            f"Cannot read {error.filename or paths[0]}: {error.strerror}. If it is open in another "
            "program, close it and try again."
        ) from error
    reading = _combined(readings, options)
    if not reading.dictionary.entries:
        skipped = "".join(f" Skipped {each.place}: {each.reason}." for each in reading.skipped[:1])
        raise WordkinError(
            f"There are no entries in {', '.join(map(str, paths))}.{skipped} Check that this is "
            "the right file, and that it was saved whole."
        )
    return reading


def write_dictionary(dictionary: Dictionary, path: Path, audio_folder: Path) -> None:
    """Write in the format of the path's extension, with the recordings in `audio/` beside it."""
    suffix = path.suffix.lower()
    if suffix not in (*_WRITERS, ".zip"):
        raise WordkinError(
            f"wordkin cannot write {path.name}. End the name with one of: "
            f"{', '.join(_WRITERS)}, .zip for LIFT with its ranges and audio in one file, or .vec "
            "for word vectors."
        )
    dictionary = replace(dictionary, entries=tuple(map(with_all_fields, dictionary.entries)))
    recordings = stored_audio(dictionary.entries, audio_folder)
    if suffix == ".zip":
        from wordkin.formats.lift.writing import write_zip

        write_zip(dictionary, path, recordings)
    else:
        copy_audio(recordings, beside=path)
        import_module(f"wordkin.formats.{_WRITERS[suffix]}").write(dictionary, path)


def _is_ranges_of(path: Path, paths: Sequence[Path]) -> bool:
    """A LIFT file's ranges are read with it, whether or not they are named."""
    return path.suffix == ".lift-ranges" and path.with_suffix(".lift") in paths


def _reader(path: Path) -> str:
    if path.is_dir() or path.name.lower().endswith("metadata.json"):
        return "cldf"
    check_size(path)
    suffix = path.suffix.lower()
    if suffix in (".txt", ""):
        with path.open("rb") as file:
            if file.read(4096).lstrip(b"\xef\xbb\xbf\xff\xfe\0 \r\n").startswith(b"\\"):
                return _TOOLBOX
    if suffix not in _READERS:
        raise WordkinError(
            f"wordkin cannot tell the format of {path}. It reads CLDF folders and files that end "
            f"in: {', '.join(_READERS)}."
        )
    return _READERS[suffix]


def _combined(readings: list[Reading], options: ReadOptions) -> Reading:
    about = _about([reading.dictionary for reading in readings], options)
    entries: list[Entry] = []
    audio: dict[str, Callable[[], bytes]] = {}
    for reading in readings:
        language = reading.dictionary.about.definition_language
        if len(readings) > 1 and language not in ("", about.definition_language):
            entries.extend(_as_other_language(e, language) for e in reading.dictionary.entries)
        else:
            entries.extend(reading.dictionary.entries)
        for name, load in reading.audio.items():
            if audio.setdefault(name, load) is not load and audio[name]() != load():
                raise WordkinError(f"Two of these files have a different {name}. Rename one.")
    entries = [_with_safe_audio(entry) if entry.audio else entry for entry in entries]

    names = audio_names(entries)
    notes = [note for reading in readings for note in reading.notes]
    if missing := [name for name in names if name not in audio]:
        notes.append(
            f"Recordings not found beside the file or in its audio folder: {len(missing):,}, "
            f"such as {missing[0]}."
        )
    return Reading(
        Dictionary(about, withhold_references(entries)),
        [skipped for reading in readings for skipped in reading.skipped],
        notes,
        {name: audio[name] for name in names if name in audio},
        any(reading.marks_access for reading in readings),
    )


def _about(dictionaries: list[Dictionary], options: ReadOptions) -> About:
    abouts = [dictionary.about for dictionary in dictionaries]
    sizes: dict[str, int] = {}
    for dictionary in dictionaries:
        if language := dictionary.about.definition_language:
            sizes[language] = sizes.get(language, 0) + len(dictionary.entries)
    return About(
        title=next((about.title for about in abouts if about.title), ""),
        language=options.language or next((a.language for a in abouts if a.language), ""),
        definition_language=options.definition_language or choose_definition_language(sizes, ""),
        terms="\n\n".join(dict.fromkeys(about.terms for about in abouts if about.terms)),
        extra={name: text for about in reversed(abouts) for name, text in about.extra.items()},
    )


def _as_other_language(entry: Entry, language: str) -> Entry:
    """An entry from a file whose definitions are not in the language of the rest."""

    def moved(sense: Sense) -> Sense:
        others = sense.other_definitions | {language: sense.definition}
        return replace(sense, definition="", other_definitions=others)

    return replace(entry, senses=tuple(moved(s) if s.definition else s for s in entry.senses))


def _with_safe_audio(entry: Entry) -> Entry:
    """Whatever a file says, a recording's name never leads out of the audio folder."""
    return replace(entry, audio=tuple(filter(None, map(audio_name, entry.audio))))
