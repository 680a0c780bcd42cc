"""Carrying through a table or LIFT file what it has no place for.

A writer reads back what it is about to write and notes, field by field, where that differs from
the real record. A correction applies only while its field still reads as it did then, so an
edit that someone makes to the file always wins.
"""

import zlib
from typing import Any, TypeAlias, TypeVar

import msgspec

from wordkin.lexicon.entries import Record

# By field: [checksum of what will be read, real value], or the corrections of a mapping's keys.
Corrections: TypeAlias = dict[str, Any]
R = TypeVar("R", bound=Record)
T = TypeVar("T")

# Senses have corrections of their own, and only a mark that people can see decides access.
_NEVER_CORRECTED = ("senses", "restricted")


def corrections(real: R, read_back: R) -> Corrections:
    if real == read_back:
        return {}
    found = _differences(msgspec.to_builtins(real), msgspec.to_builtins(read_back))
    return {field: change for field, change in found.items() if field not in _NEVER_CORRECTED}


def decoded(text: str, shape: type[T]) -> T:
    """Corrections as a file holds them. Raises ValueError if they are damaged."""
    try:
        return msgspec.json.decode(text, type=shape)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError("damaged corrections") from error


def corrected(record: R, changes: Corrections) -> R:
    """The record as it was before it was written. Raises ValueError if `changes` is damaged."""
    if not changes:
        return record
    try:
        allowed = {name: change for name, change in changes.items() if name not in _NEVER_CORRECTED}
        return msgspec.convert(_apply(msgspec.to_builtins(record), allowed), type(record))
    except (AttributeError, TypeError, RecursionError, msgspec.ValidationError) as error:
        raise ValueError("damaged corrections") from error


def _differences(real: dict[str, Any], read_back: dict[str, Any]) -> Corrections:
    found: Corrections = {}
    for key in real | read_back:
        value, seen = real.get(key), read_back.get(key)
        if value != seen and isinstance(value or seen, dict):
            found[key] = _differences(value or {}, seen or {})
        elif value != seen:
            found[key] = [_checksum(seen), value]
    return found


def _apply(fields: dict[str, Any], changes: Corrections) -> dict[str, Any]:
    for key, change in changes.items():
        if isinstance(change, dict):
            fields[key] = _apply(fields.get(key, {}), change)
        else:
            checksum, value = change
            if checksum == _checksum(fields.get(key)):
                fields[key] = value
    return {key: value for key, value in fields.items() if value is not None}


def _checksum(value: object) -> int:
    return 0 if value is None else zlib.crc32(msgspec.json.encode(value))
