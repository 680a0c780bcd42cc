"""The optional `train` extra, which brings PyTorch."""

import sys
from importlib.util import find_spec

from wordkin.errors import WordkinError

TRAIN_MODULES = (
    "torch",
    "gensim",
    "transformers",
    "sentence_transformers",
    "sacremoses",
    "subword_nmt",
)


def require_train_extra(purpose: str) -> None:
    """Stop with the install line unless the extra is there. `purpose` starts the sentence."""
    if not all(map(find_spec, TRAIN_MODULES)):
        raise WordkinError(
            f"{purpose} needs wordkin's training libraries. In the folder that you installed "
            f'wordkin from, run: "{sys.executable}" -m pip install ".[train]"'
        )
