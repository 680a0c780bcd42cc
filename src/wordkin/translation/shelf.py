"""A project's translators. Each training adds one, so that none is lost to a worse one."""

from collections.abc import Callable
from pathlib import Path

from wordkin.corpus.pairs import Direction
from wordkin.errors import WordkinError
from wordkin.formats.languages import language_keys
from wordkin.models.folders import Card, ModelFolder


class Shelf:
    def __init__(self, models_folder: Path) -> None:
        self.path = models_folder / "translators"

    def names(self, direction: Direction | None = None) -> list[str]:
        """The newest first."""
        folders = [path for path in self.path.glob("*") if ModelFolder(path).exists()]
        # A name is the pair and a number that all pairs share; copying a project keeps that.
        folders.sort(key=_number, reverse=True)
        names = [path.name for path in folders if _number(path)]
        if direction is None:
            return names
        wanted = language_keys(direction)
        return [name for name in names if language_keys(direction_of(name)) == wanted]

    def choose(self, pair: str = "", name: str = "") -> str:
        """The named model, or else the newest for the pair, or else the newest of all."""
        names = self.names(Direction.parse(pair) if pair else None)
        if name in names or (names and not name):
            return name or names[0]
        wanted = f"{f' {name}' * bool(name)}{f' for {pair}' * bool(pair)}"
        others = f"It has {', '.join(self.names())}. " if self.names() else ""
        raise WordkinError(
            f"There is no translator{wanted} in {self.path.parent.parent.absolute()}. {others}"
            "Make one with `wordkin translate train`, or name another project with -p."
        )

    def folder(self, name: str) -> ModelFolder:
        return ModelFolder(self.path / name)

    def add(self, direction: Direction, card: Card, write: Callable[[Path], None]) -> str:
        """Save a model under a new name, or that of one which was killed before it had a card."""
        from filelock import FileLock

        with FileLock(self.path / ".lock"):
            last = max((_number(Path(name)) for name in self.names()), default=0)
            name = f"{direction}-{last + 1}"
            self.folder(name).save(card, write)
        return name


def direction_of(name: str) -> Direction:
    return Direction.parse(name.rpartition("-")[0])


def _number(path: Path) -> int:
    parts = path.name.split("-")
    return int(parts[2]) if len(parts) == 3 and parts[2].isdecimal() else 0
