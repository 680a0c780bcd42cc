"""The alphabets that ship with wordkin, one data file a language."""

import re
from functools import cache

import msgspec

from wordkin.orthography.alphabet import Alphabet
from wordkin.orthography.tables import DATA, read_table


class Profile(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    codes: tuple[str, ...]
    sources: tuple[str, ...]
    alphabet: Alphabet


@cache
def profiles() -> tuple[Profile, ...]:
    return tuple(
        msgspec.convert(read_table(f"profiles/{path.stem}"), Profile)
        for path in sorted((DATA / "profiles").glob("*.toml"))
    )


def profiled_alphabet(language: str) -> Alphabet:
    """The alphabet for a code such as `iu` or `iu-Cans-CA`, or a name; empty if none ships."""
    code = re.split("[-_]", language.strip().lower())[0]
    named = (
        p for p in profiles() if code in (*p.codes, p.name.lower(), p.name.lower().split()[-1])
    )
    return next((profile.alphabet for profile in named), Alphabet())
