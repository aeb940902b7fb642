"""Every language has English's keys and placeholders, and its own plural forms."""

import json
import re
from pathlib import Path

import pytest
from babel import Locale

FOLDER = Path(__file__).parents[2] / "web/locales"
PLURAL = re.compile(r"(.+)_(zero|one|two|few|many|other)")
TAGS = sorted(path.stem for path in FOLDER.glob("*.json"))


def flattened(node, prefix=""):
    for key, value in node.items():
        if isinstance(value, dict):
            yield from flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def read(tag):
    return dict(flattened(json.loads((FOLDER / f"{tag}.json").read_text("utf-8"))))


def placeholders(text):
    return sorted(re.findall(r"\{+[^{}]*\}*", text))


def faults_in(tag, catalogue):
    plural, wanted = Locale.parse(tag, sep="-").plural_form, {}
    for key, english in read("en").items():
        if not (match := PLURAL.fullmatch(key)):
            wanted[key] = english
        elif match[2] == "other":
            wanted |= {f"{match[1]}_{form}": english for form in plural.tags | {"other"}}
    yield from (f"missing: {key}" for key in wanted.keys() - catalogue.keys())
    yield from (f"stray: {key}" for key in catalogue.keys() - wanted.keys())
    for key in wanted.keys() & catalogue.keys():
        text, english = catalogue[key], wanted[key]
        if type(text) is not type(english) or (english and not text):
            yield f"empty, or of the wrong type: {key}"
        elif isinstance(text, str):
            match = PLURAL.fullmatch(key)
            # A form that stands for just one number can say it in words.
            is_exact = match and sum(plural(count) == match[2] for count in range(200)) == 1
            spare = ["{{count}}"] * bool(is_exact and "{{count}}" not in text)
            if sorted(placeholders(text) + spare) != placeholders(english):
                yield f"wrong placeholders: {key}"


@pytest.mark.parametrize("tag", TAGS)
def test_a_catalogue_is_complete(tag):
    catalogue = read(tag)
    assert sorted(faults_in(tag, catalogue)) == []
    moods, animals = catalogue["page.madeUp.moods"], catalogue["page.madeUp.animals"]
    assert min(len(set(moods)), len(set(animals))) >= 20
    assert max(map(len, moods)) + max(map(len, animals)) <= 19, "a name and its number must fit"
    for call in ("usual", "second", "janken"):
        assert 2 <= len(catalogue[f"page.calls.{call}.words"]) <= 4
        assert len(catalogue[f"page.calls.{call}.afterTie"]) in (0, 2, 3, 4)


def test_each_kind_of_fault_is_found():
    broken = read("en") | {"page.extra": "Hello", "page.games.won": "{{nmae}} won", "name": ""}
    del broken["page.seat.points_one"]
    assert sorted(faults_in("en", broken)) == [
        "empty, or of the wrong type: name",
        "missing: page.seat.points_one",
        "stray: page.extra",
        "wrong placeholders: page.games.won",
    ]
