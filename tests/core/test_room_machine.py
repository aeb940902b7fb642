"""Anyone does anything in any room, and what must always hold, holds."""

import json
from functools import reduce

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from roshambo.core.game import newest_first
from roshambo.core.room.decide import awaits_computer
from roshambo.core.room.evolve import evolve
from roshambo.core.room.state import Room
from roshambo.core.room.view import is_reopened
from roshambo.core.rules import GESTURES
from roshambo.core.seals import seal
from roshambo.server.rooms.games import ROOM
from tests.support.games import Game
from tests.support.restated import NOTHING, expected, outcome
from tests.support.walks import ON_A_SEAT, members

PEOPLE = st.sampled_from("abcde")
HANDS = st.sampled_from(GESTURES["classic"])
KINDS = [
    *("join", "undo", "rematch", "decline", "end", "start", "leave", "queue", "unqueue"),
    *("hand_back", "unclaim", *ON_A_SEAT),
]


class RoomMachine(RuleBasedStateMachine):
    def __init__(self, rules):
        super().__init__()
        self.room_rules = rules

    @initialize(best_of=st.sampled_from([1, 3, None]), ties=st.sampled_from(["replay", "count"]))
    def open(self, best_of, ties):
        self.game = Game(best_of=best_of, ties=ties, **self.room_rules)
        self.round, self.seals, self.finished, self.handed_back = 1, {}, set(), set()
        for person in "abcd":
            self.attempt(person, "join")
        self.attempt("a", "start")

    def attempt(self, person, kind, **fields):
        reason = expected(
            self.game, person, kind, fields.get("seat") if kind in ON_A_SEAT else None
        )
        if outcome(self.game, person, kind, fields) not in (None, NOTHING):
            assert self.game.reason(person, kind, **fields) in self.reasons(kind, reason, fields)
            return
        before, others = self.game.room, members(self.game) - {person}
        is_a_change = self.game.do(person, kind, **fields).events
        if is_a_change and kind in ("hand_back", "claim"):
            if self.game.room.seats != before.seats and before.series.phase != "over":
                self.handed_back.add(before.series.number)
        elif before.seat_of(person) is None and kind == "release":
            assert self.game.room.throws == before.throws, "only a player may decide a game"
        assert all(map(self.game.room.fate_of, others - members(self.game)))
        self.finished |= {each.series.number for each in newest_first(self.game.room.results)}
        assert reason in (None, NOTHING, "already_picked")
        if awaits_computer(self.game.room):
            self.game.computer_picks("rock")
        self.rounds_rise_and_seals_never_change()

    def reasons(self, kind, reason, fields):
        """Beyond who may do what, a command can be late, or name the wrong seat or gesture."""
        if fields.get("round", self.game.room.round) != self.game.room.round and kind != "queue":
            return {"round_over", "not_seated"}
        if kind == "pick" and reason in (None, "already_picked"):
            is_local = self.room_rules["mode"] == "local"
            return {"seat_not_named", "already_picked"} if is_local else {"not_your_seat", reason}
        return {reason}

    @rule(person=PEOPLE, gesture=HANDS, seat=st.sampled_from([None, 0, 1]))
    def pick(self, person, gesture, seat):
        self.attempt(person, "pick", gesture=gesture, seat=seat)

    @rule(gestures=st.lists(HANDS, min_size=5, max_size=5))
    def everyone_picks(self, gestures):
        for seat, player in enumerate(self.game.room.seats):
            if player and player.id != "computer":
                self.attempt(player.id, "pick", gesture=gestures[seat], seat=seat)

    @rule(person=PEOPLE, kind=st.sampled_from(KINDS), seat=st.integers(0, 4))
    def command(self, person, kind, seat):
        self.attempt(person, kind, seat=seat)

    @rule(kind=st.sampled_from(["undo", "rematch", "queue"]))
    def everyone_asks(self, kind):
        round = self.game.room.round
        for person in "abcde":
            self.attempt(person, kind, round=round)

    @rule(person=PEOPLE, kind=st.sampled_from(["pick", "undo", "rematch", "end", "leave"]))
    def a_stale_command_is_refused(self, person, kind):
        reason = self.game.reason(person, kind, round=self.game.room.round - 1, gesture="rock")
        has_no_seat = expected(self.game, person, "join" if kind == "pick" else "leave")
        assert reason == ("round_over" if has_no_seat in (None, NOTHING) else has_no_seat)

    @rule(seat=st.integers(0, 1), answer=st.sampled_from(["hand_back", "unclaim"]))
    def another_browser_asks_for_a_seat(self, seat, answer):
        if len(self.game.room.taken) > seat:
            seat = self.game.room.taken[seat]
            self.game.gone = {self.game.room.player(seat).id}
            self.attempt("e", "claim", seat=seat)
            for person in "ab":
                self.attempt(person, answer)

    @rule(seconds=st.sampled_from([5, 30, 300]), gone=st.sets(PEOPLE, max_size=4))
    def time_passes(self, seconds, gone):
        self.game.gone, self.game.long_gone = gone, gone if seconds == 300 else set()
        self.game.wait(seconds)
        assert not self.game.is_overdue

    @invariant()
    def rounds_rise_and_seals_never_change(self):
        room = self.game.room
        assert room.round >= self.round
        self.round = room.round
        for seat in room.picks:
            shown = room.seal_of(seat)
            assert self.seals.setdefault((room.round, seat), shown) == shown

    @invariant()
    def secrets_stay_in_and_reveals_match_their_seals(self):
        history = self.game.history
        shown = json.dumps([self.game.view, history])
        assert not any(pick.nonce in shown for pick in self.game.room.picks.values())
        for each in history:
            for seat, (pick, nonce) in enumerate(zip(each["picks"], each["nonces"], strict=True)):
                if pick and (earlier := self.seals.get((each["round"], seat))):
                    assert seal("K7M2QX", each["round"], seat, pick, nonce) == earlier

    @invariant()
    def the_score_is_the_rounds_that_stand(self):
        if self.room_rules["mode"] != "group":
            series = self.game.room.series
            stand = [
                each["winners"]
                for each in self.game.history
                if each["series"] == series.number and not each["undone"]
            ]
            assert series.scores[:2] == (stand.count([0]), stand.count([1]))

    @invariant()
    def a_result_comes_from_a_throw_and_lasts_unless_it_is_reopened(self):
        room = self.game.room
        results = {each.series.number: each.series for each in newest_first(room.results)}
        for number, series in results.items():
            assert series.winner is None or any(
                series.winner in throw.outcome.hands.winners
                for throw in newest_first(series.throws)
            )
            assert series.handed_back or number not in self.handed_back
        for number in self.finished:
            assert (number in results) != is_reopened(room, number)

    @invariant()
    def the_tally_is_what_these_players_have_won(self):
        room = self.game.room
        people = {each.person for each in room.seats if each}
        winners = [
            each.victor.person
            for each in newest_first(room.results)
            if each.victor
            and (
                room.rules.mode == "group" or {one.person for one in each.players if one} == people
            )
        ]
        assert all(each.wins == winners.count(each.person) for each in room.seats if each)

    @invariant()
    def the_room_is_never_stuck(self):
        view = self.game.view
        seated = [seat for seat in view["seats"] if seat]
        assert view["seats"][view["host"]] if seated else view["host"] is None
        if view["phase"] == "playing" and len(seated) > 1:
            assert any(not seat["seal"] and not seat["out"] for seat in seated)

    def teardown(self):
        stored = [event for each in self.game.log for event in ROOM.decode(ROOM.encode(each))]
        assert reduce(evolve, stored, Room("K7M2QX")) == self.game.room


@pytest.mark.parametrize(
    "rules",
    [
        {"mode": "online"},
        {"mode": "online", "winner_stays": True, "clock": 10},
        {"mode": "local"},
        {"mode": "computer"},
        {"mode": "group", "clock": 10},
    ],
    ids=["duel", "winner stays", "one phone", "computer", "group"],
)
def test_a_room_keeps_its_invariants_and_replays_from_its_log(rules):
    run_state_machine_as_test(
        lambda: RoomMachine(rules),
        settings=settings(
            max_examples=settings.default.max_examples * 2 // 5, stateful_step_count=40
        ),
    )
