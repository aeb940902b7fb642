"""Settle it in the terminal: taking five hands, who is missing, and the show."""

import secrets
from collections.abc import Iterable, Iterator

from rich.text import Text

from ...core.room.modes.settle import HANDS
from ...core.rules import GESTURES, Gesture
from ...core.view import Result, Step, View
from .._room import Client
from .._states import State
from . import narration
from .narration import name_of, named, names, players
from .room import RoomSession, why_no_pick
from .screen import Screen
from .session import Prompt
from .words import NotUnderstood, Word, numbered, read_hands, together

_BEAT = 0.6
"""Seconds for each word of the count."""
_CALL = ("Rock...", "Rock, paper...", "Rock, paper, scissors...")


class SettleSession(RoomSession):
    def __init__(
        self, screen: Screen, client: Client, *, link: str, exit_does: str, watching: bool = False
    ) -> None:
        super().__init__(screen, client, link=link, exit_does=exit_does, watching=watching)
        self._chosen: list[Gesture] = []
        """The hands typed so far, which are sealed once there are five."""

    async def _narrate(self, before: State | None, state: State) -> None:
        screen, view = self._screen, state.view
        if not state.can_pick:
            self._chosen = []
        screen.say(*_changes(before.view, view) if before else _opening(view))
        # Someone who was away may find the answer and the next game at once.
        earlier = before and before.view.result
        is_new = view.result and not (earlier and earlier.series == view.result.series)
        if is_new and (before or view.settled):
            await self._show(state)
        if before and view.series.number != before.view.series.number:
            screen.say("", Text("Again, with new hands.", "bold"))
        if not before and state.can_pick:
            example = "rock paper paper scissors rock"
            screen.say(
                Text(f"Type {HANDS} hands, on one line or one to a line: {example}.", "dim"),
                Text(f"Numbers work too: {numbered(self._gestures)}. Or type surprise me.", "dim"),
            )

    async def _show(self, state: State) -> None:
        screen, view, result = self._screen, state.view, state.view.result
        if not (result and result.settled and result.show):
            raise NotUnderstood("Nothing is shown until it is settled.")
        if state.seals == "broken":
            screen.say(Text("Warning: this result doesn't follow from the seals!", "bold red"))
            return
        levels = [sorted(result.settled.order)]
        for throw, step in enumerate(result.show.steps):
            for call in _CALL:
                await screen.flash([Text(), Text(call, "bold")], _BEAT)
            screen.say("", Text(f"Throw {throw + 1}", "bold"))
            for level in _in_question(view, levels):
                screen.say(*_throw(view, result, throw, step, level))
            levels = step.levels
        screen.say("")
        for level in _in_question(view, levels):
            screen.say(
                _names(result, level) + f" are level after {HANDS} throws, so lots are drawn."
            )
        screen.say(*_answer(view, result))
        if state.seals == "checked":
            screen.say(Text("(seals checked)", "dim"))

    def _prompt(self, state: State) -> Prompt:
        prompt, view = super()._prompt(state), state.view
        # Those who have been and gone are no news here, so there is no roll of who is online.
        prompt = prompt._replace(status=[Text(), prompt.status[-1]])
        if self._watching or not state.connected or state.seat is None or view.settled:
            return prompt
        if state.can_pick:
            count = len(self._chosen)
            question = f"Hand {count + 1} of {HANDS}:" if count else f"Your {HANDS} hands:"
            words = [*GESTURES[self._gestures], "surprise", *["undo"] * bool(count), "help", "exit"]
            return prompt._replace(question=question, words=words)
        question = f"Your hands are sealed. Waiting for {_missing(view)}."
        if can_start := "start" in state.may:
            question += " Type start to settle it without them:"
        return prompt._replace(question=question, needs_answer=can_start)

    async def _act(self, line: str, state: State) -> None:
        hands = read_hands(line, self._gestures, self._prompt(state).words, list(self._words))
        await (self._choose(hands, state) if hands else super()._act(line, state))

    async def _choose(self, hands: list[Gesture], state: State) -> None:
        if not state.can_pick:
            raise NotUnderstood(why_no_pick(state))
        # A whole five is a fresh start, whatever came before it.
        chosen = hands if len(hands) == HANDS else self._chosen + hands
        if len(chosen) > HANDS:
            left = HANDS - len(self._chosen)
            advice = (
                f"Type the last {left}, or all {HANDS}." if self._chosen else "Type them again."
            )
            raise NotUnderstood(f"That makes {len(chosen)} hands, and it takes {HANDS}. {advice}")
        if len(chosen) == HANDS:
            await self._send(self._client.picks(chosen))
            chosen = []
        elif len(hands) > 1:
            more = HANDS - len(chosen)
            self._screen.say(
                f"That makes {len(chosen)} hands of {HANDS}. Type {more} more, or undo."
            )
        self._chosen = chosen

    async def _do(self, word: Word, state: State) -> None:
        view = state.view
        match word.name:
            case "surprise":
                rest = range(HANDS - len(self._chosen))
                await self._choose([secrets.choice(GESTURES[self._gestures]) for _ in rest], state)
            case "undo" if self._chosen:
                self._chosen.pop()
            case "undo":
                raise NotUnderstood("Only a hand that is typed and not yet sealed can be undone.")
            case "score" if not view.settled:
                self._screen.say(_who_is_in(view))
            case "score" | "history":
                await self._show(state)
            case _:
                await super()._do(word, state)


def _opening(view: View) -> Iterator[Text]:
    yield from (Text(), narration.title(view.rules))
    if view.rules.stake:
        yield Text(f"At stake: {view.rules.stake}")
    if not view.settled:
        yield _who_is_in(view)


def _changes(before: View, after: View) -> Iterator[Text]:
    earlier, now = players(before), players(after)
    for number in earlier.keys() - now.keys():
        yield named(before, number) + " is no longer in it."
    for number, seat in now.items():
        if not (was := earlier.get(number)):
            yield named(after, number) + " takes a seat."
        elif was.name != seat.name:
            yield Text.assemble(f"{was.label} is now ", named(after, number), ".")
    if _sealed(after) not in ([], _sealed(before)) and not after.settled:
        yield _who_is_in(after)


def _sealed(view: View) -> list[int]:
    return [number for number, seat in players(view).items() if seat.seal]


def _who_is_in(view: View) -> Text:
    sealed = _sealed(view)
    said = Text(f"{len(sealed)} of {len(view.seats)} {'is' if len(sealed) == 1 else 'are'} in")
    if sealed:
        said += Text(": ") + names(view, sealed)
    return said + f". Missing: {_missing(view)}."


def _missing(view: View) -> str:
    unknown = view.seats.count(None)
    others = [f"{unknown} who {'has' if unknown == 1 else 'have'} yet to come"] * bool(unknown)
    return together([*(name_of(view, seat) for seat in view.due), *others])


def _in_question(view: View, levels: list[list[int]]) -> list[list[int]]:
    """The sets of players who are level, and whose order the answer depends on."""
    asked = {"winner": levels[:1], "loser": levels[-1:]}.get(view.rules.finds or "", levels)
    return [level for level in asked if len(level) > 1]


def _throw(view: View, result: Result, throw: int, step: Step, level: list[int]) -> Iterator[Text]:
    """How one set of level players fared against each other, the best first."""
    assert result.settled
    parts = [part for part in step.levels if part[0] in level]
    width = max(_names(result, [seat]).cell_len for seat in level)
    for seat in (seat for part in parts for seat in part):
        hands, name = result.settled.picks[seat] or (), _names(result, [seat])
        name.align("left", width)
        lost_to = [other for other in level if seat in step.beat[other]]
        how = [
            verb + _names(result, others).plain
            for verb, others in (("beats ", step.beat[seat]), ("loses to ", lost_to))
            if others
        ]
        score = f"{step.scores[seat]:+}" if step.scores[seat] else " 0"
        yield Text.assemble("  ", name, f"  {hands[throw].label:<8}  {score}  ", "; ".join(how))
    if len(parts) == 1:
        yield Text("Still level.")
    elif view.rules.finds == "order":
        places = (_names(result, part) + " (level)" * (len(part) > 1) for part in parts)
        yield Text(", then ").join(places) + "."
    else:
        part, where = (parts[0], "top") if view.rules.finds == "winner" else (parts[-1], "bottom")
        how_many = "is alone" if len(part) == 1 else "are level"
        yield _names(result, part) + f" {how_many} at the {where}."


def _answer(view: View, result: Result) -> Iterator[Text]:
    assert result.show
    if view.rules.finds == "order":
        yield Text("The order:", "bold")
        for place, seat in enumerate(result.show.answer, 1):
            yield Text(f"  {place}. ") + _names(result, [seat])
    else:
        verb = "wins" if view.rules.finds == "winner" else "loses"
        how = f" {verb}{' by lot' * result.show.by_lot}!"
        yield Text.assemble(_names(result, result.show.answer), (how, "bold"))
    if view.rules.stake:
        yield Text(f"At stake: {view.rules.stake}")


def _names(result: Result, seats: Iterable[int]) -> Text:
    """As they were at the finish, since a seat may have changed hands."""
    labels = [each.label if each else "" for each in result.seats]
    return narration.listed(narration.coloured(labels[seat], seat) for seat in seats)
