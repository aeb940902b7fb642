"""With more people than seats, everyone gets a turn."""

from tests.support.games import Game


def play_a_game(game):
    """The host wins at once."""
    host = game.room.player(game.room.host).id
    game.do(host, "start")
    game.throw(
        **{player.id: "paper" if player.id == host else "rock" for player in game.room.seats}
    )
    game.do(host, "rematch")


def seated(game):
    return {player.id for player in game.room.seats if player}


def full_group():
    game = Game(*"abcdefgh", mode="group")
    for person in "xyz":
        game.do(person, "queue")
    return game


def test_a_full_groups_seats_rotate_so_that_nobody_waits_twice_running():
    game, waited = full_group(), []
    for _ in range(6):
        waiting = {player.id for player in game.room.queue}
        waited.extend(waiting)
        play_a_game(game)
        assert waiting < seated(game)
    assert set(waited) == set("bcdefghxyz")


def test_those_who_are_away_give_up_their_seats_first():
    game = full_group()
    game.offline.add("h")
    play_a_game(game)
    assert [player.id for player in game.room.queue] == ["h", "b", "c"]


def test_everyone_who_is_rotated_out_is_named_and_comes_back_with_their_crowns():
    game = full_group()
    game.do("a", "start")
    game.throw(**{person: "paper" if person == "b" else "rock" for person in "abcdefgh"})
    game.do("a", "rematch")
    notice = game.view["notice"]
    assert [*notice["others"], notice["name"]] == list("cde")
    play_a_game(game)
    assert game.standing("b").fate == "replaced"
    play_a_game(game)
    assert game.room.player(game.room.seat_of("b")).wins == 1


def test_those_who_queue_during_a_game_see_their_place_and_are_seated_in_order():
    game = Game(*"abc", mode="group")
    game.do("a", "start")
    for person in "yx":
        game.do(person, "queue")
    assert [game.standing(person).place for person in "yx"] == [0, 1]
    game.throw(a="paper", b="rock", c="rock")
    assert game.reason("a", "rematch", gesture="rock") == "no_first_pick"
    game.do("a", "rematch")
    assert game.seats("name") == list("abcyx")


def test_someone_who_is_out_leaves_without_changing_anything_for_the_rest():
    game = Game(*"abcd", mode="group", clock=10)
    game.do("a", "start")
    game.throw(a="paper", b="paper", c="paper", d="rock")
    game.throw(a="rock")
    before = game.view
    game.do("d", "leave")
    for field in ("round", "deadline", "due"):
        assert game.view[field] == before[field]
    assert game.view["seats"] == [*before["seats"][:3], None]


def test_a_winner_gets_the_next_challenger_who_was_away_during_the_pause():
    game = Game("sam", "ana", best_of=1, winner_stays=True)
    game.do("kofi", "queue")
    game.offline.add("kofi")
    game.play("A").wait(20)
    assert game.seats("name") == ["sam", "ana"]
    game.offline.clear()
    game.wait(0)
    assert game.seats("name") == ["sam", "kofi"]


def test_the_turn_passes_over_someone_who_is_away():
    game = Game("sam", "ana", best_of=1, winner_stays=True)
    for person in ("kofi", "mei"):
        game.do(person, "queue")
    game.offline.add("kofi")
    game.play("A").wait(8)
    assert (game.seats("name"), game.standing("kofi").place) == (["sam", "mei"], 0)
