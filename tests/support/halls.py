"""Tournaments for tests: one played straight through the rules, and one on a server."""

import json
import random

import msgspec
import pytest

from roshambo.core.game import Decision, Presence, Sender
from roshambo.core.refusals import Refusal
from roshambo.core.tournament import decide
from roshambo.core.tournament.events import MadeUpNames
from roshambo.core.tournament.evolve import evolve
from roshambo.core.tournament.game import TournamentGame
from roshambo.core.tournament.messages import read_message
from roshambo.core.tournament.options import Options
from roshambo.core.tournament.permissions import Permissions
from roshambo.core.tournament.reports import matches_page
from roshambo.core.tournament.state import Tournament
from roshambo.core.tournament.view import me_of, view_of

TOURNAMENT = TournamentGame()
NAMES = MadeUpNames(moods=("Bold", "Calm", "Keen", "Sly"), animals=("Fox", "Owl"))


class Knockout:
    """The host is "host", and player N is "pN"."""

    def __init__(self, players=0, seed=1, **options):
        self.now, self.entropy, self.presence = 1_000_000, random.Random(seed), Presence()
        self.log = [decide.create(Options(**{"gap": 0} | options), "host", "en", NAMES)]
        self.state = Tournament("K7M2QX")
        for event in self.log[0]:
            self.state = evolve(self.state, event)
        for number in range(1, players + 1):
            self.do(f"p{number}", "join")

    @property
    def view(self):
        return view_of(self.state, self.presence, 0, "")

    @property
    def matches(self):
        return msgspec.json.decode(msgspec.json.encode(matches_page(self.state, 0, 10**6)))[
            "matches"
        ]

    @property
    def pairs(self):
        """The live matches, as pairs of people."""
        return [[f"p{n}" for n in match.players] for match in self.state.draw.live()]

    def me(self, person):
        return me_of(self.state, Permissions(self.state, person))

    def may(self, person):
        return Permissions(self.state, person, self.presence).may()

    def do(self, person, kind, **fields):
        command = read_message(
            json.dumps({"type": kind, "id": 1, "round": self.state.round} | fields)
        )
        return self._decide(TOURNAMENT.decide, Sender(person, person), command)

    def reason(self, person, kind, **fields):
        with pytest.raises(Refusal) as caught:
            self.do(person, kind, **fields)
        return caught.value.reason

    def start(self):
        self.do("host", "start")
        return self

    def throw(self, *hands):
        for person, gesture in hands:
            self.do(person, "pick", gesture=gesture)

    def first_of_each_pair_wins(self):
        self.throw(*(hand for a, b in self.pairs for hand in ((a, "paper"), (b, "rock"))))

    def play_out(self):
        while self.view.phase != "over":
            self.first_of_each_pair_wins()
        return self.view.champion

    def wait(self, seconds):
        end = self.now + seconds * 1000
        while (due := TOURNAMENT.due_at(self.state, self.presence)) is not None and due <= end:
            self.now = max(self.now, due)
            self._decide(TOURNAMENT.move_on)
        self.now = end

    def _decide(self, step, *arguments):
        decision = Decision(evolve, self.state, self.now, self.entropy, self.presence)
        step(decision, *arguments)
        self.state = decision.state
        if decision.events:
            self.log.append(decision.events)
        return decision.events


class Hall:
    """A host's socket, and one for each name, spread over the servers."""

    def __init__(self, connect, servers, names=(), **options):
        self.code, token = servers[0].new_tournament(**options)
        self.host, self.players = connect(servers[0], self.code, token=token), []
        self._connect, self._servers = connect, servers
        for name in names:
            self.admit(name)

    def admit(self, name):
        server = self._servers[len(self.players) % len(self._servers)]
        self.players.append(player := self._connect(server, self.code, name))
        player.do("join")
        return player

    def due(self):
        """Those who owe a pick, once a throw is open."""
        round = self.view["round"]
        for player in self.players:
            player.until(lambda view: view["round"] >= round and view["deadline"])
        return [player for player in self.players if player.me["due"]]

    def pick_all(self, against=None):
        """The lower number wins each match. Whoever plays the label `against` picks rock."""
        for player in self.due():
            rival = player.me["opponent"]
            wins = rival["label"] != against and player.me["player"] < rival["player"]
            player.pick("paper" if wins else "rock")

    def play_out(self):
        while self.view["phase"] != "over":
            self.pick_all()
        return self.host.until(lambda view: view["phase"] == "over")

    @property
    def view(self):
        return self._servers[0].get(f"/api/tournaments/{self.code}").json()
