"""All sentences here are toy strings."""

import zipfile

import pytest
from lxml import etree

from wordkin.errors import WordkinError
from wordkin.formats.documents import open_document

W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def translate(tmp_path, name, content, translations):
    (tmp_path / name).write_bytes(content.encode())
    document = open_document(tmp_path / name)
    document.save(translations, tmp_path / f"out-{name}", "Draft")
    return document.segments, (tmp_path / f"out-{name}").read_bytes().decode()


def test_text_keeps_its_line_ends_and_indentation(tmp_path):
    text = "\ufefftak\r\n\r\n  mo\x0cpi \nka"
    assert translate(tmp_path, "a.iu", text, ["one\ntwo", "", "three", " "]) == (
        ["tak", "", "mo\x0cpi", "ka"],
        "\ufeffone two\r\n\r\n  three \nka",
    )


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r\r\n", "\r"])
def test_subtitles_keep_numbers_times_and_whole_styles(tmp_path, end):
    def srt(*cues):
        times = "00:00:01,000 --> 00:00:02,000"
        return "\n\n".join(f"{n}\n{times}\n{cue}" for n, cue in enumerate(cues, 7)).replace(
            "\n", end
        )

    long = "a toy line that is too long", "to stand on a single line"
    original = srt("{\\an8}<i>tak\nmo</i>", "", "1999", "- pi\n- ka", "<b>ta</b> ki")
    assert translate(tmp_path, "a.SRT", original, ["one", "1999", "- a - b", " ".join(long)]) == (
        ["tak mo", "1999", "- pi - ka", "ta ki"],
        srt("{\\an8}<i>one</i>", "", "1999", "- a\n- b", "\n".join(long)),
    )


def run(text):
    return f"<r><t>{text}</t></r>"


def field(instruction, shown):
    marks = [f'<r><fldChar w:fldCharType="{each}"/></r>' for each in ("begin", "separate", "end")]
    return f"{marks[0]}<r><instrText>{instruction}</instrText></r>{marks[1]}{run(shown)}{marks[2]}"


def word_file(path, body, **others):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in (others | {"document": f"<body>{body}</body>"}).items():
            xml = f'<{name} xmlns="{W}" xmlns:w="{W}">{content}</{name}>'
            archive.writestr(f"word/{name}.xml", xml)
        archive.writestr("word/media/image1.png", b"picture")
    return open_document(path)


def texts(path):
    with zipfile.ZipFile(path) as archive:
        root = etree.fromstring(archive.read("word/document.xml"))
    return [node.text for node in root.iter("{*}t") if node.text]


def test_word_text_is_found_everywhere_and_the_rest_is_kept(tmp_path):
    box = f"<txbxContent><p>{run('box')}</p></txbxContent>"
    body = f"""<p>{run("ta")}<r><rPr><b/></rPr><t>k</t><noBreakHyphen/><t>mo</t></r>
      <del><r><delText>gone</delText></r></del><moveFrom>{run("moved")}</moveFrom></p><p/>
    <tbl><tr><tc><tbl><tr><tc><p>{run("inner")}<r><tab/></r>{run("12")}</p></tc></tr></tbl></tc></tr>
    </tbl><p>{run("out")}<r><AlternateContent><Choice>{box}</Choice><Fallback>{box}</Fallback>
    </AlternateContent></r>{run("side")}</p>"""
    others = {"header1": f"<p>{run('head')}</p>", "footnotes": f"<p>{run('foot')}</p>"}
    document = word_file(tmp_path / "a.docx", body, **others)
    assert document.segments == ["tak\u2011mo", "inner", "outside", "box", "foot", "head"]

    out = tmp_path / "out.docx"
    document.save(["<1>\x00&", "b", "c", "d", "e", "f"], out, "Machine draft")
    assert open_document(out).segments == ["Machine draft", "b", "d", "c", "e", "f"]
    assert texts(out) == ["Machine draft", "<1> &", "moved", "b", "12", "d", "d", "c"]
    assert zipfile.ZipFile(out).read("word/media/image1.png") == b"picture"


LINK = f"{run('tak ')}<hyperlink>{run('mo.org')}</hyperlink>{run(' pi')}"
PAGE = run("tak ") + field("PAGE", "3")


@pytest.mark.parametrize(
    ("paragraph", "translation", "expected"),
    [
        (LINK, "do go to mo.org.", ["do go to ", "mo.org", "."]),
        (LINK, "a b c", ["a ", "b", " c"]),
        (PAGE, "the page 3", ["the page ", "3"]),
        (PAGE, "3 pages", ["pages ", "3"]),
        (PAGE + run(" mo"), "a b", ["a ", "3", " b"]),
        (field("HYPERLINK x", "tak"), "a toy", ["a toy"]),
        (f"{run('tak.')}<r><footnoteReference/></r>{run(' mo.')}", "A. B.", ["A.", " B."]),
    ],
)
def test_links_fields_and_marks_stay_in_a_sentence(tmp_path, paragraph, translation, expected):
    word_file(tmp_path / "a.docx", f"<p>{paragraph}</p>").save([translation], tmp_path / "b.docx")
    assert texts(tmp_path / "b.docx") == expected


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("~$a.docx", "lock file"),
        ("a.doc", "Save it as a Word file"),
        ("a.PDF", "Save it as a Word file"),
        ("a.docx", "not really a .docx"),
        ("a.srt", "no times"),
    ],
)
def test_what_cannot_be_opened_is_explained(write, name, message):
    with pytest.raises(WordkinError, match=message):
        open_document(write("tak", name))


@pytest.mark.parametrize(
    ("translations", "name", "message"),
    [(["a"], "x/../a.txt", "the original"), (["a"], "b.docx", r"\.txt"), ([], "b.txt", "needs 1")],
)
def test_a_wrong_save_is_refused(write, tmp_path, translations, name, message):
    (tmp_path / "x").mkdir()
    source = write("tak", "a.txt")
    with pytest.raises(WordkinError, match=message):
        open_document(source).save(translations, tmp_path / name)
    assert source.read_text("utf-8") == "tak"


@pytest.mark.parametrize("name", ["file-OpenXMLFilter-tables.docx", "file-SrtFilter-mixedEol.srt"])
def test_files_from_other_programs(data, tmp_path, name):
    document = open_document(data / "parallel" / "formats" / name)
    translations = [f"toy {number}" for number, _ in enumerate(document.segments)]
    document.save(translations, tmp_path / name)
    assert len(translations) >= 3
    saved = open_document(tmp_path / name).segments
    assert all(toy in segment for toy, segment in zip(translations, saved, strict=True))
