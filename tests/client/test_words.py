import pytest

from roshambo.client._links import Link
from roshambo.client.terminal.menu import Choice, read_choice
from roshambo.client.terminal.words import Corrections, NotUnderstood, Word, read_hands, read_move
from roshambo.core.rules import GESTURES, Gesture

KNOWN = ["undo", "rematch", "end", "start", "remove", "rename", "queue", "help", "exit"]
KNOWN += ["back", "surprise"]


def read(line, gestures="classic", useful=("help", "exit")):
    return read_move(line, gestures, [*GESTURES[gestures], *useful], KNOWN)


@pytest.mark.parametrize(
    ("line", "gestures", "gesture"),
    [
        ("  ROCK \r", "classic", Gesture.ROCK),
        ("r", "classic", Gesture.ROCK),
        ("Paper!", "classic", Gesture.PAPER),
        ("\uff50", "classic", Gesture.PAPER),
        ("s", "classic", Gesture.SCISSORS),
        ("scissor", "classic", Gesture.SCISSORS),
        ("✌️", "classic", Gesture.SCISSORS),
        ("✊🏽✊🏽", "classic", Gesture.ROCK),
        ("📄", "classic", Gesture.PAPER),
        ("✂️", "classic", Gesture.SCISSORS),
        ("sc", "five", Gesture.SCISSORS),
        ("sp", "five", Gesture.SPOCK),
        ("l", "five", Gesture.LIZARD),
        ("1", "classic", Gesture.ROCK),
        (" 2. ", "classic", Gesture.PAPER),
        ("5", "five", Gesture.SPOCK),
        *((three, "five", Gesture.SCISSORS) for three in ("３", "٣", "۳", "३", "三", "③", "3️⃣")),
        ("\ufeff\u200b Ro\u00adck\u00a0!", "classic", Gesture.ROCK),
        ("“paper”。", "classic", Gesture.PAPER),
        ("rock?", "classic", Gesture.ROCK),
        ("SCİSSORS", "classic", Gesture.SCISSORS),
    ],
)
def test_a_move_is_read_as_people_type_it(line, gestures, gesture):
    assert read(line, gestures, useful=["rematch", "start"]) is gesture


@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("QUIT", Word("exit")),
        ("e", Word("exit")),
        ("?", Word("help")),
        ("re", Word("rematch")),
        ("end", Word("end")),
        ("I\u2019m back!", Word("back")),
        ("Surprise  me", Word("surprise")),
        ("Rename  Ana  María", Word("rename", "Ana María")),
    ],
)
def test_a_beginning_means_the_word_that_is_of_use_now(line, word):
    assert read(line, useful=["rematch", "help", "exit"]) == word


@pytest.mark.parametrize(
    ("line", "gestures", "message"),
    [
        ("s", "five", '"s" could be scissors or Spock.'),
        ("✊✋", "classic", '"✊✋" could be rock or paper.'),
        ("lizard", "classic", "Lizard belongs to the other version"),
        ("sp", "classic", "Spock belongs to the other version"),
        ("rocket", "classic", "Type rock, paper, scissors, help or exit."),
        ("rock paper", "classic", '"rock paper" isn\'t one of the choices.'),
        ("4", "classic", "Lizard belongs to the other version"),
        ("0", "classic", "The moves are 1 rock, 2 paper, 3 scissors."),
        ("12", "five", "The moves are 1 rock, 2 paper, 3 scissors, 4 lizard, 5 Spock."),
        ("кщсл", "classic", "The words here are English, and a move's number works"),
        ("rok", "classic", "Did you mean rock?"),
        ("", "five", "Type rock, paper, scissors, lizard, Spock, help or exit."),
    ],
)
def test_a_wrong_move_says_what_is_accepted(line, gestures, message):
    with pytest.raises(NotUnderstood) as error:
        read(line, gestures)
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("line", "choice"),
    [
        (" 1.", Choice("classic")),
        ("٢", Choice("five")),
        ("Rock paper scissors", Choice("classic")),
        ("rock-paper-scissors-lizard-Spock", Choice("five")),
        ("FIVE", Choice("five")),
        ("Hard", Choice(level="hard")),
        ("2, exp", Choice("five", level="expert")),
        ("the computer on medium", Choice(level="medium")),
        ("a friend", Choice(against="friend")),
        ("2 f", Choice("five", "friend")),
        ("a", Choice(against="anyone")),
        (
            "example.org/r/k7m2qx",
            Choice(against="friend", link=Link("https://example.org", "K7M2QX")),
        ),
        ("3", None),
    ]
    + [(word, None) for word in ("q", "Quit", "EXIT", "e", "ex")],
)
def test_the_menu_takes_a_number_or_a_word(line, choice):
    assert read_choice(line) == choice


@pytest.mark.parametrize("line", ["", "4", "12", "rock", "1 2", "hard friend", "easy hard"])
def test_a_wrong_choice_lists_the_right_ones(line):
    with pytest.raises(NotUnderstood, match="Type 1, 2 or 3"):
        read_choice(line)


@pytest.mark.parametrize(
    ("line", "suggestion"),
    [
        *((typo, "rock") for typo in ("rok", "RCOK", "rick", "ro ck", "rockk")),
        *((typo, "scissors") for typo in ("sissors", "scisors", "siccors")),
        ("papre", "paper"),
        ("spok", "Spock"),
        ("hlep", "help"),
        ("qiut", "quit"),
        ("remtach", "rematch"),
        ("renmae Ana María", "rename Ana María"),
        *((unlike, None) for unlike in ("banana", "x", "rock paper", "", "...")),
    ],
)
def test_a_typo_gets_the_nearest_word_and_is_never_played(line, suggestion):
    with pytest.raises(NotUnderstood) as error:
        read(line, "five")
    assert error.value.suggestion == suggestion


@pytest.mark.parametrize(
    ("answer", "question", "meant"),
    [("Y", 1, "rock"), ("no", 1, None), ("paper", 1, "paper"), ("y", 2, "y")],
)
def test_a_suggestion_is_answered_once_and_only_while_the_question_stands(answer, question, meant):
    corrections = Corrections()
    corrections.note(NotUnderstood("", "rock"), 1)
    assert corrections.apply(answer, question) == meant
    assert corrections.apply("y", 1) == "y"


def hands(line, gestures="classic"):
    return read_hands(line, gestures, GESTURES[gestures], KNOWN)


@pytest.mark.parametrize(
    "line",
    [
        "rps rr",
        "R P S R R\r",
        "r,p,s,r,r",
        "rp sr r",
        "Rock, paper, scissors, rock and rock.",
        "rock;paper/scissors - rock\tthen rock",
        "RockPaperScissorsRockRock",
        '["rock", "paper", "scissors", "rock", "rock"]',
        "1. rock 2. paper 3) scissors 4: rock 5.rock",
        "12311",
        "1, 2, 3, 1, 1",
        "١٢٣١١",
        "一二三一一",
        "ｒｐｓ、ｒｒ",
        "✊🏽✋✌️🪨✊",
    ],
)
def test_five_hands_are_read_as_people_type_them(line):
    assert hands(line) == ["rock", "paper", "scissors", "rock", "rock"]


@pytest.mark.parametrize(
    ("line", "gestures", "meant"),
    [
        ("sp", "classic", ["scissors", "paper"]),
        ("sp sc l r p", "five", ["spock", "scissors", "lizard", "rock", "paper"]),
        ("rename R 2", "classic", []),
        ("surprise me", "classic", []),
    ],
)
def test_initials_depend_on_the_set_and_a_word_is_no_hand(line, gestures, meant):
    assert hands(line, gestures) == meant


@pytest.mark.parametrize(
    ("line", "gestures", "message"),
    [
        ("rpslr", "classic", "Lizard belongs to the other version"),
        ("rpspl", "five", '"s" could be scissors or Spock.'),
        ("rpsxr", "classic", '"x" isn\'t one of the choices.'),
        ("paper paper rok", "classic", '"rok" isn\'t one of the choices. Did you mean rock?'),
        ("rock help", "classic", '"help" isn\'t a hand.'),
        ("12361", "five", "The moves are 1 rock"),
        ("3 rock 2 paper", "classic", "Type each hand in turn"),
    ],
)
def test_wrong_hands_name_the_cause_and_give_away_no_other_hand(line, gestures, message):
    with pytest.raises(NotUnderstood) as error:
        hands(line, gestures)
    assert message in str(error.value)
    assert line not in str(error.value)
