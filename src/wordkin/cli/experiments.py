"""`wordkin evaluate`: Bear and Cook's (2022) experiments, and the test of suggested topics."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from wordkin.cli.console import print_json, print_table, say, showing_progress
from wordkin.cli.options import HERE, AsJson, Encoding, ProjectFolder, TopicList, open_project

Methods = Annotated[
    list[str] | None,
    typer.Option(
        "--method",
        metavar="NAME[=MODEL]",
        help="A method to compare: default, or the paper's word-vectors, roberta or sentence, "
        "perhaps with a model's hub name or path.",
    ),
]


def evaluate_classes(
    folder: ProjectFolder = HERE, method: Methods = None, as_json: AsJson = False
) -> None:
    """Measure how well word classes are predicted."""
    from wordkin.evaluation import classes, methods

    project = open_project(folder)
    senses, chosen = project.senses(), methods.Methods.named(method)
    with showing_progress() as progress:
        results = list(classes.evaluate_classes(senses, project.settings.classes, chosen, progress))
    _show(
        results,
        ["Task", "Senses", "Method", "Accuracy", "Macro P", "Macro R", "Macro F1"],
        lambda r: [r.task, r.senses, r.method, r.accuracy, r.precision, r.recall, r.f1],
        as_json,
    )


def evaluate_clusters(
    folder: ProjectFolder = HERE,
    words: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A table of words and topics, to use as the answers."),
    ] = None,
    topics: Annotated[
        int, typer.Option(min=2, metavar="N", help="Use this many of the commonest topics.")
    ] = 20,
    method: Methods = None,
    encoding: Encoding = "",
    as_json: AsJson = False,
) -> None:
    """Measure how well groups agree with the topics people gave."""
    from wordkin.evaluation import clusters, methods
    from wordkin.formats.topic_lists import read_word_topics

    senses = open_project(folder).senses()
    listed = read_word_topics(words, encoding) if words else None
    chosen = methods.Methods.named(method)
    with showing_progress() as progress:
        results = list(clusters.evaluate_clusters(senses, listed, topics, chosen, progress))
    _show(
        results,
        ["Senses", "Topics", "Method", "AMI", "ARI", "BCubed P", "BCubed R", "BCubed F1"],
        lambda r: [
            *(r.senses, r.topics, r.method, r.ami, r.ari),
            *(r.bcubed_precision, r.bcubed_recall, r.bcubed_f1),
        ],
        as_json,
    )


def evaluate_topics(
    folder: ProjectFolder = HERE,
    topic_list: TopicList = None,
    encoding: Encoding = "",
    as_json: AsJson = False,
) -> None:
    """Measure how often `topics suggest` names a right topic."""
    from wordkin.evaluation import topics
    from wordkin.formats.topic_lists import read_topics

    project = open_project(folder)
    with showing_progress() as progress:
        if topic_list:
            listed = read_topics(topic_list, project.about.definition_language, encoding)
            results = topics.evaluate_listed_topics(project.senses(), listed, progress)
        else:
            results = topics.evaluate_own_topics(project.senses(), progress)
    _show(
        results,
        ["Senses", "Topics", "Method", *(f"Right among {n}" for n in topics.CUTOFFS), "Confidence"],
        lambda r: [r.senses, r.topics, r.method, *r.right_among.values(), r.confidence],
        as_json,
    )


def evaluate_reverse_dictionary(
    folder: Path, method: list[str] | None, names: Path | None, as_json: bool
) -> None:
    from wordkin.evaluation import methods, reverse_dictionary, search
    from wordkin.models.names import english_names
    from wordkin.models.wordnet import find_wordnet

    inputs = open_project(folder).senses(), find_wordnet(), english_names(names)
    chosen = methods.Methods.named(method)
    with showing_progress() as progress:
        results = list(reverse_dictionary.evaluate_reverse_dictionary(*inputs, chosen, progress))
    accuracies = (f"Accuracy at {cutoff}" for cutoff in search.CUTOFFS)
    _show(
        results,
        ["Space", "Queries", "Senses", "Method", "Median rank", "MRR", *accuracies],
        lambda r: [
            *(r.space, r.queries, r.senses, r.method, f"{r.ranks.median_rank:g}", r.ranks.mrr),
            *r.ranks.accuracy.values(),
        ],
        as_json,
    )


def _show(
    results: Sequence[Any], header: list[str], cells: Callable[[Any], list[object]], as_json: bool
) -> None:
    if as_json:
        for result in results:
            print_json(result)
        return
    print_table(header, [[format(cell) for cell in cells(result)] for result in results])
    settings = {name: value for result in results for name, value in result.settings.items()}
    stated = "; ".join(f"{name.replace('_', ' ')}: {value}" for name, value in settings.items())
    say("", f"In brackets are 95% intervals. Settings: {stated}.")
