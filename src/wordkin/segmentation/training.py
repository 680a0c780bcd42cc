"""Choosing a method, training it, and writing down what came of it."""

from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from wordkin.corpus.segmented import cut, cuts_of, spell, usual_morphs
from wordkin.errors import WordkinError, plural
from wordkin.models.extras import require_train_extra
from wordkin.models.folders import Card, Source
from wordkin.progress import Progress
from wordkin.segmentation.material import LABELLED, MACHINE_LABELLED, Material
from wordkin.segmentation.model import Lesson, Model, Trained
from wordkin.segmentation.scores import scores, tally
from wordkin.segmentation.segmenter import LOADERS, Segmenter

LEAST_LABELLED_WORDS = 20
LEAST_RAW_WORDS = 20
FEW_HELD_OUT_WORDS = 100

ROUGH = (
    "Morfessor finds recurring pieces, not real morphs, so this model is rough: on Inuktitut it "
    "cuts fewer than one word in five as a person does, and its confidence means little. Even 100 "
    "labelled words do far better."
)
TEXT_UNUSED = (
    "The raw text was not used: once there are labelled words, it makes this method no better. "
    "`wordkin segment suggest` can pick words from it to label next."
)


class Outcome(NamedTuple):
    segmenter: Segmenter
    card: Card
    labelled_words: set[str]  # all that it learned the cuts of
    headwords: set[str]  # the dictionary's words among all that it read


def train(
    material: Material,
    method: str,
    terms: str,
    epochs: int | None,
    seed: int,
    progress: Progress,
) -> Outcome:
    lesson = replace(material.lesson(seed), epochs=epochs, progress=progress)
    trained = _learn(method, lesson)
    held_out_scores, notes = _test(trained.held_out, lesson, is_machine=not material.labelled)
    if method == "morfessor":
        notes.append(ROUGH)
    if method == "ensemble" and material.text:
        material.drop_text()
        notes.append(TEXT_UNUSED)
    if material.withheld:
        notes.append(
            f"Left out {plural(len(material.withheld), 'word')} that the dictionary restricts."
        )

    labelled_words = set(usual_morphs(material.labelled + material.machine))
    read = labelled_words.union(*material.text)
    headwords = read & material.headwords
    # The other methods are kept as published, for comparison.
    attested = usual_morphs(material.labelled) if method == "ensemble" else {}
    segmenter = Segmenter(
        trained.model,
        material.spelling,
        known_letters=spell(read),
        attested={word: cuts_of(morphs) for word, morphs in attested.items()},
    )
    card = Card(
        method=method,
        data=material.sources,
        settings={"seed": seed, **trained.settings},
        scores=held_out_scores,
        notes=notes,
        terms=terms if headwords else "",
    )
    return Outcome(segmenter, card, labelled_words, headwords)


def choose_method(material: Material, asked: str | None, present: Card | None) -> str:
    """Check that there is enough to learn from. Morfessor is given the headwords too."""
    labelled = len(usual_morphs(material.labelled + material.machine))
    method = asked or ("ensemble" if labelled >= LEAST_LABELLED_WORDS else "morfessor")
    if method == "morfessor" and not asked and present and present.method != "morfessor":
        raise WordkinError(
            "This would replace a segmenter that learned from segmented words with a far rougher "
            "one. Give the segmented words again, or add --method morfessor if you mean to."
        )
    forgets_files = present and _from_files(present.data) and not _from_files(material.sources)
    if method == "ensemble" and not asked and forgets_files:
        raise WordkinError(
            "The reviewed words alone would replace a segmenter that learned from files. Give "
            "those files again, or add --method ensemble if you mean to."
        )
    if method == "morfessor":
        material.add_headwords()
    raw = len(set(chain(*material.text)))
    if labelled >= LEAST_LABELLED_WORDS or (method == "morfessor" and raw >= LEAST_RAW_WORDS):
        return method
    raise WordkinError(
        f"There is too little to learn from: {plural(labelled, 'different segmented word')}. Give "
        f"a file with at least {LEAST_LABELLED_WORDS}. Or, for a rough model made by Morfessor, "
        f"give {LEAST_RAW_WORDS} different words with --text or in a dictionary; there are {raw}."
    )


def _from_files(sources: list[Source]) -> bool:
    return any(source.role in (LABELLED, MACHINE_LABELLED) for source in sources)


def check_method(method: str) -> str:
    if method.lower() not in LOADERS:
        raise WordkinError(f'There is no method "{method}". Choose from {", ".join(LOADERS)}.')
    return method.lower()


def _learn(method: str, lesson: Lesson) -> Trained:
    if method == "morfessor":
        from wordkin.segmentation.unsupervised import train_morfessor

        return train_morfessor(lesson)
    require_train_extra("Training a segmenter on labelled words")
    if method == "ensemble":
        from wordkin.segmentation.ensemble.training import train_ensemble

        return train_ensemble(lesson)
    from wordkin.segmentation.paper.training import train_paper

    return train_paper(lesson, pretrain_characters=method == "exp2")


def _test(model: Model, lesson: Lesson, is_machine: bool) -> tuple[dict[str, float], list[str]]:
    """Score the dev words that are not also training words."""
    known, right = usual_morphs(lesson.labelled), list(chain(*lesson.dev))
    guesses = model.guess([list(map(spell, sentence)) for sentence in lesson.dev], 1)
    new = {
        morphs: cut(spell(morphs), best.cuts)
        for morphs, [best] in zip(right, guesses, strict=True)
        if spell(morphs) not in known
    }
    if not new:
        return {}, ["No labelled words were held out, so there are no scores."]
    origin = "set aside from the training files" if lesson.dev_is_borrowed else "of the dev file"
    notes = [
        f"The scores are on {plural(len(new), 'word')} {origin} that the model had not learned."
    ]
    if len(new) < FEW_HELD_OUT_WORDS:
        notes.append("So few words give only a rough idea.")
    if is_machine and lesson.dev_is_borrowed:
        notes.append("They measure agreement with the machine that labelled them.")
    measured = scores(tally(list(new), list(new.values())))
    return {name: round(score, 4) for name, score in measured.items()}, notes
