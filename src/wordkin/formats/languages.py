"""Language tags and names, brought to one short code each."""

import re
from collections.abc import Mapping
from functools import lru_cache

from wordkin.corpus.pairs import Direction
from wordkin.errors import WordkinError
from wordkin.orthography.characters import unaccented

# The languages that definitions are usually written in, by what files call them.
_NAMES = {
    "en": "eng english anglais ingles tuluttut tuluttuua",
    "fr": "fra fre frn french francais frances",
    "es": "spa spn esp spanish espagnol espanol espanhol castellano",
    "pt": "por portuguese portugais portugues",
    "da": "dan danish dansk qallunaatut",
    "de": "deu ger german deutsch",
    "id": "ind indonesian",
    "it": "ita italian",
    "ms": "msa malay",
    "nl": "nld dut dutch",
    "ru": "rus russian",
}
CODES = {name: code for code, names in _NAMES.items() for name in [code, *names.split()]}


# Languages that are translated. They stay out of CODES, where a name marks a column of definitions.
_TRANSLATED = {
    "iu": "iku ike inuktitut inuktut ᐃᓄᒃᑎᑐᑦ",
    "ikt": "inuinnaqtun",
    "ik": "ipk inupiaq",
    "kl": "kal kalaallisut greenlandic",
    "cr": "cre cree",
    "crk": "plainscree nehiyawewin",
    "cwd": "woodscree",
    "oj": "oji ojibwe ojibwa anishinaabemowin",
    "mic": "mikmaq migmaq",
    "pqm": "wolastoqey maliseet passamaquoddy",
    "arp": "arapaho",
    "moh": "mohawk kanienkeha",
    "chr": "cherokee",
    "nv": "nav navajo",
    "qu": "que quechua",
    "ay": "aym aymara",
    "gn": "grn guarani",
    "mi": "mri mao maori",
}
_KEYS = CODES | {
    name: code for code, names in _TRANSLATED.items() for name in [code, *names.split()]
}


def plain_name(name: str) -> str:
    """A label without its case, accents and apostrophes. Never used on a dictionary's words."""
    return re.sub("['’ʼ]", "", unaccented(name.casefold()))


@lru_cache(maxsize=1024)
def words_of(header: str) -> str:
    """`Part_of_Speech` and `partOfSpeech` are both `part of speech`."""
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])|(?<=[A-Za-z])(?=\d)", " ", header)
    return " ".join(re.findall(r"[^\W_]+", plain_name(spaced).replace("(s)", "")))


@lru_cache(maxsize=1024)
def language_code(tag: str) -> str:
    """`en-CA`, `Eng` and `English` are all `en`."""
    first = re.split("[-_]", plain_name(tag.strip()))[0]
    if first in ("qaa", "x"):  # a private tag means nothing without the rest
        return tag
    return CODES.get(first, first)


@lru_cache(maxsize=1024)
def language_key(tag: str) -> str:
    """One code for each language of a translation: `iku`, `iu-Cans-CA` and `Inuktitut` are `iu`."""
    first = re.split("[-_(]", plain_name(tag))[0].replace(" ", "").strip()
    return _KEYS.get(first, first)


def is_known_language(tag: str) -> bool:
    return language_key(tag) in _KEYS


def language_keys(direction: Direction) -> Direction:
    """The same for `iku-eng` and `iu-en`."""
    keys = Direction(language_key(direction.source), language_key(direction.target))
    if keys.source == keys.target:
        raise WordkinError(f"{direction} names one language twice. Give two, as in iku-eng.")
    return keys


def is_language_code(code: str) -> bool:
    """Whether it can stand in a file as a tag, and be read back as itself."""
    return bool(re.fullmatch("[A-Za-z0-9-]+", code)) and language_code(code) == code


def choose_definition_language(counts: Mapping[str, int], wanted: str) -> str:
    """Which of a file's languages to search, given how many meanings it has in each.

    English is the default, unless the file has only a sprinkling of it.
    """
    if wanted in counts:
        return wanted
    if not counts:
        return ""
    commonest = max(counts, key=counts.__getitem__)
    return "en" if counts.get("en", 0) * 5 >= max(counts[commonest], 1) else commonest
