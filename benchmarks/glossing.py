"""How many morphs the reader glosses, and how often the gloss is the one that an analyser gives.

    python benchmarks/glossing.py PROJECT train.morpheme-ids.tsv [TEXT]

The project holds NRC's Inuktitut roots, suffixes and endings, and a segmenter. The labels are the
Uqailaut analyser's first analyses, and the cuts are given. The reader's constants were chosen on
the file's odd lines, so the even ones are reported.
"""

import sys
from collections import Counter
from pathlib import Path

from wordkin import Project
from wordkin.lexicon.entries import HOMOGRAPH
from wordkin.reading.morphemes import morphemes_of

GRAMMAR_IN_LABELS = [
    ["mode"],
    ["case"],
    ["number"],
    ["perPoss", "numbPoss"],
    ["perSubject", "numbSubject"],
    ["perObject", "numbObject"],
    ["tense"],
]


def label(entry, sense):
    """Uqailaut's name for a sense: `liq/1vv`, `atuq/2v` or `mik/tn-acc-s`."""
    fields = sense.extra
    if "case" in fields or "mode" in fields:
        parts = ("".join(fields.get(name, "") for name in names) for names in GRAMMAR_IN_LABELS)
        return f"{entry.headword}/" + "-".join(filter(None, [sense.word_class, *parts]))
    number = entry.extra.get(HOMOGRAPH, "1")
    return f"{entry.headword}/{number}{fields.get('function', sense.word_class)}"


def labels_by_gloss(entries):
    """The labels that each gloss of each entry stands for."""
    return {
        (key, morpheme.gloss): {label(entry, sense) for sense in morpheme.glossed_senses}
        for key, entry in entries.items()
        for morpheme in morphemes_of(key, entry)
    }


def judge(reader, entries, rows):
    """Each morph with its label, whether the dictionary has that, and whether the gloss agrees."""
    meant = labels_by_gloss(entries)
    known = {label(entry, sense) for entry in entries.values() for sense in entry.senses}
    glossed = reader.gloss([morphs.split() for _, morphs, _ in rows])
    for (_, _, labels), morphs in zip(rows, glossed, strict=True):
        for name, morph in zip(labels.split(), morphs, strict=True):
            yield morph, name, name in known, name in meant.get((morph.entry, morph.gloss), ())


def report(judged):
    groups = {
        "all morphs": lambda morph, is_known: True,
        "label is in the dictionary": lambda morph, is_known: is_known,
        "gloss is not marked as proposed": lambda morph, _: morph.gloss and not morph.proposed,
    }
    for group, belongs in groups.items():
        counts = Counter()
        for morph, _, is_known, is_right in judged:
            if belongs(morph, is_known):
                counts.update(all=1, glossed=bool(morph.gloss), right=is_right)
        print(
            f"{group}: {counts['all']:,}; glossed {counts['glossed'] / counts['all']:.1%}, "
            f"of which right {counts['right'] / counts['glossed']:.1%}"
        )


def main(folder, labelled, text=None):
    project = Project(folder)
    entries, reader = project.entries(), project.reader()
    rows = [line.split("\t") for line in Path(labelled).read_text("utf-8").splitlines()]
    report(list(judge(reader, entries, rows[1::2])))
    if text:
        reading = reader.read(Path(text).read_text("utf-8"))
        print(
            f"{text}: {reading.glossed / reading.morphs:.1%} of {reading.morphs:,} morphs glossed"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
