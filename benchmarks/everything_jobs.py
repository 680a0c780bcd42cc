"""What `everything.py` times. `x` stands for the inputs of one size."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from everything_inputs import DIRECTION, LARGE, LARGEST, SMALL, USUAL
from processes import finished

from wordkin import transliterate

COMMAND, PYTHON, HTTP = "command", "Python", "HTTP"
ALL = SMALL, USUAL, LARGE
NOT_LARGE = SMALL, USUAL  # for slow work that another row times at the large size
KITCHEN = "things in a kitchen"


class Job(NamedTuple):
    name: str
    interface: str
    # A command's arguments; or a function of the project, or of the editor's client, and `x`.
    action: str | Callable
    calls: int = 1  # with more, the figures are those of one call, after a warm-up
    sizes: tuple[int, ...] = ALL
    until: str = ""  # the stage at which a command is stopped


class Feature:
    """Jobs that run in order, on one fresh copy of the project that a property of `x` gives."""

    def __init__(self, project, *jobs):
        self.project, self.jobs = project, jobs


def get(address):
    return lambda web, x: web.get(address)


def start(address):
    return lambda web, x: finished(web, web.post(address))


def upload(web, x):
    files = {"files": (x.table.name, x.table.read_bytes())}
    preview = web.post("import", files=files)
    finished(web, web.post(preview.url, data={"language": "mic"}))


def translate_document(web, x):
    files = {"file": (x.to_translate.name, x.to_translate.read_bytes())}
    finished(web, web.post("translate/documents", data={"pair": str(DIRECTION)}, files=files))


def search(address, queries):
    return lambda web, x: web.get(address, params={"q": next(getattr(x, queries))})


def find(queries):
    return lambda project, x: project.search(next(getattr(x, queries)))


def entry_json(web, x):
    web.get(f"api/entries/{next(x.numbers)}")


def entry_page(web, x):
    web.get(f"entries/{next(x.numbers)}")


def decide(web, x):
    """The click, and the next question."""
    web.post("review/topic", data={"suggestion": next(x.numbers), "decision": "accept"})


def correct(web, x):
    fields = {"pair": str(DIRECTION), "source": next(x.sentences), "translation": "a toy"}
    web.post("translate/memory", data=fields)


def correct_and_look_up(web, x):
    correct(web, x)
    entry_page(web, x)


def prepare(project, x):
    def stop_when_prepared(stage, done, total):
        if (stage, done) == ("Preparing", total):
            raise InterruptedError

    with suppress(InterruptedError):
        files = x.source, x.target
        project.translation.train(*files, pair=str(DIRECTION), progress=stop_when_prepared)


def import_table(project, x):
    project.import_files(x.table, language="mic")


def text_of(x):
    return x.text.read_text("utf-8")


def segment(project, x):
    list(project.segmentation.segment_lines(text_of(x).splitlines()))


def train_segmenter(project, x):
    project.segmentation.train(x.labelled, epochs=1)


def read_json(web, x):
    web.post("api/read", json={"text": x.page})


def read_page(web, x):
    web.post("reader", data={"text": x.page})


def translate_file(project, x):
    project.translation.translate_document(x.to_translate, x.scratch / "draft.txt")


def translate_sentence(web, x):
    web.post("api/translate", json={"text": next(x.sentences)})


def near(project, x):
    project.memory.near(next(x.sentences), DIRECTION)


TRAIN = "translate train {x.source} {x.target} --pair iku-eng"
IMPORT = "import {x.table} --language mic"
WITH_LARGEST = (*ALL, LARGEST)

FEATURES = {
    "import": Feature("empty", Job("import", COMMAND, IMPORT)),
    "import-python": Feature("empty", Job("import", PYTHON, import_table, sizes=(SMALL,))),
    "import-http": Feature("empty", Job("import, with preview", HTTP, upload, sizes=(SMALL,))),
    "reimport": Feature(
        "dictionary",
        Job("import again", COMMAND, IMPORT),
        Job("import again", PYTHON, import_table, sizes=NOT_LARGE),
        Job("import again, with preview", HTTP, upload, sizes=NOT_LARGE),
    ),
    "search": Feature(
        "dictionary",
        Job("search by meaning", COMMAND, "search 'animal that builds dams'"),
        Job("search by meaning, warm", PYTHON, find("meanings"), 200, WITH_LARGEST),
        Job("search by meaning, warm", HTTP, search("api/search", "meanings"), 200),
        Job("search by word", COMMAND, "search elsipugtuk"),
        Job("search by word, warm", PYTHON, find("forms"), 120, WITH_LARGEST),
        Job("search by word, warm", HTTP, search("api/search", "forms"), 120),
    ),
    "browse": Feature(
        "dictionary",
        Job("info", COMMAND, "info"),
        Job("info", PYTHON, lambda p, x: p.contents()),
        Job("browse", COMMAND, "browse"),
        Job("browse", PYTHON, lambda p, x: p.browse()),
        Job("home page, first", HTTP, get("")),
        Job("page of hits, warm", HTTP, search("", "meanings"), 30),
        Job("page of a letter, warm", HTTP, get("?letter=m"), 10),
        Job("entry's page, first", HTTP, entry_page),
        Job("entry's page, warm", HTTP, entry_page, 20),
        Job("entry's JSON, warm", HTTP, entry_json, 50),
    ),
    "export": Feature(
        "dictionary",
        Job("export CSV", COMMAND, "export {x.scratch}/toy.csv"),
        Job("export workbook", COMMAND, "export {x.scratch}/toy.xlsx"),
        Job("export LIFT", COMMAND, "export {x.scratch}/toy.lift"),
        Job("export JSON", PYTHON, lambda p, x: p.export(x.scratch / "toy.json")),
    ),
    "classes": Feature(
        "dictionary",
        Job("classes suggest", COMMAND, "classes suggest"),
        Job("classes suggest", PYTHON, lambda p, x: p.classes.suggest(), sizes=(USUAL,)),
        Job("classes suggest", HTTP, start("review/class/suggest"), sizes=(USUAL,)),
        Job("classes audit", COMMAND, "classes audit"),
        Job("classes audit", PYTHON, lambda p, x: p.classes.audit(), sizes=(USUAL,)),
        Job("classes audit", HTTP, start("review/correction/suggest"), sizes=(USUAL,)),
    ),
    "topics": Feature(
        "dictionary",
        Job("topics suggest", COMMAND, "topics suggest"),
        Job("topics suggest", PYTHON, lambda p, x: p.topics.suggest(), sizes=(USUAL,)),
        Job("topics suggest", HTTP, start("review/topic/suggest"), sizes=(USUAL,)),
        Job("topics suggest --list", COMMAND, "topics suggest --list {x.domains}"),
        Job("topics cluster", COMMAND, "topics cluster"),
        Job("topics cluster", PYTHON, lambda p, x: p.topics.cluster(), sizes=(USUAL,)),
    ),
    "lists": Feature(
        "dictionary",
        Job("topics list", COMMAND, f"topics list {KITCHEN!r}"),
        Job("topics list, warm", PYTHON, lambda p, x: p.topics.word_list(KITCHEN), 3),
        Job("topics list, warm", HTTP, get(f"topics/list?topic={KITCHEN}"), 3),
        Job("map", PYTHON, lambda p, x: p.topics.map(), sizes=(USUAL,)),
        Job("map's page, first", HTTP, get("topics")),
        Job("map's JSON, warm", HTTP, get("api/map"), 3),
        Job("island's page, warm", HTTP, get("topics/islands/0"), 3),
    ),
    "review": Feature(
        "dictionary",
        Job("review list", COMMAND, "review list"),
        Job("review list", PYTHON, lambda p, x: p.review.suggestions()),
        Job("review list", HTTP, get("api/review/topic")),
        Job("review sheet", COMMAND, "review sheet {x.scratch}/sheet.xlsx"),
        Job("review apply", COMMAND, "review apply {x.scratch}/sheet.xlsx"),
        Job("review accept", COMMAND, "review accept 100"),
        Job("review reject, warm", PYTHON, lambda p, x: p.review.reject(100 + next(x.numbers)), 5),
        Job("review accept and go on, warm", HTTP, decide, 4),
    ),
    "transliterate": Feature(
        "empty",
        Job("transliterate", COMMAND, "transliterate --language iku --to syllabics {x.text}"),
        Job("transliterate", PYTHON, lambda p, x: transliterate(text_of(x), "iku", "syllabics")),
    ),
    "segment-train": Feature(
        "empty",
        Job("segment train, one epoch", COMMAND, "segment train {x.labelled} --epochs 1"),
        Job("segment train, one epoch", PYTHON, train_segmenter, sizes=(SMALL,)),
    ),
    "segment": Feature(
        "texts",
        Job("segment run", COMMAND, "segment run {x.text}"),
        Job("segment run", PYTHON, segment),
    ),
    "read": Feature(
        "texts",
        Job("read", COMMAND, "read {x.text}"),
        Job("read", PYTHON, lambda p, x: p.reader().read(text_of(x)), sizes=NOT_LARGE),
        Job("read 500 words, warm", HTTP, read_json, 3, (USUAL,)),
        Job("reader's page, warm", HTTP, read_page, 3, (USUAL,)),
    ),
    "translate-train": Feature(
        "empty",
        Job("translate train, preparing", COMMAND, TRAIN, until="Learning"),
        Job("translate train, preparing", PYTHON, prepare, sizes=(SMALL,)),
    ),
    "translate": Feature(
        "texts",
        Job("translate run", COMMAND, "translate run {x.to_translate}"),
        Job("translate run", PYTHON, translate_file, sizes=NOT_LARGE),
        Job("translate a document", HTTP, translate_document, sizes=NOT_LARGE),
        Job("translate a sentence, warm", HTTP, translate_sentence, 10),
    ),
    "memory": Feature(
        "texts",
        Job("memory: list", COMMAND, "translate memory"),
        Job("memory: add", PYTHON, lambda p, x: p.memory.add(x.pairs, DIRECTION, "Hansard")),
        Job("memory: near matches, first", PYTHON, near),
        Job("memory: near matches, warm", PYTHON, near, 100),
        Job("memory: correct, warm", HTTP, correct, 10),
        Job("entry's page with sentences, first", HTTP, entry_page),
        Job("entry's page with sentences, warm", HTTP, entry_page, 20),
        Job("the same after a correction", HTTP, correct_and_look_up),
    ),
}
