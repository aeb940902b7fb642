import random

import pytest

from roshambo.core.codes import new_code, read_code
from roshambo.core.refusals import Refusal
from roshambo.core.text import clean_name, clean_stake

FAMILY = "👩\u200d👩\u200d👧"
SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize(
    "name",
    [
        "Sam",
        "Zoe\u0308",
        "李雷",
        "می\u200cخواهم",
        "श्\u200dरी",
        FAMILY,
        SCOTLAND,
        "❤\ufe0f",
        "<b>&'\"",
    ],
)
def test_a_name_in_any_script_comes_back_as_typed(name):
    assert clean_name(name) == name


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Sam\r\n", "Sam"),
        ("Sam\nLee", "Sam Lee"),
        ("\x1b[31mSam\x00\x7f\x9b", "[31mSam"),
        ("\u202eSam\u2066\u200f", "Sam"),
        ("\u200b\u3164 ", None),
        ("", None),
    ],
)
def test_controls_and_direction_overrides_are_dropped(typed, kept):
    assert clean_name(typed) == kept


@pytest.mark.parametrize(("clean", "characters"), [(clean_name, 24), (clean_stake, 80)])
def test_length_is_counted_as_people_see_it_and_in_bytes(clean, characters):
    assert clean("🇯🇵" * characters) == "🇯🇵" * characters
    for too_long in ("x" * (characters + 1), "x" + "\u0301" * 400):
        with pytest.raises(Refusal, match=f"limited to {characters} characters"):
            clean(too_long)


@pytest.mark.parametrize(
    "typed",
    [
        "k7m2qx",
        " K7M 2QX ",
        "k7m-2qx",
        "K7M\u20132QX",
        "K7M2QX/",
        "K7M2QX.",
        "K7M2QX?utm=x",
        "K7M2QX).",
    ],
)
def test_a_code_is_read_as_people_leave_it(typed):
    assert read_code(typed) == "K7M2QX"


def test_a_code_typed_in_full_width_is_read():
    assert read_code("".join(chr(ord(each) + 0xFEE0) for each in "K7M2QX")) == "K7M2QX"


@pytest.mark.parametrize("typed", ["", "K7M2Q", "K7M2QXX", "K7M2QO", "AK7M2QX"])
def test_anything_else_is_no_code(typed):
    assert read_code(typed) is None


@pytest.mark.parametrize(
    "typed",
    ["K7M2QX”", "*K7M2QX*", "K7M2QX😀", "(k7m2qx).", "К7М2QХ", "к7м2qх", "Κ7Μ2QΧ", "K7M\u200b2QX"],
)
def test_a_code_survives_chats_and_other_keyboards(typed):
    assert read_code(typed) == "K7M2QX"


def test_cyrillic_letters_stand_for_the_latin_ones_that_they_look_like():
    assert read_code("СНКМРТ") == read_code("снкмрт") == "CHKMPT"


@pytest.mark.parametrize("blank", ["\u2800", "\u200b\u200d", "\u3164", "\u115f \ufe0f", "\u00ad"])
def test_a_name_with_nothing_to_see_is_no_name(blank):
    assert not clean_name(blank)


def test_codes_have_no_vowels_and_no_look_alikes():
    entropy = random.Random(1)
    codes = [new_code(entropy) for _ in range(500)]
    assert all(read_code(code) == code for code in codes)
    assert not set("".join(codes)) & set("AEIOUY01L5S8B")
