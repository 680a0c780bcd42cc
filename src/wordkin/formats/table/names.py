"""The usual names of a dictionary's columns, and what a header says of its column."""

import re
from functools import lru_cache
from typing import NamedTuple

from wordkin.formats.access import is_access_field
from wordkin.formats.languages import CODES, language_code, words_of

# By the header's language, then by role, the likeliest first. Names are folded.
_NAMES = {
    "en": {
        "headword": "headword, head word, headwords, lemma, citation form, lexeme, lexeme form, "
        "lexical unit, lx, word, words, vernacular, term, entry, head, title, morpheme, form",
        "definition": "definition, definitions, def, meaning, meanings, mean, translation, "
        "translations, gloss, glosses, sense, description",
        "word_class": "word class, wordclass, part of speech, parts of speech, partofspeech, pos, "
        "ps, grammatical category, grammatical info, lexical category, word type, class, type, "
        "nature",
        "topics": "topics, topic, semantic domain, semantic domains, domain, domains, category, "
        "categories, theme, themes, semantic field, tags",
        "example": "example, examples, example sentence, sentence, sample sentence",
        "example_translation": "example translation, example translations, example gloss, "
        "example meaning, sentence translation, example sentence translation, "
        "translation of example",
        "glosses": "keywords, keyword, search words, reversal, reversals",
        "forms": "forms, other forms, inflected forms, variant, variants, variant form, "
        "alternate spelling, alternate spellings, alternative spelling, plural, syllabics",
        "audio": "audio, audio file, audio filename, sound, sound file, recording",
        "id": "id, entry id, guid, uuid",
        "sense_id": "sense id",
        "homograph": "homograph, homograph number, homonym, homonym number, hm, nb",
        "entry_number": "entry number",
        "notes": "note, notes, comment, comments, source, speaker, dialect, pronunciation, date",
    },
    "fr": {
        "headword": "vedette, mot vedette, lemme, mot, mots, entree, terme",
        "definition": "definition, sens, signification, traduction, glose",
        "word_class": "categorie grammaticale, classe grammaticale, partie du discours, classe",
        "topics": "theme, sujet, domaine, domaine semantique, champ semantique, categorie",
        "example": "exemple, exemples",
        "example_translation": "traduction de lexemple, traduction exemple",
        "forms": "variante, variantes, pluriel",
        "notes": "remarque, remarques, commentaire",
    },
    "es": {
        "headword": "lema, palabra, entrada, vocablo, termino",
        "definition": "definicion, significado, traduccion, glosa",
        "word_class": "categoria gramatical, clase de palabra, parte de la oracion, clase",
        "topics": "tema, temas, campo semantico, dominio semantico, dominio, categoria",
        "example": "ejemplo, ejemplos",
        "example_translation": "traduccion del ejemplo, traduccion ejemplo",
        "notes": "nota, notas, comentario",
    },
    "pt": {
        "headword": "lema, palavra, entrada, verbete, termo",
        "definition": "definicao, significado, traducao, glosa",
        "word_class": "classe gramatical, classe de palavra",
        "example": "exemplo, exemplos",
        "example_translation": "traducao do exemplo, traducao exemplo",
    },
    "kl": {
        "headword": "ujartugassaq, oqaaseq",
        "word_class": "suussusaa, suussusia",
        "example": "assersuut",
    },
}
_VOCABULARY = {
    language: {role: names.split(", ") for role, names in roles.items()}
    for language, roles in _NAMES.items()
}
_ROLES = {
    name: (role, rank)
    for roles in reversed(_VOCABULARY.values())
    for role, names in roles.items()
    for rank, name in enumerate(names)
}

# A column named for one of these holds the words, not their meanings.
_LANGUAGES = (
    "algonquin anishinaabemowin arapaho atikamekw aymara blackfoot cayuga cherokee cheyenne "
    "choctaw cree dakota dene greenlandic guarani gwichin haida halkomelem hawaiian innu "
    "inuinnaqtun inuktitut inuktut inupiaq kalaallisut kanienkeha kichwa lakota maliseet maori "
    "mapudungun maya michif migmaq mikmaq mohawk nahuatl naskapi navajo nehiyawewin ojibwe oneida "
    "passamaquoddy quechua seneca tlingit wixarika wolastoqey yupik"
)
_VERNACULARS = set(_LANGUAGES.split())
_LONGEST_NAME = 10  # words, of a header that names a language and a role

# A column whose name has only these words gives a grammatical feature, as in a table of endings.
_FEATURES = {
    word: feature
    for feature, words in {
        "mood": "mood mode modo",
        "tense": "tense temps tiempo",
        "aspect": "aspect aspecto",
        "polarity": "polarity posneg",
        "case": "case cas caso",
        "person": "person pers per personne persona",
        "number": "number numb nombre numero",
    }.items()
    for word in words.split()
}
_ARGUMENTS = {
    word: argument
    for argument, words in {
        "subject": "subject subj sujet sujeto",
        "object": "object obj objet objeto",
        "possessor": "possessor poss possesseur poseedor",
    }.items()
    for word in words.split()
}

# Columns that only wordkin's own exports have.
ABOUT_COLUMNS = {
    "dictionary_title": "title",
    "dictionary_language": "language",
    "definition_language": "definition_language",
    "terms_of_use": "terms",
}
ROW_DATA = "wordkin_data"
ABOUT_DATA = "wordkin_dictionary_data"
ENTRY_FIELD = "entry: "
SENSE_FIELD = "sense: "


class Heading(NamedTuple):
    role: str = ""  # "" if the name is not known
    rank: int = 0  # of several columns for one role, the lowest wins
    language: str = ""  # the definition language that it names, if any
    number: int = 1  # 2 for "Example 2"


def heading(header: str, language: str = "") -> Heading:
    """What a header says of its column, in a dictionary of that language."""
    name = words_of(header)
    if (own := name.replace(" ", "_")) in (*ABOUT_COLUMNS, ROW_DATA, ABOUT_DATA):
        return Heading(own)
    if header.startswith((ENTRY_FIELD, SENSE_FIELD)):
        return Heading("notes")
    if tagged := re.fullmatch(r"definition \[([\w-]+)\]", header, re.IGNORECASE):
        return Heading("definition", language=language_code(tagged[1]))
    numbered = re.fullmatch(r"(.+?) (\d{1,3})( translation)?", name)
    if numbered:
        name = numbered[1] + (numbered[3] or "")
    found = _named(name, words_of(language))
    return found._replace(number=int(numbered[2])) if numbered else found


def _named(name: str, language: str) -> Heading:
    if is_access_field(name):
        return Heading("entry_access" if name == "entry access" else "access")
    if name in _ROLES:
        return Heading(*_ROLES[name])
    words = [word for word in name.split() if word not in ("in", "the")]
    for word in words if len(words) <= _LONGEST_NAME else ():
        rest = " ".join(other for other in words if other != word)
        role, rank = _ROLES.get(rest or "word", ("", 0))
        if word == language or word in _VERNACULARS:
            if role in ("headword", "example", "forms"):
                return Heading(role, rank)
        elif word in CODES and (len(word) > 2 or role != "headword" or not rest):
            if role in ("headword", "definition"):
                return Heading("definition", rank if role == "definition" else 99, CODES[word])
            if role in ("example", "example_translation"):
                return Heading("example_translation", rank, CODES[word])
    return Heading()


class Feature(NamedTuple):
    name: str
    argument: str = ""  # whose person or number it is


@lru_cache(maxsize=1024)
def grammatical_feature(header: str) -> Feature | None:
    """The feature that a header such as "Case" or "Person of subject" names, if any."""
    words = [word for word in words_of(header).split() if word not in ("of", "the", "de", "du")]
    names = [_FEATURES[word] for word in words if word in _FEATURES]
    arguments = [_ARGUMENTS[word] for word in words if word in _ARGUMENTS]
    is_feature = len(names) == 1 and len(arguments) == len(words) - 1 <= 1
    return Feature(*names, *arguments) if is_feature else None


def names_a_translation(header: str) -> bool:
    """Whether a definition's header, such as "English" or "Translation", could be an example's."""
    return all(
        word in CODES or word.isdigit() or word.startswith(("transl", "tradu"))
        for word in words_of(header).split()
    )


def language_of_headers(headword: str, definition: str) -> str:
    """A table headed `palabra` and `significado` defines its words in Spanish."""
    languages = [
        language
        for language, roles in _VOCABULARY.items()
        if words_of(definition) in roles.get("definition", ())
    ]
    if len(languages) > 1:
        languages = [
            each for each in languages if words_of(headword) in _VOCABULARY[each]["headword"]
        ]
    # English headers are used all over the world, whatever the definitions are in.
    return languages[0] if len(languages) == 1 and languages != ["en"] else ""
