"""Machine drafts, from a translator of the toy grammar."""

import io
import shutil

import docx
import pytest

SENTENCE = "toyka toymimik zuta."


@pytest.fixture
def project(project, trained_folder):
    shutil.copytree(trained_folder / "models", project.folder / "models", dirs_exist_ok=True)
    return project


def allow_drafts(project):
    (project.folder / "wordkin.toml").write_text("[visitors]\ndrafts = true", "utf-8")


def test_a_visitor_gets_drafts_if_allowed_and_never_the_memory(project, visitor, editor):
    def answer(client):
        return client.post("/api/translate", json={"text": SENTENCE, "pair": "toy-eng"})

    saved = {"pair": "toy-eng", "source": SENTENCE, "translation": "Private words"}
    editor.post("/translate/memory", data=saved)
    assert answer(editor).json()[0]["translation"] == "Private words"
    assert answer(visitor).status_code == 403
    allow_drafts(project)
    assert answer(visitor).json()[0]["origin"] == "machine"
    page = visitor.get("/translate", params={"text": SENTENCE}).text
    assert "Machine draft" in page
    assert "Private" not in page
    assert visitor.get("/translate?pair=iku-en").status_code == 404


def test_a_translator_that_learned_a_restricted_word_is_kept_from_visitors(project, visitor, write):
    allow_drafts(project)
    words = write("headword,definition,access\ntoyka,fox,elders\ntoymi,bird,\n")
    project.import_files(words, language="toy")
    assert "train this translator again" in visitor.get("/translate?text=toymi").text


def test_a_document_is_marked_until_its_drafts_are_checked(editor, finished):
    original = docx.Document()
    original.add_paragraph(SENTENCE)
    original.save(file := io.BytesIO())
    files = {"file": ("story.docx", file.getvalue())}
    page = editor.post("/translate/documents", data={"pair": "toy-eng"}, files=files)
    page = finished(page)

    def paragraphs():
        content = editor.get(f"{page.url}/translation").content
        return [each.text for each in docx.Document(io.BytesIO(content)).paragraphs]

    assert "Machine draft" in page.text
    assert paragraphs()[0].startswith("Machine draft")
    assert "<tu>" not in editor.get(f"{page.url}/tmx").text
    saved = {"pair": "toy-eng", "source": SENTENCE, "translation": "A fox sees a bird."}
    editor.post("/translate/memory", data=saved)
    assert paragraphs() == ["A fox sees a bird."]
