"""A tournament in the terminal: what has happened, and a question when a pick is due."""

from collections.abc import Iterator

from rich.text import Text

from ...core.rules import GESTURES, Gesture, reason
from ...core.tournament.view import Contest, LastThrow
from .._states import TournamentState
from .._tournament import TournamentClient
from .screen import Screen
from .session import Exit, Prompt, Session
from .words import Word, either, side_by_side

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
_STAGES = {2: "the final", 4: "a semi-final", 8: "a quarter-final"}
_STATUSES = {
    "entered": "You are in, as {label}. Waiting for the host to start.",
    "next": "This one has started, so you are in the next, as {label}.",
    "waiting": "Waiting for your next opponent.",
    "removed": "The host removed you. You can still watch.",
}


class TournamentSession(Session[TournamentState]):
    _client: TournamentClient

    def __init__(self, screen: Screen, client: TournamentClient, watching: bool = False) -> None:
        words = {word: _WORDS[word] for word in _FOR_WATCHING} if watching else _WORDS
        super().__init__(screen, client, client.view.gestures, words, watching)
        self._throws: dict[int, LastThrow] = {}

    async def _narrate(self, before: TournamentState | None, state: TournamentState) -> None:
        if not before:
            self._screen.say(Text(state.view.title or "Tournament", "bold"))
        self._screen.say(*_changes(before, state))
        if last := state.me.last:
            self._throws[last.round] = last
        # A script ends with the tournament. A person stays for the next one, until they quit.
        if self._screen.scripted and state.view.phase == "over" and state.me.status != "next":
            raise Exit

    def _prompt(self, state: TournamentState) -> Prompt:
        view, is_due = state.view, state.me.due
        moves = GESTURES[view.gestures] if is_due else ()
        words = [word for word in self._words if word in (*state.may, "help", "exit")]
        return Prompt(
            question=f"Your move ({either(each.label for each in moves)}):" if is_due else "",
            status=[Text(f"{view.left:,} of {view.players:,} are in.", "dim")],
            words=[*moves, *words],
            needs_answer=is_due,
            move_due=view.round if is_due else None,
        )

    async def _pick(self, gesture: Gesture, state: TournamentState) -> None:
        await self._send(self._client.pick(gesture))

    async def _do(self, word: Word, state: TournamentState) -> None:
        match word.name:
            case "help":
                self._screen.say("", *self._what_beats_what(), *self._what_to_type())
            case "score":
                self._screen.say(*_score(state))
            case "history":
                throws = [_throw(self._throws[round]) for round in sorted(self._throws)]
                self._screen.say(*throws or ["No throws yet."])
            case "rename":
                await self._send(self._client.rename(word.text))
            case command:  # The client has a method named after each.
                await self._send(getattr(self._client, command)())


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


def _changes(before: TournamentState | None, after: TournamentState) -> Iterator[Text | str]:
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
    hands = side_by_side(zip((each.label for each in last.players), last.picks, strict=True))
    if last.point is None:
        return f"{hands}. {'Tie' if last.picks[0] else 'Both are out'}."
    best, beaten = last.picks[last.point], last.picks[1 - last.point]
    why = f"{reason(best, beaten)}. " if best and beaten else ""
    outcome = "wins the match" if last.settled else "takes the throw"
    return f"{hands}. {why}{last.players[last.point].label} {outcome}."
