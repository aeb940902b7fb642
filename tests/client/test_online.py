import asyncio
import re

import pytest
import segno

from roshambo.client.terminal.pictures import qr_code
from tests.client.relay import Cut
from tests.support.players import throw
from tests.support.processes import free_port


def link_shown(game):
    game.sees("Share this link:", "/r/", "\n")
    return re.search(r"http://\S+/r/(\w+)", game.text)


def when_sealed(player, seat):
    return player.until(lambda room: len(room["seats"]) > seat and room["seats"][seat]["seal"])


def test_two_scripts_play_a_whole_match_with_each_move_in_its_own_round(terminal, server):
    sam = terminal("play", server.url, "--name", "Sam", script="rock\nr\nPaper\nr\nexit\nmore\n")
    link, code = link_shown(sam).group(0, 1)
    sam.sees("Waiting for an opponent")
    assert sam.unread == "r\nPaper\nr\nexit\nmore\n"
    ana = terminal("play", link, script="s\nr\ns\ns\n")
    assert (sam.status(), ana.status()) == (0, 0)
    history = server.get(f"/api/rooms/{code}/history").json()["rounds"]
    assert ["".join(pick[0] for pick in each["picks"]) for each in history] == [
        "rs",
        "rr",
        "ps",
        "rs",
    ]
    for game in (sam, ana):
        game.sees("Sam: rock  |  Player 2: scissors", "Tie.", "Sam wins the series, 2-1!")
        assert "\x1b" not in game.raw
    assert "seals checked" in sam.text
    assert sam.unread == "more\n"


def test_a_person_undoes_ends_and_rematches_while_news_arrives(terminal, server, room, connect):
    code, link = room(best_of=None)
    sam = terminal("play", link, tty=True).sees("What is your name?").types("Sam")
    sam.sees("Your move").types("ro", end="")
    ana = connect(server, code, "Ana")
    ana.pick("scissors")
    sam.sees("Ana takes a seat.", "Ana picked", "scissors): ro").types("ck")
    sam.sees("Sam wins the round.", "Score: Sam 1, Ana 0").types("undo")
    ana.until(lambda room: room["offer"])
    ana.do("decline")
    sam.sees("No undo, then.")
    ana.do("undo")
    sam.sees("Ana asks to undo", "yes or no").types("y").sees("Score: Sam 0, Ana 0")
    sam.types("end").sees("The series is drawn, 0-0.").types("re")
    ana.until(lambda room: room["offer"] == {"kind": "rematch", "seat": 0})
    ana.do("rematch")
    sam.sees("A new series").types("remove ana").sees("The host freed Ana's seat.")
    assert sam.types("exit").status() == 0
    sam.sees(f"roshambo play {link} --name Sam")


def test_the_bell_rings_once_for_each_move_and_y_and_n_answer_a_rematch(
    terminal, server, room, connect
):
    code, link = room(best_of=1)
    ana = connect(server, code, "[red]Ana")
    ana.do("join")
    sam = terminal("play", link, "--name", "Sam", tty=True).sees("\a", "Your move").types("2")
    sam.sees("Your pick is sealed").types("score").sees("Score: [red]Ana 0, Sam 0  (first to 1)")
    ana.pick("rock")
    sam.sees("to play again").types("history").sees("1. [red]Ana: rock  |  Sam: paper. Sam wins.")
    assert sam.raw.count("\a") == 1
    ana.do("rematch")
    sam.sees("wants a rematch", "\a").types("n").sees("No rematch, then.", "to play again").types(
        "y"
    )
    ana.until(lambda room: room["offer"] == {"kind": "rematch", "seat": 1})
    ana.do("rematch")
    sam.sees("A new series", "\a", "Your move")
    assert sam.raw.count("\a") == 3


def test_a_script_declines_an_undo_and_loses_no_move(terminal, server, room, connect):
    code, link = room(best_of=None)
    ana = connect(server, code, "Ana")
    ana.pick("rock")
    sam = terminal("play", link, "--name", "Sam", script="rock\npaper\nscissors\n")
    ana.until(lambda room: room["round"] == 2)
    when_sealed(ana, 1)
    ana.do("undo")
    ana.until(lambda room: not room["offer"])
    ana.pick("rock")
    when_sealed(ana, 1)
    ana.pick("rock")
    assert sam.status() == 0
    assert re.findall(r"Sam: (\w+)", sam.text) == ["rock", "paper", "scissors"]


def test_a_seat_is_kept_across_runs_and_a_second_terminal_gets_its_own(terminal, server, room):
    code, link = room()
    first = terminal("play", link, "--name", "Sam").types("rock").sees("Your pick is sealed")
    second = terminal("play", link).sees("Playing: Sam and Player 2.", "Your move")
    first.close()
    assert terminal("play", link, "--name", "Bo", script="").status() == 0
    again = terminal("play", f"{link.lower()}/watch").sees("Waiting for Player 2")
    second.types("paper")
    again.sees("Sam: rock  |  Player 2: paper")
    assert [seat["name"] for seat in server.view(code)["seats"]] == ["Sam", "Player 2"]


def test_a_pages_seat_moves_to_play_but_never_to_watch(terminal, server, room, connect):
    code, link = room()
    phone = connect(server, code, "Sam")
    phone.do("join")
    watcher = terminal("watch", f"{link}#seat={phone.token}", script="").sees("Playing: Sam.")
    phone.until(lambda room: room["spectators"] == 1)
    game = terminal("play", f"{link}#seat={phone.token}").types("rock").sees("sealed")
    connect(server, code, "Ana").pick("paper")
    watcher.sees("Ana takes a seat.", "Paper covers rock. Ana wins the round.")
    assert phone.token not in game.types("exit").sees("To return").text


def test_a_state_folder_that_cannot_be_written_stops_no_game(terminal, server, tmp_path):
    (tmp_path / "state").write_text("A file is in the way.")
    game = terminal("play", server.url, "--level", "medium", script="rock\npaper\n")
    assert game.status() == 0
    game.sees("can't be kept", "computer on Medium", "Player 1: rock", "Player 1: paper")


def test_a_group_is_made_started_won_and_returned_to_its_lobby(terminal, server, connect):
    sam = terminal("play", server.url, "--group", "--clock", "30", "--name", "Sam")
    link, code = link_shown(sam).group(0, 1)
    sam.types("start").sees("Waiting for more")
    ana, bo = connect(server, code, "Ana"), connect(server, code, "Bo")
    ana.do("join")
    bo.do("join")
    sam.sees("The game is on: Sam, Ana and Bo.")
    late = terminal("play", link, "--name", "Dee", tty=True).sees("number 1 in the queue")
    late.types("rename Di").sees("Next to play: Di.")
    for move, outcome in [("scissors", "Everyone throws again."), ("paper", "Bo is out.")]:
        sam.types(move).sees("30 s to pick")
        throw((ana, "paper"), (bo, "rock"))
        sam.sees(outcome)
    ana.pick("rock")
    sam.types("paper").sees("Ana is out.", "Sam wins the game!").types("rematch")
    late.sees("Sam wins the game!", "Di takes a seat.", "lobby", "Waiting for Sam to start")
    sam.types("remove 3").sees("The host freed Bo's seat.")


def test_the_queue_takes_the_losers_seat(terminal, server, room, connect):
    code, link = room(winner_stays=True, best_of=1)
    ana, bo = connect(server, code, "Ana"), connect(server, code, "Bo")
    ana.do("join")
    bo.do("join")
    sam = terminal("play", link, "--name", "Sam", script="scissors\n").sees("in the queue")
    throw((ana, "rock"), (bo, "scissors"))
    sam.sees("Ana wins the series, 1-0!", "Next to play: Sam.")
    ana.do("rematch")
    when_sealed(ana, 1)
    ana.pick("rock")
    sam.sees("Bo makes way", "Sam takes a seat.", "Sam: scissors", "Ana has won 2 in a row.")
    assert sam.status() == 0


def test_a_one_phone_room_asks_each_player_in_turn(terminal, room):
    game = terminal("play", room(mode="local")[1], "--name", "Sam", script="rock\npaper\n")
    assert game.status() == 0
    game.sees("Sam's move", "Player 2's move", "Sam: rock  |  Player 2: paper")


def test_a_pick_on_a_shared_screen_is_erased_and_cannot_be_called_back(terminal, room):
    game = terminal("play", room(mode="local")[1], "--name", "Sam", tty=True).sees("Sam's move")
    game.types("scisso", end="").sees("): scisso").types("").sees("Player 2's move")
    game.types("\x1b[A\x1f\x19p", end="").sees("): p")
    assert not re.search(r"scisso\b", game.screen)
    game.types("").sees("Player 2", "Score: Sam 1, Player 2 0")


async def test_a_move_typed_while_the_server_is_away_is_sent_later(terminal, room, relay):
    def cut(frame):
        raise Cut

    def play():
        usual = relay.up
        sam = terminal("play", f"{relay.url}/r/{code}", "--name", "Sam", tty=True)
        sam.sees("Your move")
        relay.up = cut
        sam.types("rock").sees("as soon as the server is back")
        relay.up = usual
        sam.sees("Score: Sam", "Your move")
        relay.up = cut
        sam.types("paper").sees("as soon as the server is back")
        return sam.types("exit").status()

    code, _ = room(mode="computer")
    assert await asyncio.to_thread(play) == 0


@pytest.mark.parametrize("tty", [True, False])
async def test_a_hostile_server_is_called_out_and_cannot_drive_the_terminal(
    terminal, server, room, relay, connect, tty
):
    def tamper(frame):
        if view := frame.get("room"):
            view["seats"][0]["label"] = "[b]\x1b]0;x\x07\x9b2J\u202e\nA"
            view["rules"]["stake"] = "\x1b[2J"
            if view["last"]:
                view["last"] |= {"picks": ["paper", "paper"], "reason": "\x1b[2J"}
        return [frame]

    def play():
        connect(server, code, "Ana").pick("rock")
        sam = terminal("play", f"{relay.url}/r/{code}", "--name", "Sam", tty=tty)
        return sam.sees("[b]", "Your move").types("paper").sees("not the ones that were sealed").raw

    code, _ = room()
    relay.down = tamper
    assert not re.search("\x1b]|\x1b\\[2J|x\x07|[\x9b\u202e]|\nA\\b", await asyncio.to_thread(play))


@pytest.mark.parametrize(
    ("command", "link", "words"),
    [
        ("play", "127.0.0.1:{free}", "Can't reach http://127.0.0.1:"),
        ("play", "{url}/r/K7M2QX", "room"),
        ("watch", "127.0.0.1:{free}/r/K7M2QX", "connection refused"),
    ],
)
def test_a_wrong_link_gets_one_line_and_a_failure(terminal, server, command, link, words):
    game = terminal(command, link.format(url=server.url, free=free_port()), script="")
    assert game.status() == 1
    (line,) = game.text.splitlines()
    assert words in line


def test_the_qr_code_drawn_is_the_links():
    link = "https://example.org/r/K7M2QX"
    lines = [str(line) for line in qr_code(link, colour=False)]
    dark = [[cell not in light for cell in line] for line in lines for light in ("█▀", "█▄")]
    expected = segno.make_qr(link, error="l").matrix_iter(border=2)
    assert dark[:-1] == [list(map(bool, row)) for row in expected]
