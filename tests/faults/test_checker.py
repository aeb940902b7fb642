"""The checker is only worth something if it can fail, so each kind of breach is planted here."""

import copy
import json

import pytest

from tests.faults.checker import Breach, check
from tests.faults.crowd import Crowd
from tests.faults.logs import database, events_in, read_log

OTHER = {"rock": "paper", "paper": "scissors", "scissors": "rock"}


class Evidence:
    """A real duel: two players' transcripts, a spectator's, and the log."""

    def __init__(self, code, transcripts, log):
        self.code, self.transcripts, self.log = code, transcripts, log
        self.player, _, self.spectator = transcripts
        self.first_pick = events_in(log, "sealed")[0]

    def alter(self, condition, change):
        """Change the first view that meets the condition, as the spectator saw it."""
        for place, (when, text) in enumerate(self.spectator.told):
            if condition((frame := json.loads(text))["room"]):
                change(frame["room"])
                self.spectator.told[place] = when, json.dumps(frame)
                return

    def alter_open_round(self, **fields):
        self.alter(lambda view: view["round"] == 1, lambda view: view.update(fields))

    def alter_reveal(self, **fields):
        self.alter(lambda view: view["last"], lambda view: _show(view, view["last"] | fields))


def _show(view, last):
    view["last"], view["series"]["recent"] = last, [last]


def lose_the_latest_picks(evidence):
    del evidence.log[-4:]


def change_a_stored_gesture(evidence):
    evidence.first_pick["gesture"] = OTHER[evidence.first_pick["gesture"]]


def show_another_seal(evidence):
    evidence.alter(lambda view: view["last"], lambda view: view["seats"][0].update(seal="0" * 64))


def store_a_pick_twice(evidence):
    evidence.log[1].events.append(evidence.first_pick)


def store_an_entry_twice(evidence):
    evidence.log.append(evidence.log[1])


def acknowledge_before_storing(evidence):
    evidence.player.acknowledged[min(evidence.player.acknowledged)] = 1


def deny_a_pick_that_was_played(evidence):
    evidence.player.refused[min(evidence.player.acknowledged)] = False


def show_what_was_never_stored(evidence):
    evidence.alter_open_round(head="0" * 16)


def show_an_old_state(evidence):
    evidence.spectator.told.append(evidence.spectator.told[0])


def show_one_client_other_hands(evidence):
    evidence.alter_reveal(picks=["spock", "spock"])


def show_one_client_other_winners(evidence):
    evidence.alter_reveal(winners=[0, 1])


def leak_a_gesture(evidence):
    evidence.alter_open_round(hint=evidence.first_pick["gesture"])


def leak_a_nonce(evidence):
    evidence.alter_open_round(hint=evidence.first_pick["nonce"])


def leak_through_the_recent_throws(evidence):
    evidence.alter_open_round(series={"recent": [{"picks": ["rock", None]}]})


def reveal_before_the_log_does(evidence):
    last = json.loads(evidence.spectator.told[-1][1])["room"]["last"]
    evidence.alter(lambda view: view["round"] == 1, lambda view: _show(view, last))


def reveal_before_a_player_has_picked(evidence):
    sent = evidence.player.sent
    sent.update({pick: (when + 60, gesture) for pick, (when, gesture) in sent.items()})


def refuse_a_fair_pick(evidence):
    evidence.player.told.append((0, '{"type": "error", "code": "already_picked"}'))


def call_time_on_a_player_who_was_trying(evidence):
    events_in(evidence.log, "revealed")[0]["late"] = [1]


@pytest.fixture(scope="module")
def honest(server):
    with Crowd([server], rooms=1, seed=1) as crowd:
        crowd.carries_on()
        crowd.carries_on()
        crowd.rest(server)
    [code] = crowd.rooms
    return Evidence(code, crowd.transcripts(code), read_log(server, code))


def test_an_honest_game_passes(honest):
    tally = check(honest.code, honest.transcripts, honest.log)
    assert tally["acknowledged picks"] == len(events_in(honest.log, "sealed"))
    assert tally["reveals"] >= 3


@pytest.mark.parametrize(
    ("plant", "breach"),
    [
        (lose_the_latest_picks, "lost"),
        (change_a_stored_gesture, "changed"),
        (show_another_seal, "changed"),
        (store_a_pick_twice, "stored twice"),
        (store_an_entry_twice, "stored twice"),
        (acknowledge_before_storing, "acknowledged early"),
        (deny_a_pick_that_was_played, "miscounted"),
        (show_what_was_never_stored, "not stored"),
        (show_an_old_state, "went back"),
        (show_one_client_other_hands, "another reveal"),
        (show_one_client_other_winners, "another reveal"),
        (leak_a_gesture, "shown early"),
        (leak_a_nonce, "shown early"),
        (leak_through_the_recent_throws, "shown early"),
        (reveal_before_the_log_does, "shown early"),
        (reveal_before_a_player_has_picked, "shown early"),
        (refuse_a_fair_pick, "refused"),
        (call_time_on_a_player_who_was_trying, "late"),
    ],
)
def test_a_planted_fault_is_found(honest, plant, breach):
    evidence = copy.deepcopy(honest)
    plant(evidence)
    with pytest.raises(Breach, match=f"^{breach}:"):
        check(evidence.code, evidence.transcripts, evidence.log)


def test_a_stuck_room_is_found(server):
    with Crowd([server], rooms=2, seed=1) as crowd:
        crowd.carries_on()
        code, _ = crowd.rooms
        with database(server) as db:
            db.execute("UPDATE rooms SET expires = 0 WHERE code = ?", (code,))
        with pytest.raises(AssertionError, match=f"Stuck: .*{code}"):
            crowd.carries_on(patience=1.5)
