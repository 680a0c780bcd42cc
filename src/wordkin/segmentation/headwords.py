"""Which of the dictionary's words a model may learn."""

from wordkin.formats.forms import telling_forms
from wordkin.lexicon.entries import Dictionary, Entry
from wordkin.segmentation.spelling import Spelling


def headword_keys(dictionary: Dictionary, spelling: Spelling) -> tuple[set[str], set[str]]:
    """The words of the public headwords, and the one-word forms that are only restricted."""

    def single_words(entry: Entry | None) -> set[str]:
        forms = map(spelling.keys, telling_forms(entry) if entry else ())
        return {words[0] for words in forms if len(words) == 1}

    public: set[str] = set()
    restricted: set[str] = set()
    for entry in dictionary.entries:
        if shown := entry.public():
            public.update(spelling.keys(entry.headword))
        if not entry.is_all_public:
            restricted |= single_words(entry) - single_words(shown)
    return public, restricted - public
