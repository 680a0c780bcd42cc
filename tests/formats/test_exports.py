"""What holds for every export. Words are toy strings."""

import errno
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from wordkin.errors import WordkinError
from wordkin.formats import (
    ReadOptions,
    read_dictionary,
    withhold_references,
    write_dictionary,
    write_word2vec,
)
from wordkin.lexicon.entries import About, Dictionary, Entry, Example, Sense

SUFFIXES = [".csv", ".tsv", ".xlsx", ".lift", ".zip", ".json"]

awkward = ["", "zab", "bo\u0302h", "nan", "=ka", "'-a", "4.10", "a; b", ' "x', "a\r\nb\t", "<&>"]
awkward += ["\0", "_x0041_", "#N/A", "headword", "<r>a</r>", "restricted"]
texts = st.sampled_from(awkward) | st.text(max_size=6)
names = st.sampled_from(["note", "access", "homograph", "_a", "entry: a", "fr", "en", "English"])
fields = st.dictionaries(names | texts, texts, max_size=2)


def tuples(items):
    return st.lists(items, max_size=3).map(tuple)


senses = st.builds(
    Sense,
    definition=texts,
    word_class=texts,
    topics=tuples(texts),
    examples=tuples(st.builds(Example, texts, texts)),
    glosses=tuples(texts),
    other_definitions=fields,
    restricted=st.booleans(),
    source_id=texts,
    extra=fields,
)
entries = st.builds(
    Entry,
    headword=st.sampled_from(["zab", "headword", "=ka"]) | texts.map("z{}".format),
    senses=tuples(senses | st.just(Sense())),
    forms=tuples(texts),
    audio=tuples(st.sampled_from(["a.wav", "b/c;d.mp3"])),
    restricted=st.booleans(),
    source_id=texts,
    extra=fields,
)
abouts = st.builds(
    About, texts, st.sampled_from(["", "zzz"]), st.sampled_from(["", "en", "fr"]), texts, fields
)


@pytest.mark.parametrize("suffix", SUFFIXES)
@given(about=abouts, entries=tuples(entries).filter(bool).map(withhold_references))
def test_an_export_imports_again_with_nothing_lost(export, suffix, about, entries):
    dictionary = Dictionary(about, entries)
    assert read_dictionary([export(dictionary, suffix)], ReadOptions()).dictionary == dictionary


def contents(path):
    """All the text in an export, and in the files beside it."""
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            return b"".join(map(archive.read, archive.namelist())).decode()
    return "".join(file.read_text(encoding="utf-8") for file in path.parent.glob("*.*"))


MARK = '<trait name="do-not-publish-in" value="Main Dictionary"/>'
CANARY = '<form lang="zzz"><text>canary</text></form>'
SOURCES = {
    "a.lift": f"""<lift>
    <entry id="canary_1" guid="1"><citation>{CANARY}</citation>{MARK}</entry>
    <entry id="zab_2"><citation><form lang="zzz"><text>zab</text></form></citation>
      <relation type="Compare" ref="canary_1"/><variant ref="1">{CANARY.replace("canary", "z")}
      </variant><note><form lang="en"><text>Not as rude as Canary2.</text></form></note>
      <pronunciation><media href="canary.wav"/>{MARK}</pronunciation>
      <sense><gloss lang="en"><text>stone</text></gloss><relation type="Synonym" ref="canary_1"/>
        <example>{CANARY}{MARK}</example>
        <subsense><illustration href="canary.png"/>{MARK}</subsense></sense>
      <sense>{MARK}<subsense><definition>{CANARY}</definition></subsense></sense>
    </entry></lift>""",
    "a.sfm": "\\lx canary\n\\access no\n\\ge bird\n\\lx zab\n\\ge stone\n\\cf zo; canary 1\n",
    "a.csv": "word,definition,access,See\ncanary,bird,elders,\nzab,stone,,see canary.\n",
}


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("source", SOURCES)
def test_a_public_export_never_names_a_restricted_word(read, export, source, suffix):
    whole = read(SOURCES[source], source).dictionary
    again = read_dictionary([export(whole, suffix)], ReadOptions()).dictionary
    assert again.entries == whole.entries
    public = tuple(filter(None, (entry.public() for entry in again.entries)))
    text = contents(export(replace(again, entries=public), suffix))
    assert "stone" in text
    assert "canary" not in text.lower()


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_terms_of_use_and_recordings_travel_with_an_export(tmp_path, export, suffix):
    (tmp_path / "a.wav").write_bytes(b"sound")
    dictionary = Dictionary(About(terms="Ask the council"), (Entry("zab", audio=("a.wav",)),))
    path = export(dictionary, suffix, tmp_path)
    assert "Ask the council" in contents(path)
    assert read_dictionary([path], ReadOptions()).audio["a.wav"]() == b"sound"


def test_an_export_overwrites_no_other_recording(tmp_path):
    (tmp_path / "audio").mkdir()
    (tmp_path / "audio/a.wav").write_bytes(b"theirs")
    (tmp_path / "a.wav").write_bytes(b"ours")
    dictionary = Dictionary(About(), (Entry("zab", audio=("a.wav",)),))
    with pytest.raises(WordkinError, match="different recording"):
        write_dictionary(dictionary, tmp_path / "out.lift", tmp_path)
    assert (tmp_path / "audio/a.wav").read_bytes() == b"theirs"


def test_a_file_that_excel_holds_open_gets_a_clear_message(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr("pathlib.Path.replace", refuse)
    with pytest.raises(WordkinError, match="open in Excel"):
        write_dictionary(Dictionary(About(), ()), tmp_path / "out.xlsx", tmp_path)


def test_an_unknown_extension_lists_the_known_ones(export):
    with pytest.raises(WordkinError, match=r"\.csv, \.tsv, \.xlsx"):
        export(Dictionary(About(), ()), ".docx")


@pytest.mark.parametrize("name", ["words.vec", "words.bin"])
def test_gensim_loads_vectors_of_phrases_and_homographs(tmp_path, name):
    models = pytest.importorskip("gensim.models")
    words = ["zab zo", "bôh", "bôh", "bôh#2"]
    write_word2vec(words, [[number, 0.5] for number in range(4)], tmp_path / name)
    loaded = models.KeyedVectors.load_word2vec_format(tmp_path / name, binary=name.endswith("bin"))
    assert loaded.index_to_key == ["zab_zo", "bôh", "bôh#2", "bôh#2#2"]
    assert loaded["bôh#2"].tolist() == [2, 0.5]
