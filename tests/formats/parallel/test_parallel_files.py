"""All sentences here are toy strings."""

import pytest
import xlsxwriter

from wordkin.corpus.pairs import Direction, Pair
from wordkin.errors import WordkinError
from wordkin.formats.parallel import read_pairs, write_tmx

IKU_ENG = Direction("iku", "eng")
PAIRS = [("tak mo", "a toy"), ("pi", "so")]


@pytest.fixture
def read(tmp_path):
    def read(direction=IKU_ENG, **texts):
        paths = [tmp_path / name.replace("_", ".") for name in texts]
        for path, text in zip(paths, texts.values(), strict=True):
            path.write_bytes(text.encode())
        return read_pairs(paths, direction)

    return read


@pytest.mark.parametrize(
    "text", ["tak mo\npi", "\ufefftak mo\r\npi\r\n\r\n \n", "tak mo\rpi\r", "tak mo\r\r\npi\r\r\n"]
)
def test_aligned_files_with_any_line_ends(read, text):
    assert read(a_iu=text, a_en="a toy\nso\n") == PAIRS


def test_only_real_line_ends_part_lines(read):
    pairs = read(a_iu="a\u2028b\x0cc\x85d\re\n\npi\n", a_en="one\ntwo\n\n")
    assert pairs == [("a\u2028b\x0cc\x85d\re", "one"), ("", "two"), ("pi", "")]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a_iu": "a\nb\nc\n", "a_en": "a\nb\n"}, r"has 3 lines, but .* has 2"),
        ({"a_en": "a", "a_iu": "b"}, "wrong way round"),
        ({"a_iu": "", "a_en": "\n"}, "no translations"),
        ({"a_csv": "a,b", "b_csv": "c,d"}, "Cannot pair"),
        ({"a_iu": "a, b"}, "not a table"),
        ({"a_xml": "<lift/>"}, "neither TMX nor XLIFF"),
        ({"a_tmx": "<tmx>"}, "cannot be read as XML"),
        ({"a_csv": "a,b,c\nd,e,f"}, "columns are 3"),
        ({"a_csv": "French,English\na,b"}, "French and English"),
        ({"a_csv": "iu-Cans,iu-Latn,en\na,b,c"}, "more than one column could be iu"),
        ({"a_csv": "iu,en\na,b\nc,d\ntak, mo,so"}, "row 4 has more cells"),
        ({"a_csv": "a,b", "direction": Direction("en", "eng")}, "one language twice"),
    ],
)
def test_what_is_wrong_or_unclear_is_named(read, files, message):
    with pytest.raises(WordkinError, match=message):
        read(**files)


@pytest.mark.parametrize(
    "text",
    [
        "tak mo,a toy\npi,so",
        ",tak mo,a toy\n\n,pi,so",
        "Our sentences\n\nENGLISH;Inuktitut (roman)\na toy;tak mo\nso;pi",
        "id,en-CA,iu-Cans-CA,Source\n1,a toy,tak mo,book\n2,so,pi,book",
        "Target\tSource text\na toy\ttak mo\nso\tpi",
        "Source (English),Target (Inuktitut)\na toy,tak mo\nso,pi",
        "No.,English translation,Toyish\n1,a toy,tak mo\n2,so,pi",
        "iku,eng,Access\ntak mo,a toy,\nmo,secret,elders\niku,eng,Access\npi,so,public",
    ],
)
def test_tables_as_people_head_them(read, text):
    assert read(a_csv=text) == PAIRS


def test_a_workbook_gives_its_visible_sheets_of_pairs(tmp_path, caplog):
    sheets = {"About": [["toys"]], "A": [["iu", "en"], PAIRS[0]], "B": [["en", "iu"], ["so", "pi"]]}
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as workbook:
        for name, rows in (sheets | {"Hidden": sheets["A"]}).items():
            sheet = workbook.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
        sheet.hide()
    assert read_pairs([tmp_path / "a.xlsx"], IKU_ENG) == PAIRS
    assert "sheet About" in caplog.text


def tu(english, other, attributes="", prop=""):
    return (
        f'<tu {attributes}>{prop}<tuv xml:lang="EN-ca"><seg>{english}</seg></tuv>'
        f'<tuv xml:lang="iu-Cans-CA"><seg>{other}</seg></tuv></tu>'
    )


def test_tmx_gives_peoples_words_without_codes(read, caplog):
    units = [
        tu(
            '<bpt i="1">&lt;b></bpt>a<ept i="1">&lt;/b></ept> <hi>toy</hi>',
            "tak<ph>&lt;br/></ph>mo",
        ),
        tu("so<ph>x<sub>a note</sub></ph>", "pi", 'creationid="MT!" changeid="toy"'),
        tu("draft", "mo", 'creationid="MT!"'),
        tu("draft", "mo", prop='<prop type="x-Origin">nmt</prop>'),
    ]
    text = f"<tmx><body>{''.join(units)}</body></tmx>"
    assert read(a_tmx=text) == PAIRS
    assert "left out 2" in caplog.text
    assert read(IKU_ENG.reversed(), a_tmx=text)[0] == ("a toy", "tak mo")
    with pytest.raises(WordkinError, match="languages are: en, iu"):
        read(Direction("crk", "eng"), a_tmx=text)


@pytest.mark.parametrize("target_language", ['target-language="iu"', ""])
def test_xliff_1(read, target_language):
    text = f"""<xliff xmlns="urn:oasis:names:tc:xliff:document:1.2">
    <file source-language="en" {target_language}><body>
    <trans-unit><source>a toy so</source>
      <seg-source><mrk mtype="seg" mid="1">a <g>toy</g></mrk> <mrk mtype="seg" mid="2">so</mrk>
      <mrk mtype="seg" mid="3">draft</mrk></seg-source>
      <target><mrk mtype="seg" mid="2">p<x/>i</mrk><mrk mtype="seg" mid="1">tak mo</mrk>
      <mrk mtype="seg" mid="3">mo</mrk></target>
      <seg-defs><seg id="3" origin="mt"/></seg-defs></trans-unit>
    <trans-unit><source>a</source><target state-qualifier="mt-suggestion">b</target></trans-unit>
    <trans-unit><source>c</source><target state="needs-translation">c</target></trans-unit>
    <trans-unit><source>d</source><alt-trans><target>e</target></alt-trans></trans-unit>
    <group translate="no"><trans-unit><source>f</source><target>g</target></trans-unit></group>
    </body></file></xliff>"""
    assert read(a_xlf=text) == [*PAIRS, ("", "c"), ("", "d")]


def test_xliff_2(read):
    text = """<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" srcLang="iu" trgLang="en">
    <file><unit><segment><source><pc>tak</pc><ph subType="xlf:lb"/>mo</source>
      <target><sc/>a toy<ec/></target></segment><ignorable><source> </source></ignorable>
    <segment state="final" subState="x:mt"><source>pi</source><target>so</target></segment>
    <segment state="translated" subState="x:mt"><source>a</source><target>b</target></segment>
    <segment state="initial"><source>c</source><target>c</target></segment></unit></file></xliff>"""
    assert read(a_xliff=text) == [*PAIRS, ("c", "")]


def test_written_tmx_reads_back(tmp_path):
    path = tmp_path / "out.tmx"
    write_tmx([Pair("ᑕᑕ <b> &\x0bmo", '"toy" ]]>')], IKU_ENG, path, "Ask <us> first")
    assert read_pairs([path], IKU_ENG) == [("ᑕᑕ <b> & mo", '"toy" ]]>')]
    assert "<note>Ask &lt;us&gt; first</note>" in path.read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "pair", "count"),
    [
        ("ImportTest2A.tmx", "eng-fra", 7),
        ("test-level2.tmx", "be-en", 4),
        ("file-XLIFFFilter-tags.xlf", "en-be", 10),
    ],
)
def test_files_from_other_programs(data, name, pair, count):
    pairs = read_pairs([data / "parallel" / "formats" / name], Direction.parse(pair))
    assert len(pairs) == count
    assert all(side and "<b>" not in side for pair in pairs for side in pair)
