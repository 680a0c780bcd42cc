"""`wordkin.toml`: the settings that a person may edit. wordkin only ever writes the blank one."""

import tomllib
from pathlib import Path
from typing import Literal

import msgspec

from wordkin.errors import WordkinError
from wordkin.lexicon.entries import About
from wordkin.orthography import Alphabet

BLANK = """\
# Settings for this wordkin project. All are optional: to use one, remove the # before it.

# title = "Our dictionary"
# The language's ISO 639 code. Inuktitut (iku), Plains Cree (crk), Mi'kmaq (mic) and
# Wolastoqey (pqm) come with their alphabets.
# language = "mic"
# Terms of use. They are shown on the web page and go into every export and model card.
# terms = "For use in our school only."
# In a LIFT file, heed only this publication's do-not-publish marks.
# publication = "Main Dictionary"
# The sentence encoder: a folder, or a name on huggingface.co. This one is quicker than the usual
# one for English, and finds less.
# encoder = "sentence-transformers/all-MiniLM-L6-v2"

[alphabet]
# letters = "a c ch d u '"
# ignorable = "-"
# look_alikes = ["ł &"]
# confusions = ["k g", "t d"]

# What people see in the browser without the editor's link, besides the public entries.
[visitors]
# Sentences from the project's texts and its translators' work:
# sentences = true
# Drafts by the machine translator:
# drafts = true

# Only for `wordkin evaluate classes`: what the dictionary's tags mean. The preset knows the usual
# Algonquian ones (NA, VTI...); "none" turns it off.
[classes]
# preset = "algonquian"
# tags = { "v.tr" = "verb transitive", "n.an" = "noun animate" }
"""


class ClassSettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    preset: Literal["algonquian", "none"] = "algonquian"
    tags: dict[str, str] = {}  # a part of speech, then perhaps animacy and transitivity


class Visitors(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    sentences: bool = False
    drafts: bool = False


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str = ""
    language: str = ""
    terms: str = ""
    publication: str = ""
    encoder: str = ""
    alphabet: Alphabet = Alphabet()
    visitors: Visitors = Visitors()
    classes: ClassSettings = ClassSettings()

    def applied_to(self, about: About) -> About:
        """What is set here overrides a file's title and language, and adds to its terms."""
        return msgspec.structs.replace(
            about.with_terms(self.terms),
            title=self.title or about.title,
            language=self.language or about.language,
        )


def read_settings(path: Path) -> Settings:
    if not path.exists():
        return Settings()
    try:
        return msgspec.convert(tomllib.loads(path.read_text("utf-8-sig")), Settings)
    except UnicodeDecodeError as error:
        raise WordkinError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from error
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise WordkinError(
            f"{path} has a mistake: {error}. Correct that setting, or put a # before it. "
            'Text goes in straight quotes, and lists in brackets: confusions = ["k g", "t d"]'
        ) from error
