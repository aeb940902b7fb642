"""The list of someone's games, and a room's finished series."""

import secrets

from tests.support.players import throw


def test_one_request_describes_each_game_in_which_the_token_has_a_seat(workers, connect):
    code, other = workers[0].new_room(), workers[0].new_room()
    sam, ana = connect(workers[0], code, "Sam"), connect(workers[1], code, "Ana")
    throw((sam, "paper"), (ana, "rock"))
    sam.pick("scissors")
    seats = [(code.lower(), ana.token), (other, ana.token), ("K7M2QX", ana.token)]
    reply = workers[2].post(
        "/api/games", json={"games": [{"code": c, "token": t} for c, t in seats]}
    )
    game, *rest = reply.json()["games"]
    assert rest == [None, None]
    assert [game[each] for each in ("you", "labels", "scores", "due")] == [
        1,
        ["Sam", "Ana"],
        [1, 0],
        [1],
    ]
    assert "scissors" not in reply.text


def test_a_token_without_a_seat_is_told_what_became_of_it_or_where_it_waits(server, connect):
    code = server.new_room(winner_stays=True)
    sam, ana, kofi, mei = (connect(server, code, name) for name in ("Sam", "Ana", "Kofi", "Mei"))
    sam.do("join")
    ana.pick("scissors")
    kofi.do("queue")
    sam.do("rekey", token=secrets.token_hex(16))
    seats = [{"code": code, "token": each.token} for each in (sam, kofi, mei, ana)]
    reply = server.post("/api/games", json={"games": seats})
    moved, queued, *others = reply.json()["unseated"]
    assert (moved["fate"], moved["labels"], moved["place"]) == ("moved", ["Sam", "Ana"], None)
    assert (queued["fate"], queued["place"], others) == (None, 0, [None, None])
    assert [game is None for game in reply.json()["games"]] == [True, True, True, False]
    assert reply.json()["retention"] == 30 * 24 * 3600 * 1000
    assert "scissors" not in reply.text


def test_a_list_of_too_many_games_is_refused(server):
    seats = [{"code": "K7M2QX", "token": secrets.token_hex(16)}] * 41
    reply = server.post("/api/games", json={"games": seats})
    assert (reply.status_code, "40" in reply.json()["message"]) == (400, True)


def test_finished_series_are_listed_newest_first_in_pages(server, connect):
    code = server.new_room(best_of=1)
    sam, ana = connect(server, code), connect(server, code)
    for gesture in ("rock", "scissors", "rock"):
        throw((sam, "paper"), (ana, gesture))
        round = sam.do("rematch")["round"]
        ana.do("rematch", round=round)
    first = server.get(f"/api/rooms/{code}/series?limit=2").json()
    second = server.get(f"/api/rooms/{code}/series?before={first['next']}").json()
    listed = [(each["series"], each["winner"]) for each in first["series"] + second["series"]]
    assert (listed, second["next"]) == ([(3, 0), (2, 1), (1, 0)], None)
    assert [seat["wins"] for seat in first["series"][0]["seats"]] == [2, 1]
    rounds = server.get(f"/api/rooms/{code}/history?series=2").json()["rounds"]
    assert [each["picks"] for each in rounds] == [["paper", "scissors"]]
