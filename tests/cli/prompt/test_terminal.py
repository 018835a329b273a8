import re

import pytest

from ledger import Ledger

pytest.importorskip("pexpect")

from tests.cli.prompt.terminal import CTRL_C, CTRL_D, HOME, TAB, UP, Terminal

FIGHT = ["encounter Pit rules=levels seed=1", "add Ana str=16 hp=24", "add Bo hp=11", "order ana bo"]
PROMPT = "Round 1, Ana> "
COLOUR = re.compile(rb"\x1b\[(?:\d+;)*(?:3[0-8]|4[0-8]|9[0-7]|10[0-7])[;m]")


@pytest.fixture
def book(tmp_path):
    with Ledger(tmp_path / "campaign.db") as opened:
        yield opened


@pytest.fixture
def play(tmp_path, book):
    """Plays the lines into the ledger, and then opens the prompt on it."""
    opened = []

    def start(*lines, **environment):
        for line in lines:
            book.do(line)
        opened.append(Terminal(tmp_path, **environment))
        opened[-1].until(lambda: opened[-1].line.endswith("> "))
        return opened[-1]

    yield start
    for terminal in opened:
        terminal.process.close(force=True)


def test_a_newcomer_is_led_from_nothing_to_a_grapple(play, book):
    terminal = play()
    assert "There is no encounter in campaign.db yet" in terminal.text
    terminal.type("holds\r")
    terminal.shows("Name the encounter")
    terminal.type("The bridge\r")
    terminal.bar_shows("Add a creature")
    terminal.type("add Ana str=16 hp=24\radd Bo hp=11\r")
    terminal.bar_shows("type order")
    terminal.type("order ana bo\r")
    terminal.reads(PROMPT)
    terminal.type("grapple bo 14 vs 9\r")
    terminal.bar_shows("Bo is grappled by Ana")
    assert "Ana 24/24 | Bo 11/11" in terminal.below
    terminal.type("next\r")
    terminal.reads("Round 1, Bo> ")
    terminal.type(CTRL_D)
    assert terminal.status() == 0
    assert (book.state()["encounter"], book.state()["turn"]) == ("The bridge", "Bo")


def test_leaving_without_starting_creates_no_ledger(play, tmp_path):
    terminal = play()
    terminal.type("1\r")
    terminal.shows("Name the encounter")
    terminal.type(CTRL_C)
    terminal.reads("rules> ")
    terminal.type("quit\r")
    assert terminal.status() == 0
    assert not (tmp_path / "campaign.db").exists()


def test_tab_completes_a_line_and_an_offer_is_taken_with_one_word(play):
    terminal = play(*FIGHT, "add Goblin count=2 from=none")
    terminal.type(f"gra{TAB}go{TAB}")
    terminal.reads(PROMPT + "grapple goblin")
    terminal.until(lambda: re.search(r"Goblin 2 +\d+%", terminal.below))
    terminal.type(TAB + TAB)
    terminal.reads(PROMPT + "grapple goblin2 ")
    terminal.type("1 vs 20\r")
    terminal.bar_shows("Goblin 2 may attack Ana (aoo)")
    terminal.type(TAB)
    terminal.until(lambda: re.search(r"aoo .*\n *counter ", terminal.below))
    terminal.type("aoo\r")
    terminal.shows("Goblin 2 makes an opportunity attack on Ana")
    assert COLOUR.search(terminal.raw)


def test_a_typo_costs_nothing_and_can_be_recalled_and_mended(play):
    terminal = play(*FIGHT)
    terminal.type("rapple bo 14 vs 9\r")
    terminal.bar_shows("Press Up to mend it")
    assert "Did you mean grapple?" in terminal.text
    terminal.type(UP)
    terminal.reads(PROMPT + "rapple bo 14 vs 9")
    terminal.type(HOME + "g\r")
    terminal.shows("4. Ana grapples Bo")


def test_lines_may_be_pasted_or_typed_ahead_and_ctrl_c_clears_one(play, book):
    terminal = play(*FIGHT)
    terminal.type("\x1b[200~damage bo 1\r\ndamage ana 2\r\n\x1b[201~\r")
    terminal.bar_shows("Ana 22/24 | Bo 10/11")
    terminal.type(f"damage bo 9{CTRL_C}damage bo 2\r{CTRL_D}")
    assert terminal.status() == 0
    assert book.state()["creatures"]["Bo"]["hp"] == 8


def test_an_answered_line_survives_a_kill_and_is_remembered_in_the_next_run(play, book, tmp_path):
    state = {"XDG_STATE_HOME": str(tmp_path / "state")}
    terminal = play(*FIGHT, **state)
    terminal.type("damage bo 4\r")
    terminal.shows("Bo loses 4 HP")
    terminal.process.kill(9)
    assert book.state()["creatures"]["Bo"]["hp"] == 7
    terminal = play(**state)
    terminal.bar_shows("Bo 7/11")
    terminal.type(UP)
    terminal.reads(PROMPT + "damage bo 4")
    assert (tmp_path / "state" / "grapple-ledger" / "history").exists()


def test_the_bar_follows_another_process_and_keeps_the_line_and_the_encounter(play, book):
    terminal = play(*FIGHT)
    terminal.type("heal bo")
    terminal.reads(PROMPT + "heal bo")
    for line in ("damage bo 5", "next", "encounter Elsewhere rules=holds"):
        book.do(line)
    terminal.reads("Round 1, Bo> heal bo")
    terminal.bar_shows("Bo 6/11")


def test_a_name_is_never_read_as_markup_or_as_a_terminal_code(play):
    terminal = play("encounter X rules=holds", 'add "[red]A[/x]<b>\x1b]0;T\x07" hp=3', "add Bo", "order")
    terminal.type(f"can {TAB}")
    terminal.until(lambda: terminal.below.count("[red]A[/x]<b>") == 2)
    terminal.type(f"{TAB}{TAB}{TAB}\r")
    terminal.shows("Not now:")
    assert b"\x1b]" not in terminal.raw


def test_there_is_no_colour_if_no_color_is_set(play):
    terminal = play(*FIGHT, NO_COLOR="1")
    terminal.type(f"grapple bo 1 vs 20\r{TAB}")
    terminal.bar_shows("houserule")
    assert not COLOUR.search(terminal.raw)


def test_a_terminal_that_is_not_utf_8_gets_a_plain_bar(play):
    terminal = play(*FIGHT, "add 鬼", PYTHONIOENCODING="ascii")
    terminal.bar_shows("Ana 24/24")
    assert terminal.raw.isascii()


def test_a_dumb_terminal_gets_the_prompt_and_the_bar_with_no_codes(play):
    terminal = play(*FIGHT, TERM="dumb")
    terminal.type("damage bo 2\r")
    terminal.shows("[Ana 24/24 | Bo 9/11]")
    terminal.type("exit\r")
    assert terminal.status() == 0
    assert b"\x1b" not in terminal.raw
