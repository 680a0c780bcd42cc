"""`wordkin evaluate`: measuring each part on a user's own data."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wordkin.cli import experiments
from wordkin.cli.console import print_json, print_table, say, showing_progress
from wordkin.cli.options import (
    HERE,
    AsJson,
    Encoding,
    LanguagePair,
    ModelName,
    ProjectFolder,
    open_project,
)
from wordkin.cli.segment import score_label
from wordkin.cli.translate import PAIR_FILES
from wordkin.errors import WordkinError, plural

if TYPE_CHECKING:
    from wordkin.evaluation.search import RankScores


app = typer.Typer(help="Measure how well each part works.", no_args_is_help=True)


@app.command("search")
def evaluate_search(
    file: Annotated[
        Path | None,
        typer.Argument(
            metavar="FILE", help="On each line a query, a tab, and its headwords joined by |."
        ),
    ] = None,
    folder: ProjectFolder = HERE,
    wordnet: Annotated[
        bool, typer.Option("--wordnet", help="Run Bear and Cook's test, on WordNet's definitions.")
    ] = False,
    method: experiments.Methods = None,
    names: Annotated[
        Path | None,
        typer.Option(
            metavar="FOLDER", help="With --wordnet: the folder or zip of NLTK's names corpus."
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Measure how high search ranks the right headword."""
    from wordkin.evaluation import search

    if wordnet and not file:
        experiments.evaluate_reverse_dictionary(folder, method, names, as_json)
        return
    if not file or wordnet or method or names:
        raise WordkinError(
            "Give either a file of queries or --wordnet, which alone takes --method and --names."
        )
    project, queries = open_project(folder), search.read_queries(file)
    search.warn_of_unanswerable(queries, project.entries(include_restricted=True).values())
    with showing_progress() as progress:
        find = partial(project.search, include_restricted=True)
        scores = search.evaluate_search(find, queries, progress)
    if as_json:
        print_json(scores)
        return
    say(f"Queries in {file.name}: {scores.queries:,}")
    shares = [["No hits", f"{scores.no_hits}"], ["Nothing close", f"{scores.not_close}"]]
    print_table(["Measure", "Score (95% interval)"], _rank_rows(scores.ranks) + shares)


app.command("classes")(experiments.evaluate_classes)
app.command("clusters")(experiments.evaluate_clusters)
app.command("topics")(experiments.evaluate_topics)


@app.command("segmenter")
def evaluate_segmenter(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE", help="Segmented words that it has not learned.")
    ],
    errors: Annotated[
        int, typer.Option(min=0, metavar="N", help="How many kinds of error to list.")
    ] = 10,
    encoding: Encoding = "",
    as_json: AsJson = False,
    folder: ProjectFolder = HERE,
) -> None:
    """Score the segmenter, and list its commonest errors."""
    from wordkin.evaluation import segmenter

    segmentation = open_project(folder).segmentation
    report = segmenter.evaluate_segmenter(segmentation, files, encoding, errors)
    if as_json:
        print_json(report)
        return
    rows = [[score_label(name), f"{score}"] for name, score in report.scores.items()]
    print_table([f"{report.method}, {plural(report.words, 'word')}", "Score (95% interval)"], rows)
    if report.seen_in_training:
        say(
            f"Words that were in its training, which lifts the scores: {report.seen_in_training:,}."
        )
    if report.mistakes:
        say("")
        rows = [
            ["-".join(each.right), "-".join(each.guessed), str(each.count), each.example]
            for each in report.mistakes
        ]
        print_table(["Right", "Guessed", "Times", "As in"], rows)


@app.command("translator")
def evaluate_translator(
    files: Annotated[list[Path], typer.Argument(metavar="FILE", help=PAIR_FILES)],
    pair: LanguagePair = "",
    model: ModelName = "",
    against: Annotated[
        str, typer.Option(metavar="NAME", help="Another model, to test the difference.")
    ] = "",
    encoding: Encoding = "",
    as_json: AsJson = False,
    folder: ProjectFolder = HERE,
) -> None:
    """Score a translator by BLEU and chrF, with its memory off."""
    from wordkin.evaluation import translator

    translation = open_project(folder).translation
    report = translator.evaluate_translator(translation, files, pair, model, against, encoding)
    if as_json:
        print_json(report)
        return
    scores = report.bleu, report.chrf
    rows = [
        [report.model, *(f"{score.model:.1f}" for score in scores)],
        ["Copying the source", *(f"{score.copying:.1f}" for score in scores)],
    ]
    if comparisons := [score.comparison for score in scores if score.comparison]:
        rows.insert(1, [against, *(f"{each.other:.1f}" for each in comparisons)])
        differences = (each.difference for each in comparisons)
        rows.append(
            [
                "Difference",
                *(f"{d.value:+.1f} ({d.low:+.1f} to {d.high:+.1f})" for d in differences),
            ]
        )
        rows.append(["Its p-value", *(f"{each.p_value:.3f}" for each in comparisons)])
    print_table([plural(report.sentences, "sentence"), "BLEU (95% interval)", "chrF"], rows)
    say(f"BLEU: {report.bleu.signature}", f"chrF: {report.chrf.signature}")
    lift = ", which lifts the scores" * bool(report.seen_in_training)
    say(f"Sentences that also occur in its training{lift}: {report.seen_in_training:,}.")


def _rank_rows(ranks: "RankScores | None") -> list[list[str]]:
    if not ranks:
        return []
    return [
        ["Median rank", f"{ranks.median_rank:g}" if ranks.median_rank else "not ranked"],
        ["MRR", f"{ranks.mrr}"],
        *([f"Accuracy at {cutoff}", f"{share}"] for cutoff, share in ranks.accuracy.items()),
    ]
