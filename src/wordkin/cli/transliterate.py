"""`wordkin transliterate`: changing a text's script."""

from typing import Annotated

import typer

from wordkin.cli.inputs import STANDARD_INPUT, input_lines
from wordkin.cli.options import Encoding, TextFile


def transliterate(
    language: Annotated[
        str, typer.Option(metavar="CODE", help="iku for Inuktitut, crk for Plains Cree.")
    ],
    to: Annotated[str, typer.Option(metavar="SCRIPT", help="roman or syllabics.")],
    file: TextFile = STANDARD_INPUT,
    ai_pai_tai: Annotated[
        bool, typer.Option("--ai-pai-tai", help="Write Inuktitut's ai as ᐁ, not ᐊᐃ.")
    ] = False,
    font: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="The legacy font the text is typed in: nunacom or prosyl."
        ),
    ] = None,
    encoding: Encoding = "",
) -> None:
    """Write Inuktitut or Cree in syllabics or roman letters."""
    from wordkin.orthography import transliterator

    convert = transliterator(language, to.lower(), ai_pai_tai=ai_pai_tai, font=font)
    for line in input_lines(file, encoding):
        print(convert(line), flush=file == STANDARD_INPUT)
