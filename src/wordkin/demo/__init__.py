"""A small Inuktitut dictionary for trying the tool."""

from pathlib import Path

from wordkin.errors import WordkinError
from wordkin.progress import Progress, silent
from wordkin.project import Project

SAMPLE = Path(__file__).with_name("sample.csv")
# One for each way of searching. The inflected form is from the Nunavut Hansard.
SEARCHES = {
    "By meaning": "sea animal with two long tusks",
    "In your own words": "how do you say I slept",
    "By an inflected form": "iglumut",
    "Misspelled": "kajak",
    "In syllabics": "ᓇᓄᖅ",
}


def build_demo(folder: Path, progress: Progress = silent) -> Project:
    project = Project(folder)
    versions = project.versions()
    if versions and not (versions[0].source == SAMPLE.name and versions[0].about.is_sample):
        raise WordkinError(
            f"{folder} already holds a dictionary, which the sample would replace. "
            "Name another folder with -p."
        )
    project.import_files(SAMPLE, progress=progress)
    return project
