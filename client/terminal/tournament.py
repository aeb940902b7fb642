"""A tournament in the terminal: what has happened, and a question when a pick is due."""

from collections.abc import Iterator

from rich.text import Text

from ...core.refusals import Refusal
from ...core.rules import GESTURES, Gesture, reason
from ...core.tournament.reports import Row
from ...core.tournament.view import Contest, LastThrow, TournamentView
from .._http import Unreachable
from .._states import TournamentState
from .._tournament import TournamentClient
from .screen import Screen
from .session import Exit, Prompt, Session
from .words import Word, either, side_by_side

_WORDS = {
    "score": "show how your match and the tournament stand",
    "history": "show the throws that this terminal has seen",
    "table": "show the top of the table",
    "join": "enter",
    "back": "be paired again, after missing two throws",
    "leave": "withdraw",
    "rename": "change your name: rename NAME",
    "resume": "go on, once the host has gone",
    "help": "show this",
    "exit": "quit, keeping any place that you have",
}
_FOR_WATCHING = ("score", "table", "help", "exit")
_STAGES = {2: "the final", 4: "a semi-final", 8: "a quarter-final"}
_POINTS = "A win is 2 points, a tie 1, and a loss or a missing pick 0."
_STATUSES = {
    "entered": "You are in, as {label}. Waiting for the host to start.",
    "next": "This one has started, so you are in the next, as {label}.",
    "waiting": "Waiting for your next opponent.",
    "sitting_out": "The numbers are odd, so you sit this throw out, for 1 point.",
    "away": "You missed two throws, so you aren't being paired.",
    "removed": "The host removed you. You can still watch.",
}


class TournamentSession(Session[TournamentState]):
    _client: TournamentClient

    def __init__(self, screen: Screen, client: TournamentClient, watching: bool = False) -> None:
        lacks = () if _is_for_points(client.view) else ("back",)
        shown = _FOR_WATCHING if watching else _WORDS
        words = {word: _WORDS[word] for word in shown if word not in lacks}
        super().__init__(screen, client, client.view.gestures, words, watching)
        self._throws: dict[int, LastThrow] = {}

    async def _narrate(self, before: TournamentState | None, state: TournamentState) -> None:
        if not before:
            self._screen.say(Text(state.view.title or "Tournament", "bold"))
            self._screen.say(*_terms(state.view))
        self._screen.say(*_changes(before, state))
        if state.view.phase == "over" and not (before and before.view.phase == "over"):
            await self._show_table(state)
        if last := state.me.last:
            self._throws[last.round] = last
        # A script ends with the tournament. A person stays for the next one, until they quit.
        if self._screen.scripted and state.view.phase == "over" and state.me.status != "next":
            raise Exit

    def _prompt(self, state: TournamentState) -> Prompt:
        view, is_due = state.view, state.me.due
        moves = GESTURES[view.gestures] if is_due else ()
        words = [word for word in self._words if word in (*state.may, "help", "exit")]
        line = f"{view.left:,} of {view.players:,} are in."
        if view.phase != "lobby" and view.throws_left:
            line = f"{_which_throw(view)}. {_standing(state)}"
        status = [Text(line, "dim")] * (view.phase != "over")
        if state.me.status == "away":
            return Prompt("Type back to play on:", status, ["back", "help", "exit"], True, "away")
        return Prompt(
            question=f"Your move ({either(each.label for each in moves)}):" if is_due else "",
            status=status,
            words=[*moves, *words],
            needs_answer=is_due,
            move_due=view.round if is_due else None,
        )

    async def _pick(self, gesture: Gesture, state: TournamentState) -> None:
        is_away = state.me.status == "away"  # Whoever types a move is plainly back.
        await self._send(self._client.join() if is_away else self._client.pick(gesture))

    async def _do(self, word: Word, state: TournamentState) -> None:
        match word.name:
            case "help":
                self._screen.say("", *_terms(state.view), *self._what_beats_what())
                self._screen.say(*self._what_to_type())
            case "score":
                self._screen.say(*_score(state))
            case "history":
                throws = [_throw(state.view, self._throws[round]) for round in sorted(self._throws)]
                self._screen.say(*throws or ["No throws yet."])
            case "table":
                await self._show_table(state)
            case "back":
                await self._send(self._client.join())
            case "rename":
                await self._send(self._client.rename(word.text))
            case command:  # The client has a method named after each.
                await self._send(getattr(self._client, command)())

    async def _show_table(self, state: TournamentState) -> None:
        me = state.me
        try:
            rows = await self._client.leaders()
        except (Refusal, Unreachable) as error:
            self._screen.say(Text(f"The table can't be shown. {error}", "red"))
            return
        if me.player and me.place and all(row.player != me.player for row in rows):
            rows.append(Row(me.player, me.label or "", me.place, me.points))
        unit = "Points" if _is_for_points(state.view) else "Wins"
        self._screen.say("", Text(f"Place  {unit:>6}  Player", "dim"))
        for row in rows:
            line = f"{row.place or '':>5}  {row.points:>6}  {row.label}"
            self._screen.say(Text(line + " (you)", "bold") if row.player == me.player else line)


def _is_for_points(view: TournamentView) -> bool:
    return view.format == "everyone"


def _terms(view: TournamentView) -> Iterator[str]:
    if _is_for_points(view):
        yield f"Everyone plays {view.throws} throws. {_POINTS}"


def _which_throw(view: TournamentView) -> str:
    return f"Throw {view.throws - view.throws_left + 1} of {view.throws}"


def _standing(state: TournamentState) -> str:
    me, view = state.me, state.view
    if not me.place:
        return f"{view.players:,} are playing."
    moved = f", {'up' if me.moved > 0 else 'down'} {abs(me.moved):,}"
    place = f"{_ordinal(me.place)} of {view.players:,}{moved * bool(me.moved and view.throws_left)}"
    return f"You are {place}, with {me.points} point{'s' * (me.points != 1)}."


def _ordinal(number: int) -> str:
    last_digit = 0 if 10 < number % 100 < 14 else number % 10
    return f"{number:,}" + {1: "st", 2: "nd", 3: "rd"}.get(last_digit, "th")


def _score(state: TournamentState) -> Iterator[str]:
    view, contest = state.view, state.me.following
    if view.phase == "lobby":
        yield f"It hasn't started. Entered so far: {view.players:,}."
    elif view.phase == "over":
        yield f"{view.champion.label if view.champion else 'Nobody'} is the champion."
    elif view.throws_left:
        yield f"{_which_throw(view)}."
    else:
        if contest and contest.against:
            own, other = contest.scores
            match = f"{contest.player.label} {own}, {contest.against.label} {other}"
            yield f"Score in {_stage(contest)}: {match}"
        yield f"{view.left:,} of {view.players:,} are still in."
    if state.me.place and _is_for_points(view):
        yield _standing(state)
    elif state.me.out and state.me.place:
        yield f"You finished in place {state.me.place:,}."


def _stage(contest: Contest) -> str:
    return _STAGES.get(contest.stage, f"the last {contest.stage:,}")


def _changes(before: TournamentState | None, after: TournamentState) -> Iterator[Text | str]:
    view, me, was = after.view, after.me, before and before.me
    if before and before.connected != after.connected:
        yield "Connected again." if after.connected else "The connection was lost. Trying again."
    if was and me.last and me.last.round != (was.last and was.last.round):
        yield _throw(view, me.last)
    if after.seals == "broken" and before and (before.seals, before.me.last) != ("broken", me.last):
        yield Text("Warning: a pick is not the one that was sealed!", "bold red")
    has_scored = before and view.throws_left < before.view.throws_left
    if has_scored and me.place:
        yield f"+{me.gained}. " * bool(me.gained) + _standing(after)
    if not was or (me.status, me.label) != (was.status, was.label):
        if me.status == "out":
            yield f"You are out, in place {me.place:,} of {view.players:,}."
        elif me.status in _STATUSES and not (has_scored and me.status == "waiting"):
            yield _STATUSES[me.status].format(label=me.label)
    if view.throws_left and me.opponent and (has_scored or not (was and was.opponent)):
        yield from ("", Text(f"{_which_throw(view)}: you play {me.opponent.label}.", "bold"))
    elif view.throws_left and has_scored and not me.player:
        yield f"{_which_throw(view)}."
    is_new_bracket = view.has_bracket and not (before and before.view.has_bracket)
    if is_new_bracket and _is_for_points(view) and view.phase != "over":
        yield from ("", Text(f"{view.left:,} are level at the top, and play off.", "bold"))
    if (contest := me.following) and view.phase != "over":
        earlier, is_a_fan = was and was.following, contest.player.player != me.player
        if is_a_fan and (not earlier or earlier.player != contest.player):
            yield f"Cheer for {contest.player.label}!"
        if contest.against and (not earlier or earlier.against != contest.against):
            who = f"{contest.player.label} plays" if is_a_fan else "You play"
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
        is_yours = me.status == "champion"
        yield Text("You are the champion!" if is_yours else f"{name} is the champion.", "bold")


def _throw(view: TournamentView, last: LastThrow) -> str:
    hands = side_by_side(zip((each.label for each in last.players), last.picks, strict=True))
    if last.point is None:
        neither = "Neither picked" if _is_for_points(view) else "Both are out"
        return f"{hands}. {'Tie' if last.picks[0] else neither}."
    best, beaten = last.picks[last.point], last.picks[1 - last.point]
    why = f"{reason(best, beaten)}. " if best and beaten else ""
    wins = "wins" if _is_for_points(view) else "wins the match"
    outcome = wins if last.settled else "takes the throw"
    return f"{hands}. {why}{last.players[last.point].label} {outcome}."
