"""What a link says of its room in a messenger: a title, a description and a picture.

It asks only whether a seat has picked, and never reads the pick.
"""

from msgspec import Struct
from msgspec.structs import replace

from ...core.room.modes import mode_of
from ...core.room.state import COMPUTER, Room
from ...core.room.view import find_result, is_reopened, result_on_show
from ...core.tournament.formats.format import Format
from ...core.tournament.names import label_of
from ...core.tournament.options import Options
from ...core.tournament.state import Tournament
from ...core.view import Result
from ..languages import Language
from .links import Link
from .pictures.content import (
    Caption,
    Content,
    content_of_answer,
    content_of_play,
    content_of_question,
    content_of_result,
    name_of,
)


class Preview(Struct, frozen=True):
    title: str
    description: str
    content: Content | None = None
    """What to draw. Without one, the picture is the game's own."""


class _Headline(Struct, frozen=True):
    """One state of a game, worded for each place where it is shown."""

    title: str
    caption: Caption
    detail: str = ""


def of_page(language: Language, title: str, description: str = "about") -> Preview:
    """For a page without a game. The arguments are keys under `links`."""
    return Preview(language.say(f"links.{title}"), language.say(f"links.{description}"))


def of_tournament(language: Language, state: Tournament, link: Link) -> Preview | None:
    """None for the table of a game that has not started."""
    game, say = state.game(link.series if link.page == "result" else state.number), language.say
    if game is None:
        if link.page == "result":
            return None
        status = say("links.tournament.lobby")
    elif champion := game.draw.champion:
        name = label_of(state, champion, game)
        status = say("links.champion", name=name, number=len(game.draw.players))
    elif game.draw.champion is not None:
        status = say("links.tournament.over")
    else:
        paused = state.paused_by and say("links.tournament.paused")
        status = _joined(paused, _progress(language, state.options, game.draw))
    title, kind = state.options.title, say(f"links.{state.options.format}")
    return Preview(title or status, _joined(title and status, kind))


def _progress(language: Language, options: Options, draw: Format) -> str:
    if options.format == "knockout":
        return language.say("links.tournament.underWay", left=draw.left, total=len(draw.players))
    if not draw.throws_left:
        return language.say("links.tournament.playoff")
    number = options.throws - draw.throws_left + 1
    return language.say("links.tournament.forPoints", number=number, total=options.throws)


class RoomPreviews:
    def __init__(self, language: Language, room: Room) -> None:
        self._language = language
        self._room = room
        self._names = {seat: self._name(seat, room.player(seat).label) for seat in room.taken}

    def of_link(self, link: Link) -> Preview | None:
        """None for the result of a series that has never finished."""
        if self._room.rules.mode == "settle":
            return self._of_question(link)
        if link.page != "result":
            return self._of_room(watching=link.page == "watch")
        if is_reopened(self._room, link.series):
            words = self._language.find("page.missing.reopened")
            return Preview(words["headline"], self._description(words["why"]))
        if (result := find_result(self._room, link.series)) is None:
            return None
        won = self._who_won(result)
        return Preview(won.title, self._description(), self._picture_of(result, won))

    def _of_room(self, watching: bool) -> Preview:
        room, now = self._room, self._whose_move(watching)
        result = result_on_show(room)
        won = self._who_won(result) if result else None
        # A result leads until a person picks again, so that nobody can hide it by leaving.
        if result and won and all(room.player(seat).id == COMPUTER for seat in room.picks):
            if now and (room.offer or room.claim):
                title = _joined(won.title, now.title)
                return Preview(title, self._description(), self._picture_of(result, now))
            description = self._description(now.title if now else None)
            return Preview(won.title, description, self._picture_of(result, won))
        if now is None:
            return Preview(self._say("empty"), self._description())
        content = content_of_play(self._language.tag, room, now.caption, watching)
        return Preview(
            now.title, self._description(now.detail, won.title if won else None), content
        )

    def _of_question(self, link: Link) -> Preview | None:
        """Settle it. After Again the room's link asks for new hands, so the answer gives way."""
        room, language, say = self._room, self._language, self._language.say
        rules = room.rules
        question = rules.stake or say(f"settle.asks.{rules.finds}")
        game = self._say(f"settle.{rules.gestures}")
        if link.page != "result" and room.series.phase == "playing":
            count, total = len(room.lists), len(room.seats)
            names = {
                "page.caption.waitingFor": self._listed(mode_of(rules).due(room)),
                "settle.inSoFar": self._listed(sorted(room.lists)),
            }
            who = [
                language.sentence(key, name=each, names=each) for key, each in names.items() if each
            ]
            caption = Caption("areIn", count=count, total=total, section="settle")
            title = f"{question} · {say('settle.areIn', count=count, total=total)}"
            content = content_of_question(language.tag, room, caption)
            return Preview(title, _joined(*who, game), content)
        number = link.series if link.page == "result" else room.series.number
        if not (result := find_result(room, number)) or not (show := result.show):
            return None
        labels = [each.label for seat in show.answer if (each := result.seats[seat])]
        places = (say("settle.place", number=at, name=each) for at, each in enumerate(labels, 1))
        answer = say("settle.comma").join(places) if rules.finds == "order" else labels[0]
        verdict = language.sentence(f"settle.answers.{rules.finds}", name=labels[0])
        caption = Caption(rules.finds, show.answer[0], section="settle.answers")
        return Preview(
            say("settle.answered", stake=question, answer=answer),
            _joined(verdict, say("settle.whyLot") if show.by_lot else None, game),
            content_of_answer(language.tag, rules.finds, result, caption),
        )

    def _listed(self, seats: list[int]) -> str:
        return self._language.say("settle.comma").join(self._names[seat] for seat in seats)

    def _who_won(self, result: Result) -> _Headline:
        """With whatever a reader would want to know before trusting it."""
        verdict = self._verdict(result)
        applies = {
            "page.caption.undoUsed": result.undo_used,
            "page.result.changedHands": result.handed_back,
        }
        remarks = tuple(key for key in applies if applies[key])
        title = _joined(verdict.title, *map(self._language.sentence, remarks))
        return _Headline(title, replace(verdict.caption, remarks=remarks))

    def _verdict(self, result: Result) -> _Headline:
        names = {
            seat: self._name(seat, each.label) for seat, each in enumerate(result.seats) if each
        }
        winner = result.winner
        if winner is not None and self._room.rules.mode == "group":
            return _Headline(self._say("wonGroup", name=names[winner]), Caption("wins", winner))
        if len(names) < 2:
            [name] = names.values()
            return _Headline(self._say("unplayed", name=name), Caption("unplayed"))
        high, low = sorted((each.score for each in result.seats if each), reverse=True)
        key, first = ("drew", 0) if winner is None else ("beat", winner)
        title = self._say(key, name=names[first], other=names[1 - first], high=high, low=low)
        return _Headline(title, Caption("draw" if winner is None else "wins", winner))

    def _whose_move(self, watching: bool) -> _Headline | None:
        """None if nobody is there, or if the series is over and nothing is on offer."""
        room = self._room
        if room.claim:
            return self._claim(room.claim.seat)
        if (host := room.host) is None or (room.series.phase == "over" and not room.offer):
            return None
        name = self._names[host]
        if room.series.phase == "lobby":
            if watching:
                return _Headline(self._say("watchGroup", name=name), Caption("lobby"))
            return _Headline(self._say("invites", name=name), Caption("invites", host))
        if room.rules.mode == "group":
            return self._group()
        if len(self._names) == 2:
            return self._duel()
        if watching:
            detail = self._say("needsOpponent", name=name)
            return _Headline(self._say("watch", name=name), Caption("needsOpponent"), detail)
        if room.picks:
            return _Headline(self._say("hasPicked", name=name), Caption("yourMove"))
        return _Headline(self._say("challenges", name=name), Caption("challenges", host))

    def _claim(self, seat: int) -> _Headline:
        due = mode_of(self._room.rules).due(self._room)
        title = self._language.sentence("page.caption.claims", name=self._names[seat])
        if len(due) != 1:
            return _Headline(title, Caption("manyToMove", count=len(due)))
        whose = self._language.sentence("page.games.move", name=self._names[due[0]])
        return _Headline(_joined(whose, title), Caption("move", due[0]))

    def _duel(self) -> _Headline:
        room, names = self._room, self._names
        due = mode_of(room.rules).due(room)
        if offer := room.offer:
            title = self._say(f"offers.{offer.kind}", name=names[offer.seat], other=names[due[0]])
            caption = Caption(f"offers.{offer.kind}", offer.seat)
        elif len(due) == 1:
            title = self._say("oneToMove", name=names[due[0]], other=names[1 - due[0]])
            caption = Caption("move", due[0])
        else:
            title = self._say("bothToMove", name=names[0], other=names[1])
            caption = Caption("bothToMove")
        if room.series.phase == "over" or not room.series.contested:
            return _Headline(title, caption)
        scores = room.series.scores[:2]
        high, low = max(scores), min(scores)
        leader = names[scores.index(high)]
        score = self._say("level" if high == low else "leads", name=leader, high=high, low=low)
        return _Headline(_joined(title, score), caption)

    def _group(self) -> _Headline:
        room, names = self._room, self._names
        due = mode_of(room.rules).due(room)
        detail = self._say("stillIn", left=len(names.keys() - room.series.out), total=len(names))
        if len(due) == 1:
            title = self._say("groupOneToMove", name=names[due[0]])
            return _Headline(title, Caption("move", due[0]), detail)
        if len(due) == 2:
            title = self._say("groupTwoToMove", name=names[due[0]], other=names[due[1]])
        else:
            title = self._say("groupManyToMove", count=len(due))
        return _Headline(title, Caption("manyToMove", count=len(due)), detail)

    def _description(self, *sentences: str | None) -> str:
        rules = self._room.rules
        kind = "lastOneIn" if rules.mode == "group" else "bestOf" if rules.best_of else "endless"
        game = self._say(f"{kind}.{rules.gestures}", number=rules.best_of or 0)
        return _joined(*sentences, game, rules.stake and self._say("stake", stake=rules.stake))

    def _picture_of(self, result: Result, headline: _Headline) -> Content:
        return content_of_result(self._language.tag, self._room.rules, result, headline.caption)

    def _name(self, seat: int, label: str) -> str:
        return name_of(self._room.rules, seat, label) or self._language.say("page.modes.computer")

    def _say(self, key: str, /, **values: str | int) -> str:
        return self._language.say(f"links.{key}", **values)


def _joined(*sentences: str | None) -> str:
    return " ".join(filter(None, sentences))
