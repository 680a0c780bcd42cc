"""What an import read, and what it did to the dictionary."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator

from msgspec import Struct

from wordkin.formats import Skipped
from wordkin.lexicon.contents import Contents
from wordkin.lexicon.entries import About, Entry
from wordkin.orthography import Orthography
from wordkin.search.index import Index

EXAMPLES_SHOWN = 3
ENOUGH_WORDS = 30  # to judge a language by


class ImportReport(Struct, frozen=True):
    contents: Contents
    definition_language: str
    added: int
    changed: int
    removed: int
    encoded: int  # texts whose vectors were not at hand from the last import
    skipped: list[Skipped] = []
    notes: list[str] = []


def with_examples(what: str, headwords: list[str]) -> str:
    return f"{what}: {len(headwords):,}, such as {', '.join(headwords[:EXAMPLES_SHOWN])}."


def strange_letter_notes(entries: Iterable[Entry], orthography: Orthography) -> list[str]:
    headwords = defaultdict(list)
    for entry in entries:
        for letter in orthography.strange_letters(entry.headword):
            headwords[letter].append(entry.headword)
    return [
        with_examples(f'The alphabet has no letter "{letter}". Headwords with it', words)
        for letter, words in headwords.items()
    ]


def repeated_id_notes(entries: Collection[Entry]) -> list[str]:
    """Copying a row copies its id, and FieldWorks would merge the two words."""
    uses = Counter(entry.source_id for entry in entries)
    headwords = [e.headword for e in entries if e.source_id and uses[e.source_id] > 1]
    return [with_examples("Entries that share an id with another", headwords)] if headwords else []


def language_notes(about: About, index: Index) -> Iterator[str]:
    if about.language not in ("", index.recipe.language):
        yield (
            f"The language is '{index.recipe.language}', as wordkin.toml says, and not "
            f"'{about.language}'. Change it there if that is wrong."
        )
    stems = [index.terms.stem(word) for word in index.meanings.vocabulary]
    english = sum(stem in index.everyday_stems for stem in stems)
    if index.everyday_stems and len(stems) >= ENOUGH_WORDS and english < len(stems) / 2:
        yield (
            "Most words in the definitions are not English. Import again with "
            "--definition-language and their language's code, such as fr, es or pt."
        )
