from roshambo.core.room.decide import awaits_computer
from tests.support.games import Game


def local_throw(game, first, second):
    game.do("phone", "pick", gesture=first, seat=0)
    game.do("phone", "pick", gesture=second, seat=1)


def test_one_token_holds_both_seats_and_must_say_which_is_picking():
    game = Game("phone", mode="local")
    game.do("phone", "rename", seat=1, name="Ana")
    assert game.seats("name") == ["phone", "Ana"]
    assert game.refused("phone", "pick", gesture="rock") == "bad_message"
    assert game.refused("other", "join") == "room_full"


def test_on_one_phone_undo_is_immediate_and_a_rematch_swaps_who_picks_first():
    game = Game(mode="local", best_of=1)
    local_throw(game, "rock", "paper")
    game.do("phone", "undo")
    assert (game.view["phase"], game.view["series"]["first"]) == ("playing", 0)
    local_throw(game, "paper", "rock")
    game.do("phone", "rematch")
    assert (game.seats("wins"), game.view["series"]["first"]) == ([1, 0], 1)


def test_leaving_one_phone_empties_both_seats():
    game = Game("phone", mode="local")
    assert game.refused("phone", "free", seat=1) == "not_allowed"
    game.do("phone", "leave")
    assert (game.view["seats"], game.view["host"]) == ([None, None], None)


def test_a_pick_that_comes_early_waits_for_the_computers_seal():
    game = Game(mode="computer", level="hard")
    assert not awaits_computer(game.room)
    assert game.do("sam", "pick", gesture="rock").postponed
    assert (game.seats("name"), game.seats("seal")) == (["sam", "Computer"], [None, None])

    game.computer_picks("scissors")
    assert not awaits_computer(game.room)
    game.throw(sam="rock")
    assert game.view["last"]["picks"] == ["rock", "scissors"]


def test_the_computer_picks_again_after_undo_and_rematch_but_not_once_it_is_over():
    game = Game("sam", mode="computer", best_of=1)
    for again in ("undo", "rematch"):
        game.computer_picks("paper")
        game.throw(sam="rock")
        assert not awaits_computer(game.room)
        game.do("sam", again)
        assert awaits_computer(game.room)


def test_the_computer_cannot_be_unseated():
    game = Game("sam", mode="computer")
    game.computer_picks("rock")
    assert game.refused("sam", "free", seat=1) == "not_allowed"
    game.do("sam", "leave")
    game.do("ana", "join")
    assert (game.seats("name"), game.view["host"]) == (["ana", "Computer"], 0)
