"""A reading as aligned lines of plain text, and as a page that needs nothing else."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from rich.cells import cell_len, set_cell_size

from wordkin.errors import WordkinError
from wordkin.files import replacing
from wordkin.lexicon.entries import About
from wordkin.reading.results import Line, Morph, Reading

LEGEND = "A cut marked · and a gloss marked ~ are the machine's proposals. ? means no gloss."
NOT_SEGMENTED = (
    "Only whole words and their listed forms were looked up. To have words cut into morphs, train "
    "a segmenter on segmented words with `wordkin segment train FILE`."
)


def aligned(line: Line, width: int) -> Iterator[str]:
    """The line as written, then its morphs with their glosses under them."""
    yield line.text
    above, below, used = "", "", 0
    for word in line.words:
        cuts = ["·" if word.proposed else "-"] * (len(word.morphs) - 1)
        for morph, cut in zip(word.morphs, [*cuts, ""], strict=True):
            text, gloss, size = _column(morph.text + cut, marked_gloss(morph))
            if above and used + size > width:
                yield from ("", above.rstrip(), below.rstrip())
                above, below, used = "", "", 0
            above, below, used = f"{above}{text} ", f"{below}{gloss} ", used + size + 1
        above, below, used = f"{above}  ", f"{below}  ", used + 2
    if line.words:
        yield from ("", above.rstrip(), below.rstrip(), "")


@lru_cache(maxsize=10_000)
def _column(text: str, gloss: str) -> tuple[str, str, int]:
    """Both padded to one width, and that width."""
    size = max(cell_len(text), cell_len(gloss))
    return set_cell_size(text, size), set_cell_size(gloss, size), size


def marked_gloss(morph: Morph) -> str:
    return "?" if morph.is_unglossed else "~" * morph.proposed + morph.gloss


def write_page(reading: Reading, about: About, path: Path, *, has_restricted: bool = False) -> None:
    """Write one HTML file, whose glosses lead to a list of the entries that it uses."""
    from jinja2 import Environment, PackageLoader

    if path.suffix.lower() not in (".html", ".htm"):
        raise WordkinError(f"{path} is no name for a web page. Give one that ends in .html.")
    morphs = (morph for line in reading.lines for word in line.words for morph in word.morphs)
    used = {(m.headword, m.entry, m.definition): None for m in morphs if m.entry is not None}
    templates = Environment(
        loader=PackageLoader("wordkin.reading", "data"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    page = templates.get_template("page.html").stream(
        reading=reading,
        about=about,
        has_restricted=has_restricted,
        anchors={entry: f"entry-{number}" for number, entry in enumerate(sorted(used))},
        marked_gloss=marked_gloss,
        legend=LEGEND,
    )
    with replacing(path) as scratch:
        page.dump(str(scratch), "utf-8")
