"""Who may do what, stated again and apart from the core's, to check it against."""

from roshambo.core.refusals import Refusal

NOTHING = "changes nothing"


def expected(game, person, kind, seat=None):
    """The reason for a refusal, NOTHING, or None for a command that is allowed."""
    room, view = game.room, game.view
    seats, phase, offer, claim = view["seats"], view["phase"], room.offer, room.claim
    you, mode = room.seat_of(person), room.rules.mode
    is_group, has_guests = mode == "group", mode in ("online", "group")
    has_queue = is_group or room.rules.winner_stays
    is_queued, is_barred = room.place_of(person) is not None, room.fate_of(person) == "freed"
    own_seat = room.seat_taken_from(person)
    seated = [each for each in seats if each]
    is_full = sum(bool(each) for each in seats[: 1 if mode == "computer" else 8]) == {
        "group": 8, "computer": 1
    }.get(mode, 2)  # fmt: skip
    is_shut = is_full or (is_group and phase != "lobby")
    other = seats[seat] if seat is not None and seat < len(seats) and seat != you else None
    leads = you is not None and (you == view["host"] or (is_group and seats[view["host"]]["gone"]))

    watching = [("not_seated", you is None)]
    sitting_down = [("barred", is_barred), ("seats_taken", is_full), ("game_under_way", is_shut)]
    about_another = [("no_such_player", not other)]
    may_return = any(each and each.id not in game.long_gone for each in room.seats)
    own_offer = offer and offer.seat == you
    rules = {
        "join": [(NOTHING, you is not None), *sitting_down],
        "queue": [
            ("no_queue", not has_queue),
            ("barred", is_barred),
            (NOTHING, you is not None or is_queued),
        ],
        "rename": [("not_seated", you is None and not is_queued)],
        "unqueue": [(NOTHING, not is_queued)],
        "pick": [
            *(sitting_down if you is None else []),
            ("series_over", phase == "over"),
            ("not_started", phase == "lobby"),
            ("out", you in room.series.out),
            ("already_picked", you in room.picks and mode != "local"),
        ],
        "undo": [
            *watching,
            ("no_undo", is_group),
            ("nothing_to_undo", not view["series"]["recent"] and not room.series.ended),
            ("rematch_offered", offer and offer.kind == "rematch"),
            (NOTHING, own_offer),
        ],
        "rematch": [
            *watching,
            ("not_over", phase != "over"),
            ("not_host", is_group and not leads),
            ("undo_offered", offer and offer.kind == "undo"),
            ("already_picked", own_offer and room.opening),
        ],
        "decline": [*watching, (NOTHING, not offer)],
        "end": [
            *watching,
            ("not_endless", is_group or room.rules.best_of),
            ("already_over", phase == "over"),
        ],
        "start": [
            *watching,
            ("no_lobby", not is_group),
            ("not_host", not leads),
            ("game_over", phase == "over"),
            (NOTHING, phase == "playing"),
            ("too_few", len(seated) < 3),
        ],
        "notify": [*watching, ("nobody_to_wait_for", not has_guests)],
        "free": [
            *watching,
            ("no_guests", not has_guests),
            *about_another,
            ("not_host", not leads),
            (NOTHING, is_group and phase == "playing" and other and other["out"]),
            ("only_if_gone", is_group and phase == "playing" and other and not other["gone"]),
        ],
        "release": [
            ("no_guests", not has_guests),
            ("not_seated", you is None and not (is_queued and all(s["gone"] for s in seated))),
            *about_another,
            ("not_long_gone", you is None and is_group and phase == "playing" and may_return),
            ("not_gone", other and not other["gone"]),
        ],
        "claim": [
            ("nobody_to_ask", not has_guests),
            (NOTHING, you is not None),
            ("barred", is_barred),
            (None, own_seat == seat),
            ("not_your_seat", own_seat is not None),
            (NOTHING, claim and (claim.player, claim.seat) == (person, seat)),
            *about_another,
            (None, other and len(seated) == 1 and room.player(seat).id in game.hidden),
            ("still_online", other and other["online"]),
        ],
        "unclaim": [
            (NOTHING, not claim),
            ("not_seated", you is None and claim and claim.player != person),
        ],
        "hand_back": [
            *watching,
            ("no_claim", not claim or claim.seat == you),
            ("still_online", claim and seats[claim.seat]["online"]),
        ],
    }.get(kind, watching)
    return next((reason for reason, applies in rules if applies), None)


def outcome(game, person, kind, fields):
    """What really happens, to a copy of the game."""
    try:
        decision = game.copy().do(person, kind, **fields)
    except Refusal as refusal:
        return refusal.reason
    return None if decision.events or decision.postponed else NOTHING
