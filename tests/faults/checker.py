"""Compares what a room's clients were told with its stored log.

It replays the log by itself, so that a fault in the game's own code can't vouch for itself.
"""

import json
import re
from collections import Counter
from hashlib import sha256
from typing import NamedTuple

_ENDS_A_ROUND = {"revealed", "undone", "ended", "restarted", "vacated"}
_FAIR_ERRORS = {"stale_round", "unavailable"}
_GESTURE = re.compile("rock|paper|scissors|lizard|spock", re.IGNORECASE)
_NONCE = re.compile(r"\b[0-9a-f]{32}\b")


class Breach(AssertionError):
    def __init__(self, kind, detail):
        super().__init__(f"{kind}: {detail}")


class _Pick(NamedTuple):
    gesture: str
    nonce: str
    seal: str
    version: int


class _Record:
    """What the log says happened."""

    def __init__(self, code, log):
        self.picks = {}
        """round: {seat: pick}"""
        self.reveals = {}
        """round: (version, winners)"""
        self.rounds = {}
        """(version, head): the round that was open then"""
        self.late = []
        """(when, seats) for each reveal that went on without some."""
        self.clocks = Counter()
        """round: how many were started"""
        self._code, self._round = code, 1
        for version, entry in enumerate(log, 1):
            for event in entry.events:
                self._apply(event, version)
            self.rounds[version, entry.id] = self._round
        if len({entry.id for entry in log}) < len(log):
            raise Breach("stored twice", f"an entry of {code}")

    def _apply(self, event, version):
        picks = self.picks.setdefault(self._round, {})
        if event["type"] == "sealed":
            seat, gesture, nonce = event["seat"], event["gesture"], event["nonce"]
            if seat in picks:
                raise Breach("stored twice", f"{self._code}, round {self._round}, seat {seat}")
            seal = sha256(f"{self._code}:{self._round}:{seat}:{gesture}:{nonce}".encode())
            picks[seat] = _Pick(gesture, nonce, seal.hexdigest(), version)
        elif event["type"] == "revealed":
            self.reveals[self._round] = version, event["winners"]
            if event.get("late"):
                self.late.append((event["at"] / 1000, event["late"]))
        elif event["type"] == "timed":
            self.clocks[self._round] += 1
        elif event["type"] == "rewound":
            self._round = event["round"]
        self._round += event["type"] in _ENDS_A_ROUND

    def picks_in(self, round, by_version):
        picks = self.picks.get(round, {})
        return {seat: pick for seat, pick in picks.items() if pick.version <= by_version}


def check(code, transcripts, log, lossy=False):
    """Raise a Breach, or give a tally of what was checked.

    If the store was allowed to be `lossy`, what it lost is counted and the rest is checked.
    """
    record, tally = _Record(code, log), Counter()
    sent = {pick: what for each in transcripts for pick, what in each.sent.items()}
    for transcript in transcripts:
        _check_picks(record, transcript, lossy, tally)
    for transcript in transcripts:
        _check_frames(record, transcript, sent, lossy, tally)
    for when, seats in record.late:
        if when < min(each.stopped_trying for each in transcripts):
            raise Breach("late", f"seats {seats} in {code}, who were trying to pick")
    tally["reveals"] = len(record.reveals)
    tally["fresh clocks"] = record.clocks.total() - len(record.clocks)
    return tally


def _check_picks(record, transcript, lossy, tally):
    for (round, seat), (_, gesture) in transcript.sent.items():
        stored = record.picks.get(round, {}).get(seat)
        if stored and stored.gesture != gesture:
            raise Breach("changed", f"{gesture} in round {round} became {stored.gesture}")
    for (round, seat), version in transcript.acknowledged.items():
        tally["acknowledged picks"] += 1
        stored = record.picks.get(round, {}).get(seat)
        if not stored and lossy:
            tally["lost picks"] += 1
        elif not stored:
            raise Breach("lost", f"seat {seat}'s pick in round {round}")
        elif stored.version > version and not lossy:
            raise Breach("acknowledged early", f"seat {seat}'s pick in round {round}")
    for (round, seat), counted in transcript.refused.items():
        tally["picks that had counted"] += counted
        if counted != (round in record.reveals and seat in record.picks[round]) and not lossy:
            raise Breach("miscounted", f"seat {seat}'s pick in round {round}, {counted=}")


def _check_frames(record, transcript, sent, lossy, tally):
    newest = 0
    for when, text in transcript.told:
        frame = json.loads(text)
        tally["frames"] += 1
        _check_secrecy(frame)
        if frame["type"] == "error" and frame["code"] not in _FAIR_ERRORS:
            raise Breach("refused", text)
        if frame["type"] != "state":
            continue
        view = frame["room"]
        if (view["version"], view["head"]) not in record.rounds:
            if lossy:
                continue
            raise Breach("not stored", text)
        if view["version"] < newest and not lossy:
            raise Breach("went back", text)
        newest = view["version"]
        _check_open_round(record, view)
        if view["last"]:
            _check_reveal(record, view, when, sent)


def _check_secrecy(frame):
    """Gestures and nonces belong in reveals, and nowhere else."""
    rest = frame
    if view := frame.get("room"):
        recent, last = view["series"]["recent"], view["last"]
        if [each["picks"] for each in recent[-1:]] != ([last["picks"]] if last else []):
            raise Breach("shown early", f"a throw that is not the last reveal: {frame}")
        hidden = {"last": None, "series": view["series"] | {"recent": []}}
        if (result := view.get("result")) and result["last"] == last:
            hidden["result"] = result | {"last": None, "recent": []}
        rest = frame | {"room": view | hidden}
    if _GESTURE.search(text := json.dumps(rest)) or _NONCE.search(text):
        raise Breach("shown early", text)


def _check_open_round(record, view):
    round = record.rounds[view["version"], view["head"]]
    stored = {seat: pick.seal for seat, pick in record.picks_in(round, view["version"]).items()}
    shown = {seat: each["seal"] for seat, each in enumerate(view["seats"]) if each["seal"]}
    if (view["round"], shown) != (round, stored):
        raise Breach("changed", f"round {round} has the seals {stored}: {view}")


def _check_reveal(record, view, when, sent):
    last = view["last"]
    version, winners = record.reveals.get(last["round"], (None, None))
    if version is None or version > view["version"]:
        raise Breach("shown early", f"before the log revealed it: {view}")
    stored = record.picks_in(last["round"], version)
    if any(sent.get((last["round"], seat), (when,))[0] > when for seat in stored):
        raise Breach("shown early", f"before everyone had picked: {view}")
    hands = enumerate(zip(last["picks"], last["nonces"], strict=True))
    shown = {seat: hand for seat, hand in hands if any(hand)}
    if shown != {seat: pick[:2] for seat, pick in stored.items()} or last["winners"] != winners:
        raise Breach("another reveal", f"the log has {stored}, won by {winners}: {view}")
