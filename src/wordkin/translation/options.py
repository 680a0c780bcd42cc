"""What a user may choose about a training. The data and the computer settle the rest."""

import math
from pathlib import Path

from msgspec import Struct

from wordkin.errors import WordkinError

SYSTEMS = ("bpe", "morph", "morph-bpe", "mlm")
PRESETS = ("default", "paper")
DEFAULT_MINUTES = 15


class Options(Struct, frozen=True):
    minutes: float | None = None
    system: str = "bpe"
    preset: str = "default"
    bert: str = ""  # a pretrained encoder for the mlm system
    pretrained: str = ""  # a whole translation model to fine-tune
    seed: int = 0

    def __post_init__(self) -> None:
        if self.minutes is not None and not 0 < self.minutes < math.inf:
            raise WordkinError("The minutes must be a number above 0, such as 15.")
        if self.system not in SYSTEMS:
            raise WordkinError(f"There is no system {self.system!r}. Use {', '.join(SYSTEMS)}.")
        if self.preset not in PRESETS:
            raise WordkinError(f"There is no preset {self.preset!r}. Use default or paper.")
        if self.bert and self.system != "mlm":
            raise WordkinError("A pretrained BERT is for one system alone. Add --system mlm.")
        if self.pretrained and (self.system != "bpe" or self.preset != "default"):
            raise WordkinError(
                "A pretrained translator has its own subwords and size. Leave out --system and "
                "--preset."
            )

    @property
    def seconds(self) -> float:
        """The paper's preset stops by its own rules, unless it is given a limit."""
        if self.minutes is None:
            return math.inf if self.preset == "paper" else DEFAULT_MINUTES * 60
        return self.minutes * 60

    @property
    def uses_morphs(self) -> bool:
        return self.system.startswith("morph")

    @property
    def method(self) -> str:
        """For the card, which others may see, so a folder goes by its name alone."""
        start = self.pretrained or self.bert
        name = Path(start).resolve().name if Path(start).is_dir() else start
        if self.pretrained:
            return f"fine-tuned {name}"
        method = f"{self.system} from {name}" if start else self.system
        return method + (", the paper's preset" if self.preset == "paper" else "")
