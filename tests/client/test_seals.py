"""The seal check: on the vectors that the pages pass too, and beside the real rules."""

import hashlib
import json
import random
from pathlib import Path

import msgspec
import pytest

from roshambo.client import Refusal, State, TournamentState
from roshambo.client._seals import RoomSealCheck, TournamentSealCheck
from roshambo.core.room.messages import read_message
from roshambo.core.tournament import messages as tournament
from tests.support.games import Game
from tests.support.walks import in_every_mode, walk

FILE = json.loads(Path(__file__).with_name("seal_vectors.json").read_text())


def hashed(text):
    return text and hashlib.sha256(f"K7M2QX:{text}".encode()).hexdigest()


def frame_of(kind, step):
    seals = [hashed(text) for text in step.get("seals", [None, None])]
    last = step.get("last") and FILE["last"] | step["last"]
    if kind == "tournament":
        opponent = {"player": 377, "label": "Ana", "seal": seals[1]}
        last = last and last | {"nonces": last["nonces"][:2]}
        me = {"player": 41, "host": False, "seal": seals[0], "opponent": opponent, "last": last}
        return {"tournament": FILE[kind] | step, "me": me}
    seats = [
        FILE["seat"] | {"seal": seal, "out": seat in step.get("out", [])}
        for seat, seal in enumerate(seals)
    ]
    offer = step.get("offer") and step["offer"] | {"seal": hashed(step["offer"]["seal"])}
    room = FILE[kind] | step | {"seats": seats, "last": last, "offer": offer}
    return {"room": room, "you": step.get("you", 0)}


def verdict_on(check, frame, acknowledged):
    shape = State if "room" in frame else TournamentState
    text = msgspec.json.encode({"may": [], "may_release": []} | frame)
    return check.verdict(msgspec.json.decode(text, type=shape), acknowledged)


@pytest.mark.parametrize("vector", FILE["vectors"], ids=lambda vector: vector["name"])
def test_a_vector_gets_its_verdict(vector):
    is_room = vector["kind"] == "room"
    check = RoomSealCheck() if is_room else TournamentSealCheck()
    read = read_message if is_room else tournament.read_message
    verdicts, command, round = [], None, 0
    for step in vector["steps"]:
        if "send" in step:
            command = read(json.dumps(step | {"type": step["send"], "id": 1, "round": round}))
            check.sending(command)
        else:
            frame, round = frame_of(vector["kind"], step), step["round"]
            verdicts.append(verdict_on(check, frame, command if step.get("ack") else None))
    assert ("broken" if "broken" in verdicts else verdicts[-1]) == vector["verdict"]


@in_every_mode
def test_the_real_rules_are_never_accused(mode, monkeypatch):
    """In some games players miss states, and in the others the store loses moves unnoticed."""
    chance, checks, verdicts, do = random.Random(1), {}, [], Game.do

    def show(game, person, acknowledged=None):
        frame = {"room": game.view, "you": game.standing(person).you}
        verdicts.append(verdict_on(checks[person], frame, acknowledged))

    def watched(game, person, kind, **fields):
        checks.setdefault(person, RoomSealCheck())
        show(game, person)
        frame = {"type": kind, "id": 1, "round": game.room.round} | fields
        checks[person].sending(command := read_message(msgspec.json.encode(frame)))
        decision = do(game, person, kind, **fields)
        show(game, person, None if decision.postponed else command)
        return decision

    monkeypatch.setattr(Game, "do", watched)
    for seed in range(8):
        checks.clear()
        stored = []
        for game in walk(mode, seed):
            stored.append(game.room)
            if seed % 2 and chance.random() < 0.05:
                del stored[max(1, len(stored) - chance.randint(1, 5)) :]
                game.room = stored[-1]
            for person in checks:
                if seed % 2 or chance.random() < 0.5:
                    show(game, person)
        assert "broken" not in verdicts, seed
    assert "checked" in verdicts


def test_settle_it_is_never_accused_as_people_come_go_and_miss_states():
    chance, game, verdicts = random.Random(1), Game(mode="settle", players=3), []
    checks = {person: RoomSealCheck() for person in ("a", "b", "c", "d")}
    for _ in range(600):
        sender = chance.choice(list(checks))
        kind = chance.choice(["picks", "picks", "picks", "leave", "start", "rematch"])
        fields = {"gestures": chance.choices(["rock", "paper"], k=5)} if kind == "picks" else {}
        command = read_message(
            json.dumps({"type": kind, "id": 1, "round": game.room.round} | fields)
        )
        try:
            game.do(sender, kind, **fields)
        except Refusal:
            continue
        for person in {sender, chance.choice(list(checks))}:
            frame = {"room": game.view, "you": game.standing(person).you}
            verdicts.append(
                verdict_on(checks[person], frame, command if person == sender else None)
            )
    assert set(verdicts) == {"unseen", "checked"}
