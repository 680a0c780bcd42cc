"""`wordkin topics`: suggesting topics, grouping words, and making word lists."""

from pathlib import Path
from typing import Annotated

import typer

from wordkin.cli.console import notice, print_json, print_table, say, showing_progress
from wordkin.cli.options import (
    HERE,
    AsJson,
    Encoding,
    Limit,
    ProjectFolder,
    TopicList,
    open_project,
)
from wordkin.cli.review import chance, sum_up
from wordkin.errors import plural

app = typer.Typer(help="Suggest topics, group words, and make word lists.", no_args_is_help=True)


@app.command()
def suggest(
    folder: ProjectFolder = HERE,
    topic_list: TopicList = None,
    count: Annotated[int, typer.Option(min=1, metavar="N", help="Topics for each sense.")] = 5,
    limit: Limit = None,
    encoding: Encoding = "",
    as_json: AsJson = False,
) -> None:
    """Suggest topics for every sense that has none."""
    project = open_project(folder)
    with showing_progress() as progress:
        senses = project.topics.suggest(topic_list, count, encoding, progress)
    for sense in senses[:limit]:
        if as_json:
            print_json(sense)
        else:
            lines = (f"    [{s.id}] {s.topic}  {chance(s.confidence)}" for s in sense.suggestions)
            say(f"{sense.headword}  {sense.definition}", *lines)
    sum_up(
        sum(len(sense.suggestions) for sense in senses), folder, "No public sense lacks a topic."
    )


@app.command()
def cluster(
    folder: ProjectFolder = HERE,
    groups: Annotated[
        int | None, typer.Option(metavar="N", help="How many groups; by default, what fits best.")
    ] = None,
    limit: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Show only N words of each group.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Put the words into groups by meaning, and name each group."""
    project = open_project(folder)
    with showing_progress() as progress:
        found = project.topics.cluster(groups, progress)
    for group in found:
        size, words = len(group.words), group.words[:limit]
        if as_json:
            print_json({"name": group.name, "size": size, "words": words, "origin": group.origin})
        else:
            say(f"{group.name} ({size:,})", *(f"    {w.headword}  {w.definition}" for w in words))
    notice(f"A machine made and named {plural(len(found), 'group')}.")


@app.command("list")
def word_list(
    topic: Annotated[
        list[str],
        typer.Argument(metavar="TOPIC", help="One of the dictionary's topics, or a description."),
    ],
    folder: ProjectFolder = HERE,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help=".html to print, or .xlsx or .csv."),
    ] = None,
    limit: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="The most words; 30 for a description.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Make a word list for a lesson, such as "things in a kitchen"."""
    found = open_project(folder).topics.word_list(" ".join(topic), limit)
    if found.words and output:
        found.write(output)
        notice(f"Words written to {output}: {len(found.words):,}.")
    if as_json:
        print_json(found.as_json())
    elif not found.words:
        say("No word fits this topic. Try describing it in other words.")
    elif not output:
        rows = [[word.headword, word.word_class, word.definition] for word in found.words]
        print_table(["Word", "Class", "Meaning"], rows)
        say("", *filter(None, [found.note, found.about.terms]))
