"""A tournament in the terminal: what has happened, and a question when a pick is due."""

import asyncio
from collections.abc import Iterator

from rich.text import Text

from ...core.refusals import Refusal
from ...core.rules import GESTURES, Gesture, reason
from ...core.tournament.view import Contest, LastThrow
from .._backend import TournamentState
from .._tournament import TournamentClient
from .help import what_beats_what, what_to_type
from .screen import Screen
from .words import Corrections, NotUnderstood, Order, either, read_move

_WORDS = {
    "score": "show how your match and the tournament stand",
    "history": "show the throws that this terminal has seen",
    "join": "enter",
    "leave": "withdraw",
    "rename": "change your name: rename NAME",
    "resume": "go on, once the host has gone",
    "help": "show this",
    "exit": "quit, keeping any place that you have",
}
_FOR_WATCHING = ("score", "help", "exit")
_NO_THROWS = "No throws yet."
_STAGES = {2: "the final", 4: "a semi-final", 8: "a quarter-final"}
_STATUSES = {
    "entered": "You are in, as {label}. Waiting for the host to start.",
    "next": "This one has started, so you are in the next, as {label}.",
    "waiting": "Waiting for your next opponent.",
    "removed": "The host removed you. You can still watch.",
}


async def attend(screen: Screen, hall: TournamentClient, watching: bool = False) -> None:
    """A script ends with the tournament. A person stays for the next one, until they quit."""
    screen.say(Text(hall.view.title or "Tournament", "bold"))
    throws: dict[int, LastThrow] = {}
    jobs = [asyncio.create_task(_narrate(screen, hall, throws))]
    if not (watching and screen.keyboard.scripted):
        jobs.append(asyncio.create_task(_listen(screen, hall, throws, watching)))
    try:
        done, _ = await asyncio.wait(jobs, return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()
    finally:
        for job in jobs:
            job.cancel()
        screen.clear()


async def _narrate(screen: Screen, hall: TournamentClient, throws: dict[int, LastThrow]) -> None:
    before, rung_for = None, None
    async for state in hall.states():
        screen.say(*_news(before, state))
        before = state
        if state.me.last:
            throws[state.me.last.round] = state.me.last
        if screen.keyboard.scripted and state.view.phase == "over" and state.me.status != "next":
            return
        moves = either(each.label for each in GESTURES[state.view.gestures])
        counts = Text(f"{state.view.left:,} of {state.view.players:,} are in.", "dim")
        screen.ask(f"Your move ({moves}):" if state.me.due else "", [counts])
        if state.me.due and rung_for != state.view.round:
            rung_for = state.view.round
            screen.ring()


async def _listen(
    screen: Screen, hall: TournamentClient, throws: dict[int, LastThrow], watching: bool
) -> None:
    words = {word: _WORDS[word] for word in _FOR_WATCHING} if watching else _WORDS
    corrections = Corrections()
    while True:
        if screen.keyboard.scripted:
            await hall.until(lambda state: state.me.due)
        line = await screen.keyboard.line()
        screen.echo(line)
        state = hall.state
        if (meant := corrections.apply(line, state.view.round)) is None:
            continue
        gestures = state.view.gestures
        moves = [*GESTURES[gestures]] * state.me.due
        offered = [*moves, *(word for word in words if word in (*state.may, "help", "exit"))]
        try:
            match read_move(meant, gestures, offered, list(words)):
                case Gesture() as gesture:
                    await hall.pick(gesture)
                case Order("exit"):
                    return
                case Order("help"):
                    screen.say("", *what_beats_what(gestures))
                    screen.say(*what_to_type(gestures, words, playing=not watching))
                case Order("score"):
                    screen.say(*_score(state))
                case Order("history"):
                    screen.say(*[_throw(throws[each]) for each in sorted(throws)] or [_NO_THROWS])
                case Order("rename", name):
                    await hall.rename(name)
                case Order("join"):
                    await hall.join()
                case Order("leave"):
                    await hall.leave()
                case Order("resume"):
                    await hall.resume()
        except (NotUnderstood, Refusal) as error:
            screen.say(Text(str(error), "red"))
            if not screen.keyboard.scripted:
                corrections.note(error, state.view.round)


def _score(state: TournamentState) -> Iterator[str]:
    view, contest = state.view, state.me.following
    if view.phase == "lobby":
        yield f"It hasn't started. Entered so far: {view.players:,}."
    elif view.phase == "over":
        yield f"{view.champion.label if view.champion else 'Nobody'} is the champion."
    else:
        if contest and contest.against:
            own, other = contest.scores
            match = f"{contest.player.label} {own}, {contest.against.label} {other}"
            yield f"Score in {_stage(contest)}: {match}"
        yield f"{view.left:,} of {view.players:,} are still in."
    if state.me.out and state.me.place:
        yield f"You finished in place {state.me.place:,}."


def _stage(contest: Contest) -> str:
    return _STAGES.get(contest.stage, f"the last {contest.stage:,}")


def _news(before: TournamentState | None, after: TournamentState) -> Iterator[Text | str]:
    view, me, was = after.view, after.me, before and before.me
    if before and before.connected != after.connected:
        yield "Connected again." if after.connected else "The connection was lost. Trying again."
    if was and me.last and me.last.round != (was.last and was.last.round):
        yield _throw(me.last)
    if after.seals == "broken" and before and (before.seals, before.me.last) != ("broken", me.last):
        yield Text("Warning: a pick is not the one that was sealed!", "bold red")
    if not was or (me.status, me.label) != (was.status, was.label):
        if me.status == "out":
            yield f"You are out, in place {me.place:,} of {view.players:,}."
        elif me.status in _STATUSES:
            yield _STATUSES[me.status].format(label=me.label)
    if (contest := me.following) and view.phase != "over":
        earlier = was and was.following
        if me.out and (not earlier or earlier.player != contest.player):
            yield f"Cheer for {contest.player.label}!"
        if contest.against and (not earlier or earlier.against != contest.against):
            who = f"{contest.player.label} plays" if me.out else "You play"
            yield Text(f"{who} {contest.against.label} in {_stage(contest)}.", "bold")
    if was and me.seal and not was.seal:
        yield "Your pick is sealed."
    if not me.player and before and view.left < before.view.left and view.phase == "playing":
        yield f"{view.left:,} are left."
    if view.phase == "paused" and (not before or before.view.phase != "paused"):
        names = [each.label for each in view.missing]
        if names and (more := view.expected - view.picked - len(names)):
            names.append(f"{more:,} more")
        yield "The tournament is paused." + f" Waiting for: {', '.join(names)}." * bool(names)
    if "resume" in after.may and (not before or "resume" not in before.may):
        yield f"The host has gone. Type resume to go on{' without them' * bool(view.missing)}."
    if view.phase == "over" and (not before or before.view.phase != "over"):
        name = view.champion.label if view.champion else "Nobody"
        yield Text("You are the champion!" if me.place == 1 else f"{name} is the champion.", "bold")


def _throw(last: LastThrow) -> str:
    hands = "  |  ".join(
        f"{person.label}: {pick.label if pick else 'too late'}"
        for person, pick in zip(last.players, last.picks, strict=True)
    )
    if last.point is None:
        return f"{hands}. {'Tie' if last.picks[0] else 'Both are out'}."
    best, beaten = last.picks[last.point], last.picks[1 - last.point]
    why = f"{reason(best, beaten)}. " if best and beaten else ""
    outcome = "wins the match" if last.settled else "takes the throw"
    return f"{hands}. {why}{last.players[last.point].label} {outcome}."
