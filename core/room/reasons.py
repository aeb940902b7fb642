"""Each reason for which the rules refuse a command, with its code and its words."""

from ..refusals import Refusal, RefusalCode
from .budgets import ALLOWANCE, SHARED_ALLOWANCE, THROWS
from .modes.group import FEWEST
from .modes.queueing import LENGTH

_SPENT = f"A room is limited to {ALLOWANCE} {{}}, and one more a throw."
_OWN = f"A player is limited to {ALLOWANCE} {{}} in a room, and all to {SHARED_ALLOWANCE:,}."

REASONS: dict[str, tuple[RefusalCode, str]] = {
    # Seats
    "not_seated": ("not_seated", "Only a player can do that, and you are watching."),
    "barred": ("barred", "The host freed your seat. You can still watch."),
    "seats_taken": ("room_full", "No seat is free just now. You can watch."),
    "game_under_way": ("room_full", "No seat is free just now. You can watch."),
    "no_queue": ("not_allowed", "This room has no queue."),
    "queue_full": ("room_full", f"The queue is limited to {LENGTH}."),
    "not_host": ("not_allowed", "Only the host can do that."),
    "no_guests": ("not_allowed", "That seat can't be freed in this room."),
    "no_such_player": ("not_allowed", "No other player is in that seat."),
    "only_if_gone": ("not_allowed", "During a game, only a player who has gone can be removed."),
    "not_gone": ("not_allowed", "That player has not gone, so their seat is still theirs."),
    "token_in_use": ("not_allowed", "That token already has a part in this room."),
    "still_online": ("not_allowed", "That seat's player is online."),
    "nobody_to_ask": ("not_allowed", "There is no other player to hand that seat back."),
    "not_your_seat": ("not_allowed", "That is not your seat."),
    "not_long_gone": ("not_allowed", "The players have five minutes to come back to their game."),
    "no_claim": ("not_allowed", "Nobody is asking for another player's seat."),
    "nobody_to_wait_for": ("not_allowed", "Notifications are for games between devices."),
    "made_up_names": ("not_allowed", "Names are made up in a game with a stranger."),
    # Throws
    "round_over": ("stale_round", "That round is over."),
    "round_not_open": ("stale_round", "That round is not open."),
    "series_over": ("not_allowed", "The series is over. Ask for a rematch."),
    "not_started": ("not_allowed", "The host has not started the game yet."),
    "out": ("not_allowed", "You are out of this game."),
    "already_picked": ("already_picked", "Your pick is sealed, and can't be changed."),
    "five_hands": ("not_allowed", "Settle it takes all five gestures at once, in `picks`."),
    "one_hand": ("not_allowed", "This game takes one gesture at a time, in `pick`."),
    # Series
    "no_undo": ("not_allowed", "This game has no undo."),
    "nothing_to_undo": ("not_allowed", "There is nothing to undo in this series."),
    "not_over": ("not_allowed", "A rematch comes once the series is over."),
    "no_first_pick": ("not_allowed", "Only a duel's rematch can come with a pick."),
    "undo_offered": ("not_allowed", "Decline the undo offer first."),
    "rematch_offered": ("not_allowed", "Decline the rematch offer first."),
    "offer_withdrawn": ("not_allowed", "That offer no longer stands."),
    "queue_waiting": ("not_allowed", "Someone is waiting to play next, so there is no rematch."),
    "not_endless": ("not_allowed", "Only an Endless series has an End."),
    "already_over": ("not_allowed", "The series is already over."),
    "no_lobby": ("not_allowed", "Only a group's game needs starting. Just pick."),
    "game_over": ("not_allowed", "This game is over. Call a rematch first."),
    "too_few": ("not_allowed", f"Odd one out needs at least {FEWEST} players."),
    "too_few_in": ("not_allowed", "At least two must have sent their hands."),
    # Budgets
    "throws_spent": ("limit_reached", f"A room is limited to {THROWS:,} throws. Make a new one."),
    "offers_spent": ("limit_reached", _SPENT.format("offers")),
    "renames_spent": ("limit_reached", _OWN.format("renames")),
    "arrivals_spent": ("limit_reached", _OWN.format("arrivals")),
    "queueings_spent": ("limit_reached", _OWN.format("queueings")),
    "claims_spent": ("limit_reached", _OWN.format("claims")),
}


def refusal(reason: str, counted: bool = False) -> Refusal:
    return Refusal(*REASONS[reason], reason, counted)
