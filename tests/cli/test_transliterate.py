import pytest
from typer.testing import CliRunner

from wordkin.cli import app
from wordkin.errors import WordkinError


def run(*arguments, piped=None):
    arguments = ["transliterate", "--language", "iku", *map(str, arguments)]
    return CliRunner().invoke(app, arguments, input=piped, catch_exceptions=False).stdout


def test_standard_input_is_converted_line_for_line():
    assert run("--to", "roman", piped="ᖅᑭ Iqaluit 12\n\n ᐁ\t") == "qqi Iqaluit 12\n\n ai\t\n"


def test_a_file_saved_on_windows(tmp_path):
    file = tmp_path / "text.txt"
    file.write_bytes("tai\r\nqqi\r\n".encode("utf-8-sig"))
    assert run("--to", "syllabics", "--ai-pai-tai", file) == "ᑌ\nᖅᑭ\n"


def test_a_legacy_file_needs_its_encoding_named(tmp_path):
    file = tmp_path / "old.txt"
    file.write_bytes("xß".encode("cp1252"))
    options = "--to", "roman", "--font", "nunacom", file
    assert run(*options, "--encoding", "cp1252") == "auu\n"
    with pytest.raises(WordkinError, match=r"old\.txt as UTF-8 text.*--encoding"):
        run(*options)
    with pytest.raises(WordkinError, match="as klingon text"):
        run(*options, "--encoding", "klingon")
