"""docs/limits.md gives the limits that the code has."""

from pkgutil import resolve_name

import pytest


@pytest.mark.parametrize(
    ("row", "constant"),
    [
        ("One file", "formats.limits:MAX_FILE_BYTES"),
        ("A zip", "formats.limits:MAX_ZIP_RATIO"),
        ("A sheet", "formats.limits:MAX_SHEET_CELLS"),
        ("A query", "search.searcher:LONGEST_QUERY"),
        ("Word classes", "classes.classifier:MOST_TAGS"),
        ("Topics to learn", "formats.topic_lists:MOST_TOPICS"),
        ("Groups to ask", "topics.clusters:MOST_GROUPS"),
        ("a text to read", "web.visits:LONGEST_TEXT"),
        ("one upload", "web.guards:LARGEST_UPLOAD"),
        ("any other request", "web.guards:LARGEST_REQUEST"),
        ("Hits from", "web.api:MOST_HITS"),
    ],
)
def test_a_size_is_the_codes(pages, row, constant):
    sizes = pages["limits.md"].prose.partition("## Sizes")[2]
    (stated,) = (line.split("|")[2] for line in sizes.splitlines() if row in line)
    digits = stated.replace(",", "").replace(" MB", "000000").split()[0]
    assert int(digits) == resolve_name(f"wordkin.{constant}")
