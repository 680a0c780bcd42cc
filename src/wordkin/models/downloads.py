"""Pretrained models: fetched once, then kept for all of a user's projects."""

import logging
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from wordkin.errors import WordkinError


def cache_folder() -> Path:
    return Path(os.environ.get("WORDKIN_CACHE") or user_cache_path("wordkin", appauthor=False))


def model_file(model: str, name: str) -> Path:
    """One file of a model, which is a folder or a name on the Hugging Face hub."""
    if Path(model).is_dir():
        return Path(model, name)

    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    if isinstance(cached := try_to_load_from_cache(model, name), str):
        return Path(cached)
    try:
        return Path(hf_hub_download(model, name))
    except Exception as error:  # the client's failures have no common base class
        raise WordkinError(
            f"Could not download {name} of the model {model} from huggingface.co. It is needed "
            "only once: connect to the internet and try again. Or copy the model to this computer "
            "and give its folder as `encoder` in wordkin.toml."
        ) from error


def cached_first(load: Callable[..., Any], model: str, **options: Any) -> Any:
    """Left to themselves, Hugging Face's libraries ask the hub about a model that they have."""
    try:
        return load(model, local_files_only=True, **options)
    except (OSError, ValueError):
        return load(model, **options)


def cached_download(url: str, checksum: str) -> Path:
    """Raises OSError if the file cannot be had, and ValueError if it is not the right one."""
    import pooch

    pooch.get_logger().setLevel(logging.WARNING)
    downloader = pooch.HTTPDownloader(timeout=(3, 30))  # give up at once when offline
    name = url.rpartition("/")[2]
    return Path(pooch.retrieve(url, checksum, name, cache_folder(), downloader=downloader))
