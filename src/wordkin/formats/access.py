"""What the marks in an access column mean. One that is not understood means restricted."""

from functools import lru_cache

from wordkin.formats.languages import plain_name, words_of

_OPEN = {"public", "publique", "publico", "publica", "open", "ouvert", "abierto", "aberto"}
_OPEN |= {"unrestricted", "everyone"}
YES = {"yes", "y", "true", "1", "oui", "vrai", "si", "sim", "verdadero", "verdadeiro"}
NO = {"no", "n", "false", "0", "non", "faux", "nao", "falso"}

_LEVELS = _OPEN | {""}
_NOT_RESTRICTED = _OPEN | NO | {"", "none"}

# The marks that leave a word public, under each name that an access column goes by.
_PUBLIC_MARKS = {
    name: marks
    for names, marks in [
        ("permission, permissions, privacy", _LEVELS),
        ("private, is private, sacred, secret, do not publish, prive, privado", _NOT_RESTRICTED),
        ("restriction, restrictions, access restriction, access restrictions", _NOT_RESTRICTED),
        ("public, is public, publish, publique, publier, publico, publicar", _OPEN | YES),
        ("published, visible, public access", _OPEN | YES),
    ]
    for name in names.split(", ")
}
# Any name with one of these words in it is such a column too, as in "Access level".
_TELLING_WORDS = {
    word: marks
    for words, marks in [
        ("restricted confidential sensitive restreint restringido restrito", _NOT_RESTRICTED),
        ("access acces acceso acesso visibility visibilite visibilidad visibilidade", _LEVELS),
    ]
    for word in words.split()
}


@lru_cache(maxsize=1024)
def _public_marks(field: str) -> set[str] | None:
    name = words_of(field)
    telling = (marks for word, marks in _TELLING_WORDS.items() if word in name.split())
    return _PUBLIC_MARKS.get(name) or next(telling, None)


@lru_cache(maxsize=1024)
def is_access_field(name: str) -> bool:
    return _public_marks(name) is not None


def is_restricted(mark: str, field: str) -> bool:
    """Whether this mark, in the access column or field of this name, keeps a word private."""
    return plain_name(mark) not in (_public_marks(field) or _LEVELS)


def has_restricting_field(fields: dict[str, str]) -> bool:
    for name, mark in fields.items():  # noqa: SIM110 (a generator would slow every LIFT record)
        if _public_marks(name) and is_restricted(mark, name):
            return True
    return False
