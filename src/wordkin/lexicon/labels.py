"""The names of word classes and topics, which people do not always type alike."""

import re
from collections import Counter
from collections.abc import Iterable

from wordkin.orthography.spelling import fold

_DOMAIN = re.compile(r"(\d+(?:\.\d+)*)(?:\.? ++(.+))?", re.DOTALL)


def label_key(label: str) -> str:
    return " ".join(fold(label).split())


def usual_spellings(labels: Iterable[str]) -> dict[str, str]:
    """Each label's commonest spelling, so that `Noun` and `noun` are one class."""
    counts = Counter(labels)
    usual = {label_key(label): label for label, _ in reversed(counts.most_common())}
    return {label: usual[label_key(label)] for label in counts}


def split_domain(label: str) -> tuple[str, str]:
    """The number and the name of a topic such as `4.10 Name`. Either may be missing."""
    domain = _DOMAIN.fullmatch(label)
    return (domain[1], domain[2] or "") if domain else ("", label)
