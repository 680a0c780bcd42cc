"""The map of the dictionary, and word lists. Both hold public words only, whoever asks."""

from typing import Literal

from fastapi import APIRouter, HTTPException, Response

from wordkin.errors import WordkinError
from wordkin.formats.word_list import WordList
from wordkin.web.rendering import go_to, page
from wordkin.web.transfers import download
from wordkin.web.visits import NEEDS_DICTIONARY, Anyone, Visit

router = APIRouter(prefix="/topics", dependencies=[NEEDS_DICTIONARY])
Format = Literal["xlsx", "csv", "html"] | None


@router.get("")
def map_page(visit: Anyone, topic: str = "") -> Response:
    topics = visit.project.catalogue().topics
    try:
        islands, problem = visit.site.map.get(), ""
    except WordkinError as error:
        islands, problem = [], str(error)
    return page(visit, "topics.html", islands=islands, problem=problem, topics=topics, topic=topic)


@router.get("/list")
def topic_list(visit: Anyone, topic: str = "", save: Format = None) -> Response:
    if not topic.strip():
        return go_to("/topics")
    return _shown_or_saved(visit, visit.project.topics.word_list(topic), save)


@router.get("/islands/{number}")
def island_list(visit: Anyone, number: int, save: Format = None) -> Response:
    islands = visit.site.map.get()
    if number not in range(len(islands)):
        raise HTTPException(404, "The map has no such island.")
    return _shown_or_saved(visit, visit.project.topics.island_list(islands[number]), save)


def _shown_or_saved(visit: Visit, words: WordList, save: Format) -> Response:
    if save:
        return download(words.topic, f".{save}", words.write)
    return page(visit, "word_list.html", words=words)
