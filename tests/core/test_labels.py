import pytest

from tests.support.games import Game


def group_of(*names):
    game = Game(mode="group")
    for number, name in enumerate(names):
        game.do(str(number), "join", name=name)
    return game


def test_whoever_had_a_name_first_keeps_it_plain():
    game = group_of("Anna", "Anna", "anna", "Ben")
    assert game.seats("label") == ["Anna", "Anna (2)", "anna (3)", "Ben"]
    assert game.seats("name") == ["Anna", "Anna", "anna", "Ben"]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Anna", "An\u200dna"),
        ("Anna", "Аnnа"),
        ("Anna", "Ａｎｎａ"),
        ("Ian", "lan"),
        ("Zoé", "Zoe\u0301"),
    ],
)
def test_names_that_only_look_alike_are_told_apart(first, second):
    labels = group_of(first, second).seats("label")
    assert labels[0] == first
    assert labels[1].endswith(" (2)")


def test_a_number_never_copies_a_real_name():
    assert group_of("Anna", "Anna (2)", "Anna").seats("label") == ["Anna", "Anna (2)", "Anna (3)"]


def test_a_number_stays_until_it_is_not_needed():
    game = group_of("Anna", "Anna", "Anna")
    game.do("1", "leave")
    assert game.seats("label") == ["Anna", None, "Anna (3)"]
    game.do("0", "rename", name="Ben")
    assert game.seats("label") == ["Ben", None, "Anna"]


def test_a_blank_name_is_no_name():
    game = group_of("\u2800")
    assert game.seats("label") == ["0"]  # The name that came with the hello.
    assert game.reason("0", "rename", name="\u200b") == "blank_name"


def test_two_bens_keep_their_labels_when_they_change_places():
    game = group_of(*["A", "Ben", "C", "D", "E", "F", "G", "H"])
    game.do("late", "queue", name="Ben")
    game.do("0", "start")
    game.throw(**{str(seat): "rock" if seat else "paper" for seat in range(8)})
    game.do("0", "rematch")
    assert (game.seats("label")[1], game.view["queue"][0]["label"]) == ("Ben (2)", "Ben")


def test_someone_in_the_queue_changes_their_name_and_keeps_their_place():
    game = Game("sam", "ana", winner_stays=True)
    for player in ("ben", "eve"):
        game.do(player, "queue")
    game.do("ben", "rename", name="Sam")
    assert [each["label"] for each in game.view["queue"]] == ["Sam (2)", "eve"]
