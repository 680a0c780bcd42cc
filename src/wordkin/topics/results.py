"""What the topic tools answer. These types are also the JSON format."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from wordkin.formats.word_list import ListedWord


class TopicSuggestion(Struct, frozen=True):
    topic: str
    confidence: float
    id: int  # by which to accept or reject it


class TopicSuggestions(Struct, frozen=True):
    headword: str
    definition: str
    suggestions: list[TopicSuggestion]  # best first
    origin: str = "machine"


class Group(Struct, frozen=True):
    name: str
    words: list[ListedWord]  # the most typical first
    origin: str = "machine"


class MappedWord(Struct, frozen=True):
    entry_id: int
    headword: str
    definition: str
    word_class: str
    topics: list[str]
    x: float
    y: float


class Island(Struct, frozen=True):
    """A circle on the map, with words that a machine finds alike."""

    name: str
    x: float
    y: float
    radius: float
    words: list[MappedWord]

    def respelled(self, write: Callable[[str], str]) -> "Island":
        return replace(self, words=[replace(w, headword=write(w.headword)) for w in self.words])
