import re
import signal
import termios

import pytest
from click.testing import CliRunner

from roshambo.client.commands import play
from roshambo.client.terminal import offline
from roshambo.core.room import budgets
from roshambo.core.rules import Gesture, Rules, beats, reason

QUICK = ("play", "--name", "Sam", "--gestures", "classic")


def test_every_round_shows_both_hands_the_reason_the_winner_and_the_score(terminal):
    moves = list(Gesture) * 12
    game = terminal("play", script="\n".join(["Sam", "2", *moves, "exit", "3"]))
    assert game.status() == 0
    assert game.text.isascii()
    assert "\x1b" not in game.raw
    rounds = re.findall(r"Sam: (\w+)  \|  Computer: (\w+)\n(.*)\nScore: (.*)", game.text)
    assert [own.lower() for own, *_ in rounds] == moves
    score = {"Sam": 0, "Computer": 0}
    for *shown, outcome, scores in rounds:
        own, other = (Gesture(label.lower()) for label in shown)
        if own == other:
            assert outcome == "Tie."
        else:
            who, *hands = ("Sam", own, other) if beats(own, other) else ("Computer", other, own)
            score[who] += 1
            assert outcome == f"{reason(*hands)}. {who} wins the round."
        assert scores == "Sam {Sam}, Computer {Computer}".format(**score)


def test_mistakes_are_explained_and_asked_again(terminal):
    lines = ["x" * 25, " Sam ", "4", "1", "lizard", "banana", "HELP", "quit", "2", "help", "exit"]
    game = terminal("play", script="\r\n".join([*lines, "3", "left", "over"]))
    assert game.status() == 0
    game.sees("limited to 24 characters", "What is your name?", "3 Quit", "Type 1, 2 or 3.")
    game.sees("Endless, against the computer on Easy", "Lizard belongs to the other version")
    game.sees("Your move", "Type rock, paper, scissors", "Rock crushes scissors.\n", "3 Quit")
    game.sees("Lizard eats paper. Lizard poisons Spock.", "3 Quit", "Goodbye, Sam.")
    assert game.unread.split() == ["left", "over"]


def test_the_menu_plays_a_level_and_then_makes_a_room_for_a_friend(terminal, server):
    lines = ["Sam", "2 hard", "exit", "1", "exit", "friend", "", "friend", "a b", server.url]
    game = terminal("play", script="\n".join(lines))
    assert game.status() == 0
    game.sees("Spock: Endless, against the computer on Hard", "Scissors: Endless", "on Hard")
    game.sees("address", "3 Quit", "isn't a link", "Share this link", "best of 3", "Playing: Sam.")


def test_flags_choose_the_rules_and_skip_the_questions(terminal):
    rules = ("--level", "HARD", "--best-of", "1", "--ties", "count")
    game = terminal(*QUICK, *rules, script="r\nr\nundo\np\nrematch\nexit\n")
    assert game.status() == 0
    game.sees("best of 1, ties count, against the computer on Hard", "Sam: rock", "Type rematch")
    game.sees("is over", "undone", "Sam: paper", "Undo was used", "A new series", "Goodbye")
    assert "?" not in game.text


def test_numbers_y_and_n_play_a_game_whose_score_history_and_habits_can_be_asked_for(terminal):
    lines = [
        "history",
        "rok",
        "１",
        "undo",
        "2",
        "score",
        "Y",
        "3",
        "history",
        "habits",
        "n",
        "left",
    ]
    game = terminal(*QUICK, "--best-of", "1", "--ties", "count", script="\r".join(lines))
    assert game.status() == 0
    game.sees("No rounds yet.", "Did you mean rock?", "Sam: rock", "Sam: paper", "to play again")
    game.sees("Score: Sam", "A new series", "Sam: scissors", "Series 1\n      Sam: rock")
    game.sees("(undone)\n   1. Sam: paper", "Series 2\n   1. Sam: scissors")
    game.sees("rock 1, paper 1, scissors 1", "Rounds counted: 3", "among them: 1.", "Goodbye")
    assert (game.unread, "\a" in game.raw) == ("left", False)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_script_saved_on_windows_plays(terminal, encoding):
    game = terminal("play", script="Zoë\r\n1\r\nrock\r\npaper\r\n".encode(encoding))
    assert game.status() == 0
    game.sees("Zoë: rock", "Zoë: paper")
    assert "Type rock" not in game.text


def test_odd_bytes_in_and_a_narrow_encoding_out_are_survived(terminal, monkeypatch):
    script = b"\xffS\x1b[2Jam\n1\n\x00\x1b[2J\nrock"
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    game = terminal("play", script=script, process=True)
    assert game.status() == 0
    game.sees("?S[2Jam: rock")
    assert "\x1b" not in game.raw


@pytest.mark.parametrize("script", ["", "exit\n", "Sam\n", "Sam\nexit\n", "Sam\n1\n"])
def test_exit_and_the_end_of_input_work_at_every_prompt(terminal, script):
    assert terminal("play", script=script).status() == 0


@pytest.mark.parametrize(
    "flags",
    [
        ["--group"],
        ["localhost", "--level", "easy", "--clock", "10"],
        ["localhost", "--finds", "order"],
        ["localhost", "--settle", "3", "--best-of", "5"],
        ["localhost", "--anyone", "--group"],
    ],
    ids=str,
)
def test_flags_that_make_no_sense_are_refused(flags):
    result = CliRunner().invoke(play, flags)
    assert result.exit_code == 2
    assert result.stderr.splitlines()[-1].startswith("Error: --")


def test_a_terminal_gets_colour_a_count_and_drawn_hands(terminal):
    game = terminal(*QUICK, tty=True).sees("Your move")
    game.types("junk\x15rocé\x7fk\x1b[A").sees("Rock...", "Rock, paper, scissors...", "█", "Score")
    assert re.search(r" rock .*\n.*(rock|Tie|Rock)", game.text)
    assert "\x1b[38;5;" in game.raw
    game.sees("\a", "Your move").types("papr").sees("Did you mean paper?")
    assert game.raw.count("\a") == 2
    game.types("y").sees(" paper ", "Score")
    assert game.types("\x04", end="").status() == 0


@pytest.mark.parametrize(("ending", "status"), [("Ctrl-C", 0), ("SIGTERM", 143)])
def test_no_color_is_honoured_and_an_end_in_the_count_restores_the_terminal(
    terminal, monkeypatch, ending, status
):
    monkeypatch.setenv("NO_COLOR", "1")
    game = terminal(*QUICK, "--no-bell", tty=True, process=True).sees("Your move")
    game.types("r").sees("█", "Rock...")
    if ending == "Ctrl-C":
        game.types("\x03", end="")
    else:
        game.process.terminate()
    assert game.status() == status
    assert not re.search(r"\x1b\[(?!0m)[\d;]*m|\a", game.raw)
    assert game.raw.rindex("\x1b[?25h") > game.raw.rindex("\x1b[?25l"), "the cursor is hidden"
    modes = termios.tcgetattr(game.display)[3]
    assert modes & termios.ECHO
    assert modes & termios.ICANON


def test_pasted_lines_are_played_in_turn_and_the_last_can_be_edited(terminal):
    game = terminal(*QUICK, tty=True).sees("Your move")
    game.types("\x1b[200~rock\r\npaper\rcissors\x1b[201~\x01s", end="\r")
    game.sees(" rock ", "Score").types("history").sees("1. Sam: rock", "2. Sam: paper", "3. Sam: s")


def test_ctrl_c_leaves_a_pipe_that_is_still_open(terminal):
    game = terminal("play", process=True).sees("What is your name?")
    game.process.send_signal(signal.SIGINT)
    assert game.status() == 0


@pytest.mark.parametrize("limit", [5, pytest.param(budgets.THROWS, marks=pytest.mark.slow)])
async def test_endless_outlasts_a_rooms_budget(monkeypatch, limit):
    monkeypatch.setattr(budgets, "THROWS", limit)
    room = offline.OfflineClient(Rules(best_of=None, ties="count"), "Sam")
    for _ in range(limit + 1):
        await room.pick("rock")
    await room.end()
    assert room.view.series.played == limit + 1


async def test_the_computer_learns_each_round_once(monkeypatch):
    learnt = []

    class Pupil:
        def pick(self):
            return Gesture.PAPER

        def observe(self, own, other):
            learnt.append((own, other))

    monkeypatch.setattr(offline, "make_bot", lambda level, gestures: Pupil())
    room = offline.OfflineClient(Rules(best_of=None), "Sam")
    await room.pick("rock")
    await room.undo()
    await room.pick("scissors")
    assert learnt == [("paper", "rock"), ("paper", "scissors")]
