"""Writing a LIFT file with its ranges, loose or zipped with its recordings."""

import zipfile
from pathlib import Path
from typing import IO

from lxml import etree

from wordkin.files import replacing
from wordkin.formats import audio
from wordkin.formats.lift import header
from wordkin.formats.lift.encoding import Encoder
from wordkin.formats.xml_text import xml_text
from wordkin.lexicon.entries import Dictionary


def write(dictionary: Dictionary, path: Path) -> None:
    ranges = path.with_suffix(".lift-ranges")
    with replacing(ranges) as new_ranges, replacing(path) as new, new.open("wb") as file:
        _write_lift(dictionary, file, ranges.name)
        new_ranges.write_bytes(header.write_ranges(dictionary.about, dictionary.entries))


def write_zip(dictionary: Dictionary, path: Path, recordings: dict[str, Path]) -> None:
    """Everything goes in one folder, as FieldWorks and The Combine expect."""
    name = path.stem.removesuffix(".lift")
    ranges = f"{name}.lift-ranges"
    with (
        replacing(path) as scratch,
        zipfile.ZipFile(scratch, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive,
    ):
        with archive.open(f"{name}/{name}.lift", "w") as file:
            _write_lift(dictionary, file, ranges)
        archive.writestr(
            f"{name}/{ranges}", header.write_ranges(dictionary.about, dictionary.entries)
        )
        for recording, source in recordings.items():
            archive.write(source, f"{name}/{audio.FOLDER}/{recording}", zipfile.ZIP_STORED)


def _write_lift(dictionary: Dictionary, file: IO[bytes], ranges_name: str) -> None:
    about = dictionary.about
    encoder = Encoder(header.decoder_for(about))
    version = xml_text(about.extra.get(header.VERSION, "0.13"))  # the one that FieldWorks reads
    with etree.xmlfile(file, encoding="UTF-8") as xml:
        xml.write_declaration()
        with xml.element("lift", producer="wordkin", version=version):
            xml.write("\n", header.write_header(about, ranges_name), "\n")
            for entry in dictionary.entries:
                xml.write(encoder.whole_entry(entry), "\n")
