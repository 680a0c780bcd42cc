"""Remembering which column is which, from one import of a file to the next.

Forgetting `--column access=...` would publish the words that were marked since the last import.
"""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from wordkin.errors import WordkinError
from wordkin.files import replacing
from wordkin.formats import Reading, ReadOptions, read_dictionary


class ColumnChoices:
    """Kept by the files' names. Only names of columns are kept, since numbers shift unnoticed."""

    def __init__(self, file: Path) -> None:
        self._file = file

    def read(self, paths: Sequence[Path], options: ReadOptions) -> tuple[Reading, ReadOptions]:
        """Read with the remembered choices too, if they still fit. Gives the options used."""
        remembered = self._all().get(_key(paths), {})
        unsaid = {
            role: name
            for role, name in remembered.items()
            if role not in options.columns and name not in options.columns.values()
        }
        access = {role: name for role, name in unsaid.items() if role == "access"}
        for tried in filter(None, [unsaid, access]):
            with suppress(WordkinError):
                fuller = replace(options, columns=options.columns | tried)
                return _noted(read_dictionary(paths, fuller), unsaid, tried), fuller
        return _noted(read_dictionary(paths, options), unsaid, {}), options

    def keep(self, paths: Sequence[Path], columns: dict[str, str]) -> None:
        """Hold the project's lock for this."""
        before = self._all()
        named = {role: name for role, name in columns.items() if name and not name.isdigit()}
        if named != before.get(_key(paths), {}):
            with replacing(self._file) as scratch:
                choices = msgspec.json.encode(before | {_key(paths): named})
                scratch.write_bytes(msgspec.json.format(choices) + b"\n")

    def _all(self) -> dict[str, dict[str, str]]:
        try:
            return msgspec.json.decode(self._file.read_bytes(), type=dict[str, dict[str, str]])
        except FileNotFoundError:
            return {}
        except (msgspec.DecodeError, UnicodeError) as error:
            raise WordkinError(
                f"{self._file} is damaged. Delete it, and give your --column choices again."
            ) from error


def _key(paths: Sequence[Path]) -> str:
    return ", ".join(sorted(path.name for path in paths))


def _noted(reading: Reading, remembered: dict[str, str], used: dict[str, str]) -> Reading:
    notes = [
        f'The last import\'s --column "{role}={name}" '
        + ("was used again." if role in used else "was not used, since the columns have changed.")
        for role, name in remembered.items()
    ]
    return replace(reading, notes=notes + reading.notes)
