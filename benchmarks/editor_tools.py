"""Damage a dictionary's labels, and measure what the editors' commands make of it.

    python benchmarks/editor_tools.py DICTIONARY.csv --plant VAI VII VTA VTI

A tenth of the headwords lose their classes and topics, and 40 other senses get another of the
classes named. The commands then run as a user would run them.
"""

import argparse
import json
import random
import subprocess
import tempfile
from itertools import pairwise
from pathlib import Path

from msgspec.structs import replace
from processes import WORDKIN

from wordkin.formats import ReadOptions, read_dictionary, write_dictionary
from wordkin.lexicon.entries import Dictionary

PLANTED = 40
BANDS = (0, 0.5, 0.7, 0.9, 1.01)


def damaged(dictionary, classes, seed):
    """The damaged dictionary, the senses that lost their labels, and those that got wrong ones."""
    chance = random.Random(seed)
    headwords = sorted({entry.headword for entry in dictionary.entries})
    hidden = set(chance.sample(headwords, len(headwords) // 10))
    senses = {(e.headword, s.definition): s for e in dictionary.entries for s in e.senses}
    blanked = {key: sense for key, sense in senses.items() if key[0] in hidden}
    others = [key for key, s in senses.items() if key not in blanked and s.word_class in classes]
    planted = set(chance.sample(others, min(PLANTED, len(others))))

    def changed(headword, sense):
        if headword in hidden:
            return replace(sense, word_class="", topics=())
        if (headword, sense.definition) in planted:
            wrong = [each for each in classes if each != sense.word_class]
            return replace(sense, word_class=chance.choice(wrong))
        return sense

    entries = [
        replace(entry, senses=tuple(changed(entry.headword, sense) for sense in entry.senses))
        for entry in dictionary.entries
    ]
    return Dictionary(dictionary.about, tuple(entries)), blanked, planted


def run(folder, *arguments):
    """The command's lines of JSON."""
    command = [*WORDKIN, *arguments, "-p", folder, "--json"]
    output = subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout
    return [json.loads(line) for line in output.splitlines()]


def report(cases):
    """Each case is a confidence, and whether the suggestion was right."""
    print(f"  right: {sum(right for _, right in cases) / len(cases):.3f} of {len(cases)}")
    for low, high in pairwise(BANDS):
        if band := [case for case in cases if low <= case[0] < high]:
            confidence, right = (sum(column) / len(band) for column in zip(*band, strict=True))
            print(f"  confidence {confidence:.2f}: {right:.2f} right, of {len(band)}")


def with_answers(lines, blanked):
    pairs = ((line, blanked.get((line["headword"], line["definition"]))) for line in lines)
    return [(line, sense) for line, sense in pairs if sense]


def measure(folder, blanked, planted):
    pairs = with_answers(run(folder, "classes", "suggest"), blanked)
    report(
        [
            (line["confidence"], line["suggestion"].lower() == sense.word_class.lower())
            for line, sense in pairs
            if sense.word_class
        ]
    )
    first = {
        (line["headword"], line["definition"]) for line in run(folder, "classes", "audit")[:100]
    }
    print(f"  planted among the first 100: {len(planted & first)} of {len(planted)}")
    if any(sense.topics for sense in blanked.values()):
        pairs = with_answers(run(folder, "topics", "suggest"), blanked)
        cases = [
            [(each["confidence"], each["topic"] in sense.topics) for each in line["suggestions"]]
            for line, sense in pairs
            if sense.topics
        ]
        report([each[0] for each in cases])
        among = sum(any(right for _, right in each[:3]) for each in cases)
        print(f"  right among three: {among / len(cases):.3f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--plant", nargs="+", default=[], metavar="CLASS")
    parser.add_argument("--seeds", type=int, default=3)
    options = parser.parse_args()
    original = read_dictionary(options.files, ReadOptions()).dictionary
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(options.seeds):
            dictionary, blanked, planted = damaged(original, options.plant, seed)
            write_dictionary(dictionary, Path(folder, "damaged.json"), Path(folder))
            run(folder, "import", str(Path(folder, "damaged.json")))
            measure(folder, blanked, planted)


if __name__ == "__main__":
    main()
