"""Ways to spoil a file that keep much of its structure, so that they reach deep into its parser."""

import copy
import json
import re
from contextlib import suppress

from lxml import etree

TOKEN = re.compile(rb"</?[\w:-]+>|[\w\x80-\xff]+|\s|.", re.DOTALL)
AWKWARD_TEXT = [
    *"\"'\\/<>&{}[]()=;,|:-+@#%*.\t\r\n\0\x0c\x1c\x85\xa0\u0301\u2028\ufeff²٣ßİᕿ🙂",
    *[
        "",
        " ",
        "0",
        "-1",
        "2",
        "1e999",
        "99999999",
        "9" * 30,
        "9" * 5000,
        "null",
        "[]",
        "{}",
        "../",
    ],
    *["a" * 300 + ".wav", "access", "word", "meaning", "wordkin_data", "\\se ", "[" * 2000],
]
AWKWARD_JSON = [None, True, -1, 1e300, "", " ", "\0", "<a", [], [[]], [0, 0], [0, {}], {}, {"": {}}]


def spoil(content, random):
    """One small change."""
    if content.lstrip().startswith((b"<", b"[", b"{")) and random.random() < 0.7:
        with suppress(etree.XMLSyntaxError, ValueError, RecursionError):
            return (spoil_xml if content.lstrip()[:1] == b"<" else spoil_json)(content, random)
    if random.random() < 0.1:
        return spoil_bytes(content, random)
    parts = cut_up(content, random)
    at, other = random.randrange(len(parts)), random.choice(parts)
    awkward = random.choice(AWKWARD_TEXT).encode()
    parts[at] = random.choice([b"", other, other + parts[at], awkward, parts[at] + awkward])
    return b"".join(parts)


def spoil_bytes(content, random):
    at = random.randrange(len(content) + 1)
    if random.random() < 0.1:
        return content[:at]
    return content[:at] + random.randbytes(1) + content[at + 1 :]


def spoil_xml(content, random):
    root = etree.fromstring(content)
    one, other = random.choices(list(root.iter(etree.Element)), k=2)
    awkward = random.choice([*AWKWARD_TEXT, *other.values(), other.text or ""])
    match random.randrange(7):
        case 0 if one is not root:
            one.getparent().remove(one)
        case 1:
            one.insert(0, copy.deepcopy(other))
        case 2:
            one.tag = other.tag
        case 3 if one.attrib:
            del one.attrib[random.choice(one.keys())]
        case 4 | 5 if other.attrib:
            random.choice([one, other]).set(random.choice(other.keys()), awkward)
        case _:
            one[:], one.text = [], awkward
    return etree.tostring(root)


def spoil_json(content, random):
    def places(value):
        for key in range(len(value)) if isinstance(value, list) else value:
            yield value, key
            if isinstance(value[key], list | dict):
                yield from places(value[key])

    top = [json.loads(content)]
    (holder, key), (other, other_key) = random.choices(list(places(top)), k=2)
    holder[key] = copy.deepcopy(random.choice([*AWKWARD_JSON, other[other_key]]))
    return json.dumps(top[0]).encode()


def swelling(content, random):
    """A function that repeats one part of a file so many times, as it is or numbered."""
    is_numbered = random.random() < 0.5
    if content.startswith(b"<") and random.random() < 0.6:
        tag = random.choice(list(re.finditer(rb"<([\w:-]+)[^>]*?(/?)>", content)))
        closer = b"</%s>" % tag[1]
        end = tag.end() if tag[2] else content.index(closer, tag.end()) + len(closer)
        before, part, after = content[: tag.start()], content[tag.start() : end], content[end:]
        if not tag[2] and random.random() < 0.15:
            return lambda times: (
                before + tag[0] * (times // 10) + part + closer * (times // 10) + after
            )
    else:
        parts = cut_up(content, random)
        start = random.randrange(len(parts))
        end = start + random.choice([1, 1, 2, 2, 3, 4])
        before, part, after = map(b"".join, (parts[:start], parts[start:end], parts[end:]))

    def swollen(times):
        times *= 10 if len(part) < 3 else 1  # a pattern that backtracks is slow only on a long run
        first_word = re.compile(rb'(?<=[">])\w+|\b\w+(?![^<]*>)')
        if is_numbered and (word := first_word.search(part)):
            head, tail = part[: word.end()], part[word.end() :]
            return before + b"".join(b"%s%d%s" % (head, n, tail) for n in range(times)) + after
        return before + part * times + after

    return swollen


def cut_up(content, random):
    lines = content.splitlines(keepends=True)
    return (lines if random.random() < 0.3 else TOKEN.findall(content)) or [b""]
