"""What a link says of its room in a messenger: a title, a description and a picture.

It asks only whether a seat has picked, and never reads the pick.
"""

import unicodedata

from msgspec import Struct

from ...core.modes import mode_of
from ...core.results import find_result, result_on_show
from ...core.room import COMPUTER, Room
from ...core.rules import Rules
from ...core.tournament.state import Tournament
from ...core.tournament.view import view_of
from ...core.view import Result
from . import sentences as say
from .links import Link
from .pictures.content import Caption, Content, content_of_play, content_of_result


class Preview(Struct, frozen=True):
    title: str
    description: str = say.ABOUT
    content: Content | None = None
    """What to draw. Without one, the picture is the game's own."""


HOME = Preview(say.HOME)
HOW = Preview(say.HOW)
NO_ROOM = Preview(say.NO_ROOM, say.NO_ROOM_WHY)
NO_RESULT = Preview(say.NO_RESULT, say.NO_RESULT_WHY)


class _News(Struct, frozen=True):
    """One state of a game, worded for each place where it is shown."""

    title: str
    caption: Caption
    detail: str = ""


def preview_of(room: Room, link: Link) -> Preview | None:
    """None for the result of a series that has not finished."""
    if link.page != "result":
        return _of_room(room, watching=link.page == "watch")
    if (result := find_result(room, link.series)) is None:
        return None
    news = _who_won(room.rules, result)
    content = content_of_result(room.rules, result, news.caption)
    return Preview(news.title, _description(room.rules), content)


def of_tournament(state: Tournament) -> Preview:
    view = view_of(state, 0, "")
    if view.champion:
        title = say.CHAMPION.format(name=_isolated(view.champion.label), count=view.players)
    else:
        title = say.TOURNAMENT[view.phase].format(count=view.left, total=view.players)
    return Preview(_isolated(view.title or title), _joined(view.title and title, say.KNOCKOUT))


def _of_room(room: Room, watching: bool) -> Preview:
    rules, result = room.rules, result_on_show(room)
    now = _whose_move(room, watching)
    won = _who_won(rules, result) if result else None
    # A result leads until a person picks again, so that nobody can hide it by leaving.
    if result and won and all(room.player(seat).id == COMPUTER for seat in room.picks):
        if now and room.offer:
            content = content_of_result(rules, result, now.caption)
            return Preview(_joined(won.title, now.title), _description(rules), content)
        content = content_of_result(rules, result, won.caption)
        return Preview(won.title, _description(rules, now.title if now else ""), content)
    if now is None:
        return Preview(say.EMPTY, _description(rules))
    description = _description(rules, now.detail, won.title if won else "")
    return Preview(now.title, description, content_of_play(room, now.caption, watching))


def _who_won(rules: Rules, result: Result) -> _News:
    names = {seat: _isolated(each.label) for seat, each in enumerate(result.seats) if each}
    winner = result.winner
    if winner is not None and rules.mode == "group":
        return _News(say.WON_GROUP.format(name=names[winner]), Caption(say.CAPTION_WINS, winner))
    if len(names) < 2:
        [name] = names.values()
        return _News(say.UNPLAYED.format(name=name), Caption(say.CAPTION_UNPLAYED))
    high, low = sorted((each.score for each in result.seats if each), reverse=True)
    if winner is None:
        title = say.DREW.format(name=names[0], other=names[1], high=high, low=low)
        return _News(title, Caption(say.CAPTION_DRAW))
    title = say.BEAT.format(name=names[winner], other=names[1 - winner], high=high, low=low)
    return _News(title, Caption(say.CAPTION_WINS, winner))


def _whose_move(room: Room, watching: bool) -> _News | None:
    """None if nobody is there, or if the series is over and nothing is on offer."""
    if room.host is None or (room.series.phase == "over" and not room.offer):
        return None
    names = {seat: _isolated(room.player(seat).label) for seat in room.taken}
    if room.series.phase == "lobby":
        return _lobby(room.host, names[room.host], watching)
    if room.rules.mode == "group":
        return _group(room, names)
    if len(names) < 2:
        return _challenge(room.host, names[room.host], bool(room.picks), watching)
    return _duel(room, names)


def _challenge(seat: int, name: str, picked: bool, watching: bool) -> _News:
    if watching:
        caption = Caption(say.CAPTION_NEEDS_OPPONENT)
        return _News(say.WATCH.format(name=name), caption, say.NEEDS_OPPONENT.format(name=name))
    if picked:
        return _News(say.HAS_PICKED.format(name=name), Caption(say.CAPTION_YOUR_MOVE))
    return _News(say.CHALLENGES.format(name=name), Caption(say.CAPTION_CHALLENGES, seat))


def _duel(room: Room, names: dict[int, str]) -> _News:
    due = mode_of(room.rules).due(room)
    if offer := room.offer:
        title = say.OFFERS[offer.kind].format(name=names[offer.seat], other=names[due[0]])
        caption = Caption(say.CAPTION_OFFERS[offer.kind], offer.seat)
    elif len(due) == 1:
        title = say.ONE_TO_MOVE.format(name=names[due[0]], other=names[1 - due[0]])
        caption = Caption(say.CAPTION_MOVE, due[0])
    else:
        title = say.BOTH_TO_MOVE.format(name=names[0], other=names[1])
        caption = Caption(say.CAPTION_BOTH_TO_MOVE)
    if room.series.phase == "over" or not room.series.contested:
        return _News(title, caption)
    scores = room.series.scores
    high, low = max(scores), min(scores)
    score = say.LEVEL if high == low else say.LEADS
    name = names[scores.index(high)]
    return _News(_joined(title, score.format(name=name, high=high, low=low)), caption)


def _lobby(host: int, name: str, watching: bool) -> _News:
    if watching:
        return _News(say.WATCH_GROUP.format(name=name), Caption(say.CAPTION_LOBBY))
    return _News(say.INVITES.format(name=name), Caption(say.CAPTION_INVITES, host))


def _group(room: Room, names: dict[int, str]) -> _News:
    due = mode_of(room.rules).due(room)
    detail = say.STILL_IN.format(count=len(names.keys() - room.series.out), total=len(names))
    if len(due) == 1:
        title = say.GROUP_ONE_TO_MOVE.format(name=names[due[0]])
        return _News(title, Caption(say.CAPTION_MOVE, due[0]), detail)
    if len(due) == 2:
        title = say.GROUP_TWO_TO_MOVE.format(name=names[due[0]], other=names[due[1]])
    else:
        title = say.GROUP_MANY_TO_MOVE.format(count=len(due))
    return _News(title, Caption(say.CAPTION_MANY_TO_MOVE.format(count=len(due))), detail)


def _description(rules: Rules, *news: str) -> str:
    if rules.mode == "group":
        game = say.LAST_ONE_IN[rules.gestures]
    elif rules.best_of:
        game = say.BEST_OF[rules.gestures].format(count=rules.best_of)
    else:
        game = say.ENDLESS[rules.gestures]
    stake = say.STAKE.format(stake=_isolated(rules.stake)) if rules.stake else ""
    return _joined(*news, game, stake)


def _joined(*sentences: str | None) -> str:
    return " ".join(filter(None, sentences))


def _isolated(text: str) -> str:
    """What <bdi> does in a page: right-to-left text can't reorder the words around it."""
    right_to_left = any(unicodedata.bidirectional(each) in ("R", "AL") for each in text)
    return f"\u2068{text}\u2069" if right_to_left else text
