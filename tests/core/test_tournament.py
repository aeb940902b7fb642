import pytest

from roshambo.core.game import Presence
from roshambo.core.refusals import Refusal
from roshambo.core.tournament import permissions
from roshambo.core.tournament.events import Rewound
from roshambo.core.tournament.evolve import evolve
from roshambo.core.tournament.reports import matches_page, search, table
from tests.support.halls import TOURNAMENT, Knockout

HOST = frozenset({"host"})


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
    hall.throw((c, "rock"))
    hall.wait(10)
    assert hall.pairs == [[a, c]]


@pytest.mark.parametrize(
    ("size", "missing", "pauses"),
    [
        *[(2, 1, False), (2, 2, True), (4, 2, False), (4, 3, True), (8, 2, False), (8, 3, True)],
        *[(16, 5, False), (16, 6, True), (16, 8, True), (16, 15, True)],
    ],
)
def test_a_throw_pauses_after_extra_time_if_too_many_picks_are_missing(size, missing, pauses):
    hall = Knockout(size).start()
    hall.throw(*((f"p{n}", "rock") for n in range(missing + 1, size + 1)))
    hall.wait(19)
    assert (hall.view.phase == "paused", hall.view.round) == (False, 1 if pauses else 2)
    hall.wait(1)
    assert (hall.view.paused_by, hall.view.left == size) == ("silence" if pauses else None, pauses)


def test_a_paused_throw_takes_picks_names_the_missing_and_goes_on_by_itself():
    hall = Knockout(16).start()
    hall.throw(("p16", "rock"))
    hall.wait(3600)
    hall.throw(*((f"p{n}", "rock") for n in range(7, 16)))
    found = search(hall.state, "", 30).players
    assert [each.missing for each in found] == [True] * 6 + [False] * 10
    assert {each.player for each in hall.view.missing} < {each.player for each in found[:6]}
    assert (hall.view.phase, hall.me("p6").due) == ("paused", True)
    hall.throw(("p6", "rock"))
    assert (hall.view.deadline, hall.view.missing) == (hall.now + 10_000, ())
    hall.throw(*((f"p{n}", "rock") for n in range(1, 6)))
    assert (hall.view.round, hall.view.left) == (2, 16)


def test_a_player_goes_on_without_the_missing_only_once_the_host_is_long_gone():
    hall = Knockout(4).start()
    hall.do("late", "join")
    hall.throw(("p1", "rock"))
    hall.wait(20)
    hall.presence = Presence(gone=HOST)
    assert (hall.reason("p1", "resume"), hall.view.players_may_resume) == ("not_host", False)
    hall.presence = Presence(gone=HOST, long_gone=HOST)
    assert (hall.reason("late", "resume"), hall.view.players_may_resume) == ("not_host", True)
    hall.do("p1", "resume")
    hall.wait(10)
    assert hall.view.champion.label == "p1"


def test_a_paused_throw_whose_picks_are_dropped_says_so_and_is_thrown_again():
    hall = Knockout(4).start()
    hall.throw(("p1", "rock"))
    hall.wait(20)
    hall.state = evolve(hall.state, Rewound(2))
    hall.wait(20)
    assert (hall.view.rewound, hall.view.paused_by, hall.me("p1").due) == (True, "silence", True)
    hall.first_of_each_pair_wins()
    assert (hall.view.rewound, hall.view.left) == (False, 2)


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
    hall.presence = Presence(gone=HOST)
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
    assert (TOURNAMENT.cheered_by(hall.state, d), hall.me(d).last.players[1].label) == (a, a)
    hall.first_of_each_pair_wins()
    assert [row.place for row in table(hall.state)] == [1, 2, 3, 3, 5, 5, 5, 5]
    rows = [(row.label, row.points, row.beaten_by) for row in table(hall.state)]
    assert (rows[0], rows[1][1:]) == ((a, 3, None), (2, a))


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
    assert "p2" not in [row.label for row in table(hall.state)]
    hall.do("host", "rematch")
    assert (hall.reason("p2", "join"), hall.view.players) == ("removed", 1)


def test_a_player_who_is_removed_with_a_bye_is_marked_and_has_no_place():
    hall = Knockout(3).start()
    [bye] = [n for n in (1, 2, 3) if hall.me(f"p{n}").status == "waiting"]
    hall.do("host", "remove", player=bye)
    hall.play_out()
    last = table(hall.state)[-1]
    assert (last.label, last.place, last.removed) == (f"Removed ({bye})", None, True)


def test_each_game_keeps_its_number_its_table_and_its_matches():
    hall, kept = Knockout(2), {}
    for number in (1, 2, 3):
        hall.do(f"p{number + 2}", "join")
        assert hall.view.number == number
        hall.start().play_out()
        kept[number] = table(hall.state), matches_page(hall.state, 0, 100)
        assert (hall.view.number, len(kept[number][0])) == (number, number + 2)
        hall.do("host", "rematch")
        hall.do("p1", "rename", name=f"Name {number}")
    assert table(hall.state) == kept[3][0]
    for number, results in kept.items():
        assert (table(hall.state, number), matches_page(hall.state, 0, 100, number)) == results
    for number in (0, 4):
        with pytest.raises(Refusal, match="has not started"):
            table(hall.state, number)


def test_names_are_frozen_at_the_end_and_the_host_can_remove_any_that_is_shown():
    hall = Knockout(2).start()
    champion, before = hall.play_out(), table(hall.state)
    hall.do(champion.label, "rename", name="Rude")
    hall.do(champion.label, "leave")
    assert (hall.view.champion, table(hall.state)) == (champion, before)
    hall.do("host", "rematch")
    [found] = search(hall.state, champion.label, 10).players
    assert (found.player, found.left) == (champion.player, True)
    hall.do("host", "remove", player=found.player)
    first, second = table(hall.state, 1)
    assert (first.place, first.removed) == (1, True)
    assert first.label == second.beaten_by == f"Removed ({champion.player})"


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
