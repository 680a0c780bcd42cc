from wordkin.models.wordnet import find_wordnet
from wordkin.search.glosses import Thesaurus


def test_a_rare_meaning_is_glossed_only_if_it_is_a_thing_of_daily_life():
    glosses, _ = Thesaurus(find_wordnet()).describe("beaver", "noun")
    texts = " ".join(gloss.text for gloss in glosses)
    assert "beaver (animal): large semiaquatic rodent" in texts
    assert "helmet" not in texts


def test_other_ways_to_say_a_definition_and_its_words():
    thesaurus = Thesaurus(find_wordnet())
    assert "egg on" in thesaurus.describe("he incites someone", "")[1]
    assert "buy" in thesaurus.synonyms("purchases")


def test_without_wordnet_nothing_is_added():
    thesaurus = Thesaurus(None)
    assert (thesaurus.describe("beaver", ""), thesaurus.synonyms("beaver")) == (([], []), [])
