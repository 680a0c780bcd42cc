"""Morfessor's annotations (`word morph morph, other analysis`) and output (`3 morph + morph`)."""

import re

from wordkin.corpus.segmented import spell
from wordkin.formats.segmented.analyses import Analyses, analyse

_COUNTED = re.compile(r"\d+ +(\S+(?: \+ \S+)*)")
_ANNOTATED = re.compile(r"([^\s,;]+) ++([^\t;]+)")


def read_morfessor(text: str) -> Analyses:
    """The first analysis of each word; none unless most of the lines are in these formats."""
    stripped = enumerate(map(str.strip, text.replace("\u00a0", " ").splitlines()), 1)
    lines = [(number, line) for number, line in stripped if line and not line.startswith("#")]
    analyses = []
    for number, line in lines:
        if counted := _COUNTED.fullmatch(line):
            morphs = counted[1].split(" + ")
            analyses.append(analyse(spell(morphs), " ".join(morphs), f"line {number}"))
        elif annotated := _ANNOTATED.fullmatch(line):
            analyses.append(analyse(annotated[1], annotated[2].split(",")[0], f"line {number}"))
    fitting = sum(analysis.on_surface() is not None for analysis in analyses)
    is_cut = any(len(analysis.morphs) > 1 for analysis in analyses)
    return [[analysis] for analysis in analyses] if is_cut and fitting > len(lines) / 2 else []
