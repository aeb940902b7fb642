"""What a notification says, in the form that web/sw.js shows."""

import unicodedata

from msgspec.json import encode

from ....core.turns import News, NewsKind

WORDS: dict[NewsKind, tuple[str, str]] = {
    "your_move": ("Your move", "The game is waiting for your pick."),
    "picked": ("Your move", "{name} has picked."),
    "all_picked": ("Your move", "Everyone else has picked."),
    "round_won": ("Your move", "You won the round. You {own}, {name} {other}."),
    "round_lost": ("Your move", "{name} won the round. You {own}, {name} {other}."),
    "round_tied": ("Your move", "The round was a tie. You {own}, {name} {other}."),
    "still_in": ("Your move", "You are still in. Pick again."),
    "started": ("Your move", "A new game has started."),
    "undone": ("Your move", "{name} agreed to the undo. You {own}, {name} {other}."),
    "joined": ("Your move", "{name} has joined your game."),
    "out": ("You are out", "See how the round went."),
    "won": ("You win!", "You {own}, {name} {other}."),
    "lost": ("{name} wins", "You {own}, {name} {other}."),
    "drawn": ("It's a draw", "You {own}, {name} {other}."),
    "group_won": ("You win!", "You are the last one in."),
    "group_lost": ("{name} wins", "The game is over."),
    "rematch_offered": ("Rematch?", "{name} wants to play again."),
    "undo_offered": ("Undo?", "{name} asks for an undo."),
    "claimed": ("Is that {name}?", "Someone is asking for that seat back."),
    "left": ("{name} has left", "Invite someone else to play."),
    "gathering": ("{name} has joined", "The game needs more players."),
    "can_start": ("{name} has joined", "There are enough players for you to start."),
}


def payload(code: str, news: News) -> bytes:
    own, other = news.score or (0, 0)
    name = _isolated(news.name or "")
    title, body = (each.format(name=name, own=own, other=other) for each in WORDS[news.kind])
    return encode({"title": title, "body": body, "tag": code, "url": f"r/{code}"})


def _isolated(name: str) -> str:
    """So that a right-to-left name can't reorder the score beside it."""
    right_to_left = any(unicodedata.bidirectional(each) in ("R", "AL") for each in name)
    return f"\u2068{name}\u2069" if right_to_left else name
