"""Each flow, served by the real command and used in real Chromium.

Each is done twice: by pointer on a dark phone, and by keyboard alone on a light desktop.
"""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import docx
import httpx
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from wordkin import Project
from wordkin.lexicon.entries import Place
from wordkin.review.decisions import Kind

# The headless shell has no windows to keep up, and so takes far less time.
FOUND = shutil.which("chromium-headless-shell") or shutil.which("chromium")
CHROMIUM = os.environ.get("CHROMIUM") or FOUND
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="no chromium on PATH or in $CHROMIUM")
expect.set_options(timeout=60_000)
MOST_TABS = 60
LIGHT = ["--disable-gpu", "--disable-software-rasterizer", "--disable-smooth-scrolling"]


@contextmanager
def serving(folder):
    """Gives the visitors' address and the editor's link. It ends with a kill."""
    command = [sys.executable, "-m", "wordkin", "serve", "--port", "0", "-p", folder]
    uploads_nearby = os.environ | {"TMPDIR": str(folder.parent)}  # a killed server leaves them
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=uploads_nearby) as server:
        try:
            yield [re.search(r"http://127\.0\.0\.1:\S+", server.stdout.readline())[0] for _ in "12"]
        finally:
            server.kill()


@pytest.fixture(scope="module")
def served(original, tmp_path_factory):
    return Project(shutil.copytree(original, tmp_path_factory.mktemp("served") / "project"))


@pytest.fixture(scope="module")
def addresses(served):
    with serving(served.folder) as addresses:
        yield addresses


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=LIGHT)


class Person:
    def __init__(self, page, uses_keyboard):
        self.page = page
        self.uses_keyboard = uses_keyboard

    def reach(self, control):
        expect(control).to_be_visible()
        self.page.wait_for_load_state()
        if not self.uses_keyboard:
            return control.focus()
        element = control.element_handle()
        for _ in range(MOST_TABS):
            if element.evaluate("each => each === document.activeElement"):
                return None
            self.page.keyboard.press("Tab")
        pytest.fail(f"The Tab key does not reach {control}")

    def use(self, role, name):
        control = self.page.get_by_role(role, name=re.compile(f"^{name}")).first
        if self.uses_keyboard:
            self.reach(control)
            self.page.keyboard.press("Enter")
        else:
            expect(control).to_be_visible()
            self.page.wait_for_load_state()
            control.click()

    def type(self, label, text):
        self.reach(self.page.get_by_label(label).first)
        self.page.keyboard.press("ControlOrMeta+A")
        self.page.keyboard.insert_text(text)

    def choose(self, label, option):
        control = self.page.get_by_role("combobox", name=label).first
        if self.uses_keyboard:
            self.reach(control)
            labels = [each.strip() for each in control.locator("option").all_text_contents()]
            steps = labels.index(option) - control.evaluate("each => each.selectedIndex")
            for _ in range(abs(steps)):
                self.page.keyboard.press("ArrowDown" if steps > 0 else "ArrowUp")
        else:
            control.select_option(label=option)

    def upload(self, label, path):
        self.reach(field := self.page.get_by_label(label))
        field.set_input_files(path)

    def download(self, name, folder):
        with self.page.expect_download() as download:
            self.use("link", name)
        download.value.save_as(path := folder / download.value.suggested_filename)
        return path

    def sees(self, text):
        expect(self.page.locator("main")).to_contain_text(text, use_inner_text=True)

    def can_use(self, text):
        """The page shows this, fits the screen, and breaks none of axe's rules."""
        self.sees(text)
        self.page.wait_for_load_state()
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        results = Axe().run(self.page)
        assert not results.violations_count, results.generate_report()


@pytest.fixture(scope="module", params=["phone", "desktop"])
def tab(request, browser, addresses):
    is_phone = request.param == "phone"
    page = browser.new_page(
        base_url=addresses[0],
        viewport={"width": 320 if is_phone else 1024, "height": 600},
        color_scheme="dark" if is_phone else "light",
    )
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda note: "Content Security" in note.text and faults.append(note.text))
    page.on("request", lambda sent: sent.url.startswith(addresses[0]) or faults.append(sent.url))
    page.goto(addresses[1])
    yield Person(page, uses_keyboard=not is_phone), faults
    page.close()


@pytest.fixture
def person(tab):
    person, faults = tab
    yield person
    assert not faults


def test_searching_and_browsing(person):
    page = person.page
    page.goto("/")
    person.can_use("Find a word")
    person.type("A word or a meaning", "ga")
    person.use("button", "ł")
    expect(page).to_have_url("/?q=ga%C5%82")
    expect(page.locator(".hits a").first).to_contain_text("rabbit")

    person.type("A word or a meaning", "dog")
    person.choose("Word class", "V")
    expect(page).to_have_url("/?q=dog&word_class=V")
    expect(page.locator(".hits .class", has_text="N")).to_have_count(0)
    person.choose("Word class", "N")
    expect(page).to_have_url("/?q=dog&word_class=N")
    person.use("link", "papavuk")
    person.can_use(re.compile("Papavuk ruvi ruvi nagu.*Related words", re.DOTALL))

    person.use("link", "Syllabics")
    expect(page.get_by_role("heading", level=1)).to_have_text("ᐸᐸᕗᒃ")
    page.wait_for_load_state("networkidle")
    assert page.evaluate("[...document.fonts].some(font => font.status === 'loaded')")
    person.use("link", "animals")
    person.can_use("ᐸᑕᕗᒃ")
    person.use("link", "Roman")
    person.sees("patavuk")
    person.use("link", "Dictionary$")
    person.sees("By letter")
    person.use("link", "g$")
    person.sees(re.compile("gałavuk.*gigijaat.*gugurivuk.*Restricted", re.DOTALL))


def test_reading(person):
    person.page.goto("/reader")
    person.type("Type or paste", "Papavuk ruvi, ruvi nagu 12.")
    person.use("button", "Read it")
    person.can_use(re.compile("ruvi 2×.*nagu 1×", re.DOTALL))
    expect(person.page.get_by_role("link", name="Papavuk dog")).to_have_attribute(
        "href", "/entries/5"
    )


def test_from_the_map_to_a_word_list(person, tmp_path):
    page = person.page
    page.goto("/topics")
    person.can_use("the rest")
    person.use("button", "Zoom in")
    expect(page).to_have_url(re.compile(r"#[-\d.]+,"))
    if person.uses_keyboard:
        person.reach(page.locator("canvas"))
        page.keyboard.press("ArrowLeft")
        page.keyboard.press("Enter")
    else:
        page.locator("canvas").click()
    person.use("link", "Make a word list")
    person.can_use("A machine chose these words")
    first = page.locator("tbody th").first.inner_text()
    assert first in person.download("Download as CSV", tmp_path).read_text("utf-8")
    page.emulate_media(media="print")
    expect(page.get_by_role("navigation")).to_have_count(0)
    page.emulate_media(media="null")


def test_reviewing(person, served):
    def answer(name):
        if person.uses_keyboard:
            person.page.wait_for_load_state()
            expect(person.page.locator(".question")).to_be_focused()
            person.page.keyboard.press(name[0].lower())
        else:
            person.use("button", name)

    person.page.goto("/review")
    person.can_use("Missing word classes")
    person.use("button", "Suggest classes")
    person.can_use("gałavuk")
    answer("Accept")
    person.sees("You accepted N for gałavuk")
    assert served.entry(1).senses[0].word_class == "N"
    answer("Reject")
    person.sees("Nothing is waiting")
    answer("Undo")
    person.sees("she dances")
    answer("Undo")
    person.sees("2 words waiting")

    served.review.propose_morphs([(("ru", "vinagu"), 0.5)])
    person.page.goto("/review/morphs")
    person.type("correct it", "ruvi nago")
    person.page.keyboard.press("Enter")
    person.sees("The parts must spell ruvinagu")
    person.type("correct it", "ruvi nagu")
    person.page.keyboard.press("Enter")
    person.sees("You gave ruvi · nagu")
    assert served.review.morphs() == [("ruvi", "nagu")]
    answer("Undo")
    person.sees("ru · vinagu")


def test_translating(person, tmp_path):
    source = f"pitavuk ruvi nagu{'' if person.uses_keyboard else ' ruvi'}"
    document = docx.Document()
    document.add_heading("patavuk ruvi nagu")
    document.add_paragraph(source)
    document.save(tmp_path / "story.docx")

    person.page.goto("/translate")
    person.type("Type or paste", "patavuk ruvi nagut")
    person.use("button", "Translate")
    person.can_use(re.compile("% the same.*The wolf is here", re.DOTALL))
    person.upload("Choose a Word file", tmp_path / "story.docx")
    person.use("button", "Upload and translate")
    person.can_use("2 paragraphs")
    person.reach(person.page.locator("textarea").last)
    person.page.keyboard.press("ControlOrMeta+A")
    person.page.keyboard.insert_text("The seal is here")
    if person.uses_keyboard:
        person.page.keyboard.press("Control+Enter")
    else:
        person.page.get_by_role("button", name="Save").last.click()
    expect(person.page.locator(".outcome").last).to_have_text("Saved")
    saved = docx.Document(person.download("Download the document", tmp_path))
    assert [each.text for each in saved.paragraphs] == ["The wolf is here", "The seal is here"]
    assert source in person.download("Download as TMX", tmp_path).read_text("utf-8")


def test_importing(person, served, toy_words, tmp_path):
    (served.folder / "columns.json").unlink(missing_ok=True)  # the other screen's choice
    text = toy_words.replace("headword", "zz").replace(",speaker", ",yy")
    text = text.replace("dog", "café dog").replace("ł", "l")
    (tmp_path / "next.csv").write_text(text, "windows-1252")
    person.page.goto("/import")
    person.can_use("next version")
    person.upload("dictionary's file", tmp_path / "next.csv")
    person.use("button", "Upload and check")
    person.sees("cannot be read yet")
    person.choose("How the file was saved", "Older Windows (Western)")
    person.sees("not clear yet which column")
    person.choose("Word", "zz")
    person.can_use("café dog")
    person.use("button", "Import$")
    person.can_use("The dictionary is ready")
    assert served.entry(5).senses[0].definition == "café dog"
    person.sees("Changed: 3")
    last = person.page.url
    person.use("button", "Undo this")
    person.page.wait_for_url(lambda url: "changes" in url and url != last)
    assert served.entry(5).senses[0].definition == "dog"


def test_a_visitor_needs_no_scripts(browser, addresses):
    page = browser.new_page(java_script_enabled=False)
    page.goto(addresses[0])
    expect(page.get_by_role("link", name="Review")).to_have_count(0)
    page.get_by_role("searchbox").fill("ᐸᐸᕗᒃ")
    page.get_by_role("button").click()
    expect(page.locator(".hits a").first).to_contain_text("dog")


def test_an_acknowledged_decision_survives_a_kill(project):
    project.review.propose(Kind.CLASS, [(Place(1, 0), "N", 0.9)])
    with serving(project.folder) as (address, link), httpx.Client(base_url=address) as client:
        client.get(link, timeout=60)
        client.post("api/suggestions/1", json={"decision": "accept"}, timeout=60).raise_for_status()
    assert project.entry(1).senses[0].word_class == "N"
