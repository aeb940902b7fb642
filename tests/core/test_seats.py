"""Seats that are opened, passed to a new token or handed back, and their results."""

import pytest

from roshambo.core.game import player_id
from roshambo.core.room.view import find_result, is_reopened, results_page
from tests.support.games import Game

TOKEN = "5eed" * 8


@pytest.mark.parametrize(("here", "gone", "seat"), [("sam", "ana", 1), ("ana", "sam", 0)])
def test_either_player_opens_the_seat_of_one_who_has_gone_and_bars_nobody(here, gone, seat):
    game = Game("sam", "ana").play("A")
    game.offline.add(gone)
    assert game.reason(here, "release", seat=seat) == "not_gone"
    game.gone.add(gone)
    assert game.standing(here).may_release == [seat]
    game.do(here, "release", seat=seat)
    assert (game.view["seats"][seat], game.view["host"]) == (None, 1 - seat)
    game.do(gone, "join")
    assert game.room.seat_of(gone) == seat


def test_someone_who_was_freed_is_told_so_and_offered_no_seat():
    game = Game("sam", "ana", winner_stays=True)
    game.do("sam", "free", seat=1)
    standing = game.standing("ana")
    assert (standing.may, standing.no_seat) == (["react"], "barred")


def test_a_new_token_takes_the_seat_and_the_old_one_learns_nothing_of_its_pick():
    game = Game("sam", "ana")
    game.do("ana", "rekey", token=TOKEN)
    game.do(player_id("K7M2QX", TOKEN), "pick", gesture="rock")
    answers = {game.reason("ana", "pick", gesture=each) for each in ("rock", "paper", "scissors")}
    assert answers == {"seats_taken"}


def test_a_seat_cannot_pass_to_a_token_that_is_already_in_the_room():
    game = Game("sam", player_id("K7M2QX", TOKEN))
    assert game.reason("sam", "rekey", token=TOKEN) == "token_in_use"


def test_on_one_phone_both_seats_pass_to_the_new_token():
    game = Game("sam", mode="local")
    game.do("sam", "rekey", token=TOKEN)
    assert {player.id for player in game.room.seats} == {player_id("K7M2QX", TOKEN)}


def test_a_seat_is_handed_back_with_its_score_and_without_its_pick():
    game = Game("sam", "ana", best_of=5).play("B")
    game.throw(ana="rock")
    assert game.reason("ana again", "claim", seat=1) == "still_online"
    game.offline.add("ana")
    game.do("ana again", "claim", seat=1)
    game.do("sam", "hand_back")
    assert (game.seats("score"), game.seats("seal")) == ([0, 1], [None, None])
    assert (game.view["notice"]["kind"], len(game.history)) == ("handed_back", 1)
    assert (game.room.seat_of("ana again"), game.room.seat_of("ana")) == (1, None)


def handed_on(game, *browsers):
    """Ana's seat goes to each browser in turn."""
    for browser in browsers:
        game.offline.add(game.room.player(1).id)
        game.do(browser, "claim", seat=1)
        game.do("sam", "hand_back")
    game.offline.clear()
    return game


def test_a_result_says_if_a_seat_changed_hands_while_it_was_played():
    game = handed_on(Game("sam", "ana").play("B"), "sam again").play("AA")
    game.agree("rematch")
    handed_on(game.play("AA"), "sam once more")
    assert [find_result(game.room, number).handed_back for number in (1, 2)] == [True, False]
    game.agree("undo")
    assert game.play("A").view["result"]["handed_back"]


def test_the_first_browser_takes_its_seat_back_unasked_and_no_later_one_can():
    game = handed_on(Game("sam", "ana").play("B"), "second", "third")
    game.do("third", "rekey", token=TOKEN)
    game.do(player_id("K7M2QX", TOKEN), "pick", gesture="rock")
    assert (game.standing("ana").fate, game.standing("ana").may_claim) == ("handed_back", [1])
    game.do("ana", "claim", seat=1)
    assert (game.room.seat_of("ana"), game.seats("score")) == (1, [0, 1])
    assert (game.seats("seal"), game.view["notice"]["kind"]) == ([None, None], "taken_back")
    for later in ("second", "third", player_id("K7M2QX", TOKEN)):
        assert game.standing(later).fate == "moved"
        assert game.reason(later, "claim", seat=1) == "still_online"


def test_a_claim_makes_it_the_other_players_move_and_the_newest_stands():
    game = Game("sam", "ana")
    game.throw(sam="rock")
    game.offline.add("ana")
    game.do("closed", "claim", seat=1)
    game.do("newest", "claim", seat=1)
    assert game.view["due"] == [0]
    game.do("sam", "hand_back")
    assert (game.room.seat_of("newest"), game.view["due"]) == (1, [1])


def test_a_claim_lapses_when_the_seats_own_browser_is_back():
    game = Game("sam", "ana")
    game.offline.add("ana")
    game.do("stranger", "claim", seat=1)
    game.offline.clear()
    game.wait(0)
    assert (game.view["claim"], game.view["due"]) == (None, [0, 1])


@pytest.mark.parametrize("away", ["hidden", "offline"])
def test_someone_who_is_alone_in_a_game_needs_no_yes_to_move_to_another_browser(away):
    game = Game()
    game.throw(sam="rock")
    assert game.reason("sam again", "claim", seat=0) == "still_online"
    getattr(game, away).add("sam")
    game.do("sam again", "claim", seat=0)
    assert (game.room.seat_of("sam again"), game.seats("seal")) == (0, [None])
    assert game.standing("sam").may_claim == [0]


@pytest.mark.parametrize(
    ("command", "fields", "fate"),
    [
        (("ana", "leave"), {}, None),
        (("ana", "rekey"), {"token": TOKEN}, "moved"),
        (("sam", "release"), {"seat": 1}, "released"),
        (("sam", "free"), {"seat": 1}, "freed"),
    ],
)
def test_a_token_is_told_what_became_of_its_seat(command, fields, fate):
    game = Game("sam", "ana")
    game.gone.add("ana")
    game.do(*command, **fields)
    assert (game.standing("ana").fate, game.standing("stranger").fate) == (fate, None)


def test_someone_who_was_put_out_or_dropped_from_the_queue_is_told_until_they_are_back_in():
    group, duel = Game(*"abcd", mode="group"), Game("sam", "ana", winner_stays=True, best_of=1)
    group.do("a", "start")
    for person in "dk":
        duel.do(person, "queue")
    group.gone = duel.gone = {"d"}
    group.do("a", "release", seat=3)
    duel.play("A").wait(8)
    assert [each.standing("d").fate for each in (group, duel)] == ["removed", "dropped"]
    assert duel.standing("ana").fate == "replaced"
    duel.do("d", "queue")
    assert duel.standing("d").fate is None


def test_the_same_two_keep_their_tally_and_any_other_two_start_level():
    game = Game("sam", "ana", best_of=1).play("A")
    game.agree("rematch")
    game.play("A").do("ana", "rekey", token=TOKEN)
    ana = player_id("K7M2QX", TOKEN)
    game.do(ana, "leave")
    game.do("kofi", "join")
    assert game.seats("wins") == [0, 0]
    game.play("A").do("kofi", "leave")
    game.do("sam", "leave")
    for person in (ana, "sam"):
        game.do(person, "join", name="Back again")
    assert game.seats("wins") == [0, 2]


def test_a_first_chosen_name_reaches_the_result_and_no_later_one_does():
    game = Game("Brave Fox", "Ana", best_of=1).play("A")
    for person, name in [("Brave Fox", "Sam"), ("Brave Fox", "Samuel"), ("Ana", "Nobody")]:
        game.do(person, "rename", name=name)
    assert [seat.label for seat in find_result(game.room, 1).seats] == ["Sam", "Ana"]
    assert game.view["result"]["seats"][0]["label"] == game.view["series"]["winner_name"] == "Sam"


def test_a_result_that_was_undone_is_reopened_until_the_series_finishes_again():
    game = Game("sam", "ana", best_of=1).play("A")
    game.agree("undo")
    assert (find_result(game.room, 1), results_page(game.room, 2, 1).reopened) == (None, [1])
    game.play("B")
    assert (is_reopened(game.room, 1), find_result(game.room, 1).undo_used) == (False, True)


@pytest.mark.parametrize(
    ("moves", "outcome"),
    [(["undo"], "allowed"), (["decline", "pick"], "declined"), (["pick"], "lapsed")],
)
def test_what_came_of_a_request_to_undo_is_shown_until_whoever_asked_moves(moves, outcome):
    game = Game("sam", "ana", best_of=5).play("A")
    game.throw(ana="rock")
    game.do("ana", "undo")
    for move in moves:
        game.do("sam", move, gesture="rock")
    assert game.view["undo_answer"] == {"seat": 1, "outcome": outcome}
    game.throw(ana="rock")
    assert game.view["undo_answer"] is None


def test_a_claim_lapses_when_the_seats_player_moves():
    game = Game("sam", "ana")
    game.offline.add("ana")
    game.do("stranger", "claim", seat=1)
    game.throw(ana="rock")
    assert game.reason("sam", "hand_back") == "no_claim"


@pytest.mark.parametrize("how", [("ana", "leave"), ("sam", "free"), ("sam", "release")])
def test_a_result_stays_on_show_until_the_next_series_has_a_reveal(how):
    game = Game("sam", "ana", best_of=1).play("A")
    result = find_result(game.room, 1)
    game.gone.add("ana")
    game.do(*how, seat=1)
    game.throw(kofi="rock")
    shown = game.view["result"]
    assert (shown["winner"], [seat["label"] for seat in shown["seats"]]) == (0, ["sam", "ana"])
    game.throw(sam="rock")
    assert game.view["result"] is None
    later = find_result(game.room, 1)
    assert (later.winner, later.last) == (result.winner, result.last)


def test_a_rematch_offer_carries_a_sealed_first_pick():
    game = Game("sam", "ana", best_of=1).play("A")
    game.do("ana", "rematch", gesture="scissors")
    assert game.view["offer"]["seal"]
    assert "scissors" not in str(game.view)
    assert game.reason("ana", "rematch", gesture="rock") == "already_picked"
    game.do("sam", "rematch", gesture="paper")
    assert (game.view["last"]["picks"], game.seats("wins")) == (["paper", "scissors"], [1, 1])


def test_a_declined_offer_takes_its_pick_with_it():
    game = Game("sam", "ana", best_of=1).play("A")
    game.do("ana", "rematch", gesture="scissors")
    game.do("sam", "decline")
    assert game.view["declined"] == {"kind": "rematch", "seat": 1}
    game.agree("rematch")
    assert game.seats("seal") == [None, None]


def test_an_answer_to_an_offer_that_was_withdrawn_makes_no_new_offer():
    game = Game("sam", "ana").play("A")
    game.do("ana", "undo")
    game.do("ana", "decline")
    assert game.reason("sam", "undo", accept=True) == "offer_withdrawn"
