from roshambo.core.room.modes import queueing
from tests.support.games import Game


def queued(*waiting, **rules):
    game = Game("sam", "ana", **{"winner_stays": True, "best_of": 1} | rules)
    for player in waiting:
        game.do(player, "queue")
    return game


def queue(game):
    return [each["name"] for each in game.view["queue"]]


def test_after_a_pause_for_the_result_the_loser_gives_way_to_the_queue():
    game = queued("kim", "lee").play("A")
    game.wait(7)
    assert (game.view["phase"], game.seats("name")) == ("over", ["sam", "ana"])
    game.wait(1)
    assert (game.view["phase"], game.seats("name"), queue(game)) == (
        "playing",
        ["sam", "kim"],
        ["lee"],
    )
    assert game.refused("ana", "pick", gesture="rock") == "room_full"
    assert game.refused("sam", "undo") == "not_allowed"
    assert [each["names"] for each in game.play("A").history] == [["sam", "ana"], ["sam", "kim"]]


def test_a_streak_grows_passes_on_and_is_corrected_by_undo():
    game = queued("kim", "lee").play("A")
    game.wait(8)
    assert game.play("A").view["streak"] == {"seat": 0, "wins": 2}
    game.agree("undo")
    assert (game.view["streak"], game.view["deadline"]) == ({"seat": 0, "wins": 1}, None)
    game.play("B").wait(8)
    assert (game.view["streak"], game.seats("name")) == ({"seat": 1, "wins": 1}, ["lee", "kim"])
    assert game.view["host"] == 1


def test_the_seat_goes_to_the_first_who_is_still_there():
    game = queued("gone", "locked", "kim").play("A")
    game.gone.add("gone")
    game.offline.add("locked")
    game.wait(8)
    assert (game.seats("name"), queue(game)) == (["sam", "kim"], ["locked"])


def test_a_drawn_series_is_played_again():
    game = queued("kim", ties="count").play("T")
    game.wait(8)
    assert (game.view["phase"], game.seats("name"), queue(game)) == (
        "playing",
        ["sam", "ana"],
        ["kim"],
    )


def test_with_nobody_there_it_is_an_ordinary_rematch():
    game = queued("kim").play("A")
    game.offline.add("kim")
    game.wait(8)
    assert (game.view["phase"], game.view["deadline"]) == ("over", None)
    game.agree("rematch")
    assert (game.seats("name"), game.seats("wins")) == (["sam", "ana"], [1, 0])


def test_a_rematch_cannot_jump_the_queue():
    game = queued("kim").play("A")
    game.do("ana", "rematch")
    assert game.seats("name") == ["sam", "kim"]


def test_a_rematch_offer_ends_when_someone_queues():
    game = queued().play("A")
    game.do("sam", "rematch", gesture="rock")
    game.do("kim", "queue")
    assert game.view["offer"] is None
    assert game.reason("ana", "rematch", gesture="paper", accept=True) == "offer_withdrawn"
    assert game.reason("ana", "rematch", gesture="paper") == "queue_waiting"


def test_a_yes_to_a_rematch_never_gives_the_seat_to_someone_who_has_just_come_back():
    game = queued("kim").play("A")
    game.offline.add("kim")
    game.do("sam", "rematch", gesture="rock")
    game.offline.clear()
    assert game.reason("ana", "rematch", accept=True) == "queue_waiting"


def test_the_countdown_stops_when_the_queue_empties():
    game = queued("kim").play("A")
    game.do("kim", "unqueue")
    assert game.view["deadline"] is None


def test_someone_who_queues_after_the_end_plays_next():
    game = queued().play("B")
    game.do("kim", "queue")
    game.wait(8)
    assert game.seats("name") == ["kim", "ana"]


def test_freeing_a_seat_fills_it_from_the_queue_and_ends_the_streak():
    game = queued("kim", "lee", best_of=3).play("AA")
    game.wait(8)
    game.play("B").do("sam", "free", seat=1)
    assert (game.seats("name"), game.view["streak"]) == (["sam", "lee"], None)
    assert game.view["notice"]["voided"]


def test_the_queue_is_bounded_and_holds_each_person_once():
    game = queued("sam", "0", *map(str, range(queueing.LENGTH)))
    assert len(queue(game)) == queueing.LENGTH
    assert game.refused("late", "queue") == "room_full"
    game.do("0", "unqueue")
    game.do("late", "queue")
    assert queue(game)[-1] == "late"


def test_an_ordinary_room_has_no_queue():
    assert Game("sam", "ana").refused("kim", "queue") == "not_allowed"
