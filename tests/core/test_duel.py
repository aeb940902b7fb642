import pytest

from roshambo.core.history import history_page
from roshambo.core.refusals import Refusal
from roshambo.core.room import budgets
from roshambo.core.room.permissions import role_of
from tests.support.games import Game


def test_a_pick_takes_a_free_seat_and_the_first_seated_is_the_host():
    game = Game()
    assert (game.view["seats"], game.view["host"]) == ([], None)
    game.do("sam", "pick", gesture="rock", name="Samira")
    assert (game.seats("name"), game.view["host"], game.view["round"]) == (["Samira"], 0, 1)


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"gesture": "lizard"}, "bad_message"),
        ({"gesture": "rock", "round": 2}, "stale_round"),
        ({"gesture": "rock", "seat": 1}, "not_allowed"),
    ],
)
def test_a_refused_pick_takes_no_seat(fields, code):
    game = Game()
    assert game.refused("sam", "pick", **fields) == code
    assert game.view["seats"] == []


@pytest.mark.parametrize("kind", ["undo", "rematch", "decline", "end", "start", "leave", "free"])
def test_a_spectator_cannot_act(kind):
    assert Game("sam", "ana").play("A").refused("fan", kind, seat=0) == "not_seated"


def test_nobody_picks_once_the_series_is_over():
    assert Game("sam", "ana").play("AA").refused("sam", "pick", gesture="rock") == "not_allowed"


def test_undo_needs_consent_and_takes_back_the_round_with_any_pick_since():
    game = Game("sam", "ana").play("AB")
    game.throw(sam="rock")
    game.do("sam", "undo")
    assert game.do("sam", "undo").events == []
    assert (game.seats("score"), game.view["round"]) == ([1, 1], 3)

    game.do("ana", "undo")
    assert (game.seats("score"), game.seats("seal")) == ([1, 0], [None, None])
    assert (game.view["round"], game.view["last"]["round"], game.view["offer"]) == (4, 1, None)
    assert [each["undone"] for each in game.history] == [False, True]
    assert game.view["series"]["undo_used"]


def test_undo_repeats_back_to_the_start_and_no_further():
    game = Game("sam", "ana", ties="count").play("AT")
    game.agree("undo")
    game.agree("undo")
    assert (game.view["series"]["played"], game.view["last"]) == (0, None)
    assert game.refused("sam", "undo") == "not_allowed"


def test_undo_reopens_a_finished_series_and_corrects_the_tally():
    game = Game("sam", "ana").play("AA")
    assert game.seats("wins") == [1, 0]
    game.agree("undo")
    assert (game.view["phase"], game.view["winner"], game.seats("wins")) == (
        "playing",
        None,
        [0, 0],
    )


def test_after_end_undo_takes_back_only_the_end():
    game = Game("sam", "ana", best_of=None).play("AA")
    game.do("sam", "end")
    game.agree("undo")
    assert (game.view["phase"], game.seats("score"), game.seats("wins")) == (
        "playing",
        [2, 0],
        [0, 0],
    )
    assert not any(each["undone"] for each in game.history)


def test_undo_never_crosses_a_rematch():
    game = Game("sam", "ana").play("AA")
    game.agree("rematch")
    assert game.refused("sam", "undo") == "not_allowed"


def test_another_kind_of_offer_waits_for_a_decline():
    game = Game("sam", "ana").play("AA")
    game.do("ana", "undo")
    assert game.refused("sam", "rematch") == "not_allowed"
    game.do("sam", "decline")
    assert game.do("sam", "decline").events == []
    game.do("sam", "rematch")
    assert game.view["offer"] == {"kind": "rematch", "seat": 0}


def test_a_reveal_clears_an_offer():
    game = Game("sam", "ana").play("A")
    game.do("ana", "undo")
    assert game.play("T").view["offer"] is None


def test_a_rematch_waits_for_the_end_and_keeps_a_tally():
    game = Game("sam", "ana", best_of=1)
    assert game.refused("sam", "rematch") == "not_allowed"
    for winner in "ABA":
        game.play(winner).agree("rematch")
    assert (game.seats("wins"), game.seats("score")) == ([2, 1], [0, 0])


def test_freeing_a_seat_drops_picks_bars_the_token_and_voids_the_series_in_public():
    game = Game("sam", "ana").play("B")
    game.throw(sam="rock")
    assert game.refused("ana", "free", seat=0) == "not_allowed"
    game.do("sam", "free", seat=1)

    assert game.view["seats"][1] is None
    assert (game.seats("seal")[0], game.view["last"]) == (None, None)
    assert game.view["notice"] == {"kind": "freed", "name": "ana", "voided": True}
    assert [(each["names"], each["voided"]) for each in game.history] == [(["sam", "ana"], True)]
    assert game.refused("ana", "join") == game.refused("ana", "pick", gesture="rock") == "barred"

    game.do("kim", "join")
    assert (game.seats("name"), game.seats("score")) == (["sam", "kim"], [0, 0])
    assert game.refused("sam", "undo") == "not_allowed"


def test_a_loser_cannot_void_a_finished_series():
    game = Game("sam", "ana").play("BB")
    game.do("sam", "free", seat=1)
    assert not any(each["voided"] for each in game.history)


def test_a_host_who_leaves_hands_on_the_room_and_may_come_back():
    game = Game("sam", "ana")
    game.do("sam", "leave")
    game.do("sam", "join")
    assert (game.seats("name"), game.view["host"]) == (["sam", "ana"], 1)


def test_earlier_rounds_keep_their_names():
    game = Game("sam", "ana").play("A")
    game.do("sam", "rename", name="Samira")
    assert [each["names"][0] for each in game.play("B").history] == ["sam", "Samira"]
    assert game.refused("sam", "rename", name=" \u200b") == "bad_message"


def test_history_comes_in_pages_and_by_series():
    game = Game("sam", "ana").play("ATA")
    game.agree("rematch")
    room = game.play("BB").room

    def page(*query):
        found = history_page(room, *query)
        return [each.round for each in found.rounds], found.next

    assert [page(0, 2), page(2, 2), page(5, 2)] == [([1, 2], 2), ([3, 5], 5), ([6], None)]
    assert page(0, 2, 2) == ([5, 6], None)


def test_a_room_stops_at_its_last_throw_with_a_view_no_bigger_than_before():
    game = Game("sam", "ana", best_of=None).play("T" * 10)
    early = len(str(game.view))
    game.play("T" * (budgets.THROWS - 10))
    assert game.refused("sam", "pick", gesture="rock") == "limit_reached"
    assert len(str(game.view)) < early + 20
    game.do("sam", "end")
    assert game.view["phase"] == "over"


@pytest.mark.parametrize(
    "cycle",
    [
        [("sam", "undo", {}), ("ana", "decline", {})],
        [("sam", "end", {}), ("sam", "undo", {}), ("ana", "undo", {})],
        [("sam", "rename", {"name": "x"}), ("sam", "rename", {"name": "y"})],
        [("fan", "queue", {}), ("fan", "unqueue", {})],
        [("ana", "leave", {}), ("ana", "join", {})],
    ],
    ids=["offers", "ends", "renames", "queueing", "arrivals"],
)
def test_nothing_but_throws_can_grow_a_room_for_ever(cycle):
    game = Game("sam", "ana", best_of=None, winner_stays=True).play("A")

    def repeat():
        for player, kind, fields in cycle * (budgets.ALLOWANCE + 2):
            game.do(player, kind, **fields)

    with pytest.raises(Refusal, match="limited to 500"):
        repeat()
    assert game.room.throws == 1


def test_one_visitor_who_keeps_arriving_spends_only_their_own_arrivals(monkeypatch):
    game = Game("sam")
    for _ in range(budgets.ALLOWANCE):
        game.do("pest", "join")
        game.do("pest", "rename", name="Again")
        game.do("pest", "leave")
    assert game.reason("pest", "join") == "arrivals_spent"
    assert role_of(game.room, "pest") != role_of(game.room, "ana")
    game.do("ana", "join")
    game.do("sam", "rename", name="Samira")
    game.do("ana", "leave")
    monkeypatch.setattr(budgets, "SHARED_ALLOWANCE", game.room.spent.arrivals)
    assert game.reason("bo", "join") == "arrivals_spent"


def test_undo_brings_an_older_throw_back_into_the_recent_eight():
    game = Game("a", "b", best_of=None).play("B" + "A" * 8)
    assert [each["winners"] for each in game.view["series"]["recent"]] == [[0]] * 8
    game.agree("undo")
    assert [each["winners"] for each in game.view["series"]["recent"]] == [[1]] + [[0]] * 7


@pytest.mark.parametrize("command", ["undo", "rematch"])
def test_someone_who_is_alone_has_nobody_to_ask(command):
    game = Game(best_of=None)
    game.throw(sam="rock")
    game.do("sam", "end")
    game.do("sam", command)
    assert (game.view["phase"], game.view["offer"], game.view["due"]) == ("playing", None, [0])
