"""The server's only words for pages and pictures. Each is whole, so that it can be translated."""

# Pages without a game

HOME = "Roshambo: rock paper scissors by link"
HOW = "How to play Roshambo"
ABOUT = "Rock paper scissors by link. Picks stay sealed until everyone has thrown."
LOGO = "Three hands show rock, paper and scissors."
NO_ROOM = "No such room"
NO_ROOM_WHY = "This game of rock paper scissors has expired, or the link is wrong."
NO_RESULT = "No such result"
NO_RESULT_WHY = "This series has not finished, or the link is wrong."

# Rules, by the set of gestures

BEST_OF = {
    "classic": "Rock paper scissors, best of {count}.",
    "five": "Rock paper scissors lizard Spock, best of {count}.",
}
ENDLESS = {
    "classic": "Rock paper scissors, Endless.",
    "five": "Rock paper scissors lizard Spock, Endless.",
}
LAST_ONE_IN = {
    "classic": "Rock paper scissors, last one in wins.",
    "five": "Rock paper scissors lizard Spock, last one in wins.",
}
STAKE = "At stake: {stake}"

# Two players

EMPTY = "Rock paper scissors?"
CHALLENGES = "{name} challenges you."
HAS_PICKED = "{name} has picked. Your move."
WATCH = "Watch {name} play rock paper scissors."
NEEDS_OPPONENT = "{name} is waiting for an opponent."
ONE_TO_MOVE = "{name}'s move against {other}."
BOTH_TO_MOVE = "{name} against {other}. Both to move."
LEADS = "{name} leads {high}-{low}."
LEVEL = "It's {high}-{low}."
BEAT = "{name} beat {other} {high}-{low}."
DREW = "{name} and {other} drew {high}-{low}."
UNPLAYED = "{name} ended the series before anyone joined."
OFFERS = {"rematch": "{name} wants a rematch.", "undo": "{name} asks {other} for an undo."}

# Groups

INVITES = "{name} invites you to Odd one out."
WATCH_GROUP = "Watch {name} and friends play Odd one out."
GROUP_ONE_TO_MOVE = "{name}'s move in Odd one out."
GROUP_TWO_TO_MOVE = "{name} and {other} to move in Odd one out."
GROUP_MANY_TO_MOVE = "{count} players to move in Odd one out."
STILL_IN = "{count} of {total} are still in."
WON_GROUP = "{name} won Odd one out."

# Tournaments

KNOCKOUT = "A rock paper scissors knockout for everyone in the room."
_UNDER_WAY = "{count} of {total} are left in the tournament."
TOURNAMENT = {
    "lobby": "Join the tournament!",
    "playing": _UNDER_WAY,
    "paused": _UNDER_WAY,
    "over": "The tournament is over.",
}
CHAMPION = "{name} is the champion of {count}."

# The caption of a picture, which can name one player

CAPTION_CHALLENGES = "{name} challenges you!"
CAPTION_YOUR_MOVE = "Your move!"
CAPTION_NEEDS_OPPONENT = "Waiting for an opponent"
CAPTION_MOVE = "{name}\N{RIGHT SINGLE QUOTATION MARK}s move"
CAPTION_BOTH_TO_MOVE = "Both to move"
CAPTION_MANY_TO_MOVE = "{count} players to move"
CAPTION_OFFERS = {"rematch": "{name} wants a rematch!", "undo": "{name} asks for an undo"}
CAPTION_WINS = "{name} wins!"
CAPTION_DRAW = "It\N{RIGHT SINGLE QUOTATION MARK}s a draw!"
CAPTION_UNPLAYED = "Nobody played"
CAPTION_INVITES = "Join {name} for Odd one out!"
CAPTION_LOBBY = "Waiting to start"

# The other words in a picture

PLAYER = "Player {number}"
YOU = "You?"
FREE_SEAT = "Free seat"
