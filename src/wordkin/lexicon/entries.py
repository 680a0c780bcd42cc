"""What a dictionary is made of. These types are also the stored and the JSON format."""

from typing import NamedTuple

from msgspec import Struct, structs

# The sample dictionary's terms of use, so that the label goes wherever its words go.
SAMPLE_LABEL = (
    "This sample is model-written and has not been reviewed by a speaker. "
    "Use it only for trying the tool."
)

HOMOGRAPH = "homograph"  # the key of a homograph number in an entry's `extra`


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """Plain immutable data. Text is kept as the source spelled it."""


class Example(Record, frozen=True):
    text: str
    translation: str = ""


class Sense(Record, frozen=True):
    definition: str = ""  # in the dictionary's definition language
    word_class: str = ""
    topics: tuple[str, ...] = ()
    examples: tuple[Example, ...] = ()
    glosses: tuple[str, ...] = ()  # short equivalents and search words, beside the definition
    other_definitions: dict[str, str] = {}  # by language code
    restricted: bool = False
    source_id: str = ""  # the id that the file gave it, if any
    extra: dict[str, str] = {}  # fields that wordkin does not understand, by their own names
    restricted_extra: dict[str, str] = {}  # the same, where they name something restricted

    @property
    def definition_or_other(self) -> str:
        """For showing: a definition in another language is better than none."""
        return self.definition or next(iter(self.other_definitions.values()), "")


class Entry(Record, frozen=True):
    headword: str
    senses: tuple[Sense, ...] = ()
    forms: tuple[str, ...] = ()  # other spellings, scripts and inflections that find this entry
    audio: tuple[str, ...] = ()  # relative to the project's audio folder, with forward slashes
    restricted: bool = False
    source_id: str = ""
    extra: dict[str, str] = {}  # keys that start with "_" are not meant for people's eyes
    restricted_extra: dict[str, str] = {}

    @property
    def is_all_public(self) -> bool:
        return not (self.restricted or any(sense.restricted for sense in self.senses))

    def public(self) -> "Entry | None":
        """The part of this entry that anyone may see, if there is one."""
        senses = tuple(
            structs.replace(sense, restricted_extra={}) if sense.restricted_extra else sense
            for sense in self.senses
            if not sense.restricted
        )
        if self.restricted or (self.senses and not senses):
            return None
        return structs.replace(self, senses=senses, restricted_extra={})


class Place(NamedTuple):
    """Where a sense is."""

    entry_id: int
    number: int  # of the sense, counting restricted ones


class About(Record, frozen=True):
    """What holds for a dictionary as a whole."""

    title: str = ""
    language: str = ""
    definition_language: str = "en"
    terms: str = ""  # terms of use; they travel into every export and model card
    extra: dict[str, str] = {}

    @property
    def is_sample(self) -> bool:
        return SAMPLE_LABEL in self.terms

    def with_terms(self, terms: str) -> "About":
        """These terms of use as well as its own."""
        if terms in self.terms:
            return self
        return structs.replace(self, terms=f"{self.terms}\n\n{terms}".strip())


class Dictionary(Record, frozen=True):
    about: About
    entries: tuple[Entry, ...]
