"""Changing the script of a text."""

from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from typing import Literal, Protocol, TypeAlias, cast, get_args

from wordkin.errors import WordkinError
from wordkin.orthography.profiles import profiled_alphabet

ScriptName: TypeAlias = Literal["roman", "syllabics"]


class Script(Protocol):
    """What the modules `inuktitut` and `cree` both offer."""

    def has_letter(self, character: str) -> bool: ...
    def to_roman(self, text: str) -> str: ...
    def to_syllabics(self, text: str) -> str: ...


@cache
def script_module(syllabics: str) -> Script:
    """Load a script when it is first needed: most searches need neither."""
    return cast(Script, import_module(f"wordkin.orthography.{syllabics}"))


def transliterate(
    text: str, language: str, to: str, *, ai_pai_tai: bool = False, font: str | None = None
) -> str:
    """Write Inuktitut or Cree in "roman" or "syllabics". Anything else in the text is kept.

    `ai_pai_tai` writes Inuktitut's ai with one syllabic. `font` names the legacy font, "nunacom"
    or "prosyl", that the text was typed in.
    """
    return transliterator(language, to, ai_pai_tai=ai_pai_tai, font=font)(text)


@cache
def transliterator(
    language: str, to: str, *, ai_pai_tai: bool = False, font: str | None = None
) -> Callable[[str], str]:
    """Check the options of `transliterate` once, and give a function from text to text."""
    syllabics = profiled_alphabet(language).syllabics
    if syllabics is None:
        raise WordkinError(
            f'wordkin has no syllabics for the language "{language}". '
            "Use iku for Inuktitut, crk for Plains Cree or cwd for Woods Cree."
        )
    if to not in get_args(ScriptName):
        raise WordkinError(f'Cannot transliterate to "{to}". Use roman or syllabics.')
    if syllabics == "inuktitut":
        return _inuktitut_transliterator(to, ai_pai_tai, font)
    if ai_pai_tai or font:
        raise WordkinError("Ai-pai-tai and the legacy fonts are for Inuktitut only.")
    script = script_module(syllabics)
    return script.to_roman if to == "roman" else script.to_syllabics


def _inuktitut_transliterator(to: str, ai_pai_tai: bool, font: str | None) -> Callable[[str], str]:
    from wordkin.orthography import inuktitut, legacy_fonts

    write = partial(inuktitut.to_syllabics, ai_pai_tai=ai_pai_tai)
    convert = inuktitut.to_roman if to == "roman" else write
    if font is None:
        return convert
    read = legacy_fonts.font_reader(font)
    return lambda text: convert(read(text))
