import pytest

from wordkin import Project
from wordkin.encoders.sentence import SMALL_ENCODER
from wordkin.evaluation.search import evaluate_search, read_queries

LEAST_MRR = {
    "descriptions": 0.49,
    "learner": 0.50,
    "keywords": 0.73,
    "inflected": 0.93,
    "misspelled": 0.97,
}


@pytest.fixture(scope="module")
def mikmaq(data, tmp_path_factory):
    """With the small encoder, as the default would take minutes. benchmarks/ measures that."""
    project = Project(tmp_path_factory.mktemp("mikmaq"))
    (project.folder / "wordkin.toml").write_text(f'encoder = "{SMALL_ENCODER}"', "utf-8")
    project.import_files(data / "dictionaries/mikmaq/dictionary.csv")
    return project


@pytest.mark.parametrize(("name", "least"), LEAST_MRR.items())
def test_mikmaq_quality_holds(mikmaq, data, name, least):
    queries = read_queries(data / f"dictionaries/mikmaq/queries/{name}.tsv")
    some = queries[:: len(queries) // 1000 + 1]
    assert evaluate_search(mikmaq.search, some).ranks.mrr.value >= least


def test_mikmaq_nonsense_gets_no_hits(mikmaq, data):
    queries = read_queries(data / "dictionaries/mikmaq/queries/nonsense.txt")
    assert evaluate_search(mikmaq.search, queries).no_hits.value >= 0.9


def test_natqgu_is_found_in_each_writing_system_and_without_senses(data, tmp_path):
    from wordkin.formats import ReadOptions, read_dictionary, write_dictionary
    from wordkin.lexicon.entries import Dictionary

    whole = read_dictionary([data / "dictionaries/lift/Natqgu.lift"], ReadOptions()).dictionary
    entries = [entry for entry in whole.entries if len(entry.forms) > 1 or not entry.senses][::40]
    write_dictionary(Dictionary(whole.about, tuple(entries)), tmp_path / "some.lift", tmp_path)
    project = Project(tmp_path)
    project.import_files(tmp_path / "some.lift")
    assert any(not entry.senses for entry in entries)
    for entry in entries:
        for form in entry.headword, *entry.forms:
            hits = project.search(form, include_restricted=True).hits
            assert entry.headword in [hit.headword for hit in hits if hit.match == "exact"]
