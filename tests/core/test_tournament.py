import pytest

from roshambo.core.tournament import permissions
from roshambo.core.tournament.decide import cheered_by
from roshambo.core.tournament.reports import search, standings
from tests.support.halls import Knockout


def test_a_throw_is_revealed_when_all_picks_are_in_and_a_tie_throws_again():
    hall = Knockout(4).start()
    (a, b), (c, d) = hall.pairs
    hall.throw((a, "paper"), (b, "rock"), (c, "rock"))
    assert (hall.me(a).last, hall.me(d).opponent.seal) == (None, hall.me(c).seal)
    hall.throw((d, "rock"))
    assert [hall.me(each).status for each in (a, b, c, d)] == [
        "waiting",
        "out",
        "playing",
        "playing",
    ]
    assert (hall.me(b).last.picks, hall.view.round, hall.view.left) == (("rock", "paper"), 2, 3)


def test_a_match_begins_as_soon_as_its_feeders_have_finished():
    hall = Knockout(8).start()
    *quick, slow = hall.pairs
    hall.throw(*(hand for a, b in quick for hand in ((a, "paper"), (b, "rock"))))
    hall.throw(*((each, "rock") for each in slow))
    assert hall.pairs == [[quick[0][0], quick[1][0]], slow]


def test_nobody_can_pick_in_the_gap_between_throws():
    hall = Knockout(2, gap=4).start()
    assert (hall.me("p1").due, hall.reason("p1", "pick", gesture="rock")) == (
        False,
        "round_not_open",
    )
    hall.wait(4)
    assert (hall.me("p1").due, hall.view.deadline) == (True, hall.now + 10_000)


def test_best_of_three_takes_two_wins_and_a_late_pick_costs_one():
    hall = Knockout(2, best_of=3).start()
    hall.throw(("p1", "rock"))
    hall.wait(10)
    assert hall.me("p1").following.scores == (1, 0)
    hall.throw(("p1", "rock"), ("p2", "scissors"))
    assert hall.view.champion.label == "p1"


def test_when_both_are_late_whoever_waits_for_them_goes_through():
    hall = Knockout(4).start()
    (a, b), _ = hall.pairs
    hall.throw((a, "paper"), (b, "rock"))
    hall.wait(10)
    assert (hall.view.champion.label, hall.view.left) == (a, 1)
    assert [match["winner"] for match in hall.matches] == [int(a[1:]), None]


def test_the_clock_runs_once_more_if_most_picks_are_missing():
    hall = Knockout(4).start()
    (a, _), (c, _) = hall.pairs
    hall.throw((a, "rock"))
    hall.wait(10)
    assert (hall.view.round, hall.view.overtime, hall.me(c).due) == (1, True, True)
    hall.wait(10)
    assert hall.view.champion.label == a


def test_silence_pauses_a_throw_once():
    hall = Knockout(2).start()
    hall.wait(600)
    assert (hall.view.phase, hall.view.paused_by, hall.view.left) == ("paused", "silence", 2)
    hall.do("host", "resume")
    hall.wait(600)
    assert (hall.view.phase, hall.view.champion) == ("over", None)


def test_a_pause_keeps_the_picks_and_a_player_resumes_only_once_the_host_has_gone():
    hall = Knockout(2).start()
    hall.throw(("p1", "paper"))
    hall.do("host", "pause")
    hall.wait(600)
    assert (hall.reason("p2", "pick", gesture="rock"), hall.reason("p2", "resume")) == (
        "paused",
        "not_host",
    )
    hall.host_has_gone = True
    assert hall.reason("stranger", "resume") == "not_host"
    hall.do("p2", "resume")
    hall.throw(("p2", "rock"))
    assert hall.view.champion.label == "p1"


def test_a_pick_can_be_repeated_but_not_changed():
    hall = Knockout(2).start()
    hall.throw(("p1", "rock"))
    assert hall.do("p1", "pick", gesture="rock") == []
    assert hall.reason("p1", "pick", gesture="paper") == "already_picked"
    assert hall.reason("p2", "pick", gesture="spock") == "no_such_gesture"
    assert hall.reason("p2", "pick", gesture="rock", round=0) == "round_over"


def test_losers_cheer_for_whoever_beat_them_and_bring_their_fans():
    hall = Knockout(8).start()
    (a, b), (_, d), *_ = hall.pairs
    hall.first_of_each_pair_wins()
    assert (hall.me(a).following.fans, hall.me(b).following.player.label) == (1, a)
    hall.first_of_each_pair_wins()
    assert (hall.me(a).following.fans, hall.me(d).following.player.label) == (3, a)
    assert (cheered_by(hall.state, d), hall.me(d).last.players[1].label) == (int(a[1:]), a)
    hall.first_of_each_pair_wins()
    assert [row.place for row in standings(hall.state)] == [1, 2, 3, 3, 5, 5, 5, 5]
    assert standings(hall.state)[0][1:] == (a, 3, None)


def test_a_latecomer_watches_and_is_in_the_next_one():
    hall = Knockout(2).start()
    hall.do("late", "join")
    assert (hall.me("late").status, hall.view.players, hall.view.latecomers) == ("next", 2, 1)
    hall.first_of_each_pair_wins()
    hall.do("host", "rematch")
    assert (hall.view.players, len(hall.matches)) == (3, 1)
    assert (hall.start().view.left, hall.matches) == (3, [])


def test_a_removed_player_forfeits_loses_their_name_and_stays_out():
    hall = Knockout(2).start()
    hall.throw(("p1", "rock"))
    hall.do("host", "remove", player=2)
    assert hall.view.champion.label == "p1"
    assert "p2" not in [row.name for row in standings(hall.state)]
    hall.do("host", "rematch")
    assert (hall.reason("p2", "join"), hall.view.players) == ("removed", 1)


def test_locked_doors_keep_out_only_new_browsers():
    hall = Knockout(1)
    hall.do("host", "lock", locked=True)
    hall.do("p1", "leave")
    hall.do("p1", "join")
    assert (hall.reason("p2", "join"), hall.me("p1").player) == ("locked", 1)


def test_namesakes_are_told_apart_by_their_numbers():
    hall = Knockout()
    for person, name in zip("abcd", ["Anna", "Ben", "anna", "Аnnа"], strict=True):
        hall.do(person, "join", name=name)
    assert [hall.me(each).label for each in "acd"] == ["Anna", "anna (3)", "Аnnа (4)"]
    hall.do("a", "leave")
    hall.do("c", "rename", name="Anna")
    assert hall.me("c").label == "Anna"


def test_made_up_names_are_all_different_and_can_be_turned_off_again():
    hall = Knockout(2000, made_up_names=True)
    assert len({hall.me(f"p{n}").label for n in range(1, 2001)} - {"p1"}) == 2000
    assert hall.reason("p1", "rename", name="Rude") == "made_up_names"
    hall.do("host", "names", made_up=False)
    assert hall.me("p1").label == "p1"


@pytest.mark.parametrize("typed", ["zoe", " ZOË ", "Ｚｏｅ", "oe\u0308l", "zoelee"])
def test_a_search_ignores_case_accents_and_spaces(typed):
    hall = Knockout(3)
    hall.do("p2", "rename", name="Zoë Lee")
    assert [found.player for found in search(hall.state, typed, 10).players] == [2]


def test_the_player_past_the_limit_is_told_so():
    hall = Knockout(permissions.PLAYERS)
    assert (hall.reason("one more", "join"), hall.may("one more")) == ("tournament_full", ["react"])


def test_one_players_changes_are_limited_and_cost_nobody_else():
    hall = Knockout(2)
    for number in range(permissions.CHANGES):
        hall.do("p1", "rename", name=f"Name {number}")
    assert hall.reason("p1", "rename", name="Again") == "changes_spent"
    assert hall.do("p2", "rename", name="Ana")
