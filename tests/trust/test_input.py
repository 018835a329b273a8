"""Input past a stated limit is refused quickly, and nobody's text can drive the terminal."""

import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from ledger.base import limits
from ledger.cli import cli
from tests.trust.ledgers import events_in, forged, play
from tests.trust.processes import a_second_and_little_memory, run_limited

DEEP = 200_000


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """Each command has run once, so that the limited process does not spend its second on imports."""
    path = tmp_path_factory.mktemp("limits") / "campaign.db"
    play(path, "encounter Limits rules=holds seed=1", "add Ana hp=9", "add Bo hp=9")
    for command in (["run", "-"], ["import", "-"], ["bestiary", "load", "-"], ["do", "odds ana grapple bo"]):
        CliRunner().invoke(cli, ["-f", str(path), *command], "")
    return path.read_bytes()


@pytest.fixture
def table(run, played):
    Path("campaign.db").write_bytes(played)
    return played


def assert_refused_quickly(table, *command, saying, input=None):
    result = run_limited(a_second_and_little_memory, *command, input=input)
    assert result.exit_code == 1 and saying in result.stderr and len(result.stderr) < 500
    assert Path("campaign.db").read_bytes() == table


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("note " + "x" * 9_996, "10,000"),
        ("note " + "x " * 2_000_000, "10,000"),
        ("roll 1001d6", "1,000"),
        ("roll 999999999999d6", "1,000"),
        ("roll " + "+".join(["d6"] * 1001), "1,000"),
        ("roll 1d1001", "1,000"),
        ("odds ana grapple bo bonus=+1001d1000", "1,000"),
        ("houserule choke_damage=1001d4", "1,000"),
        ("add Rat count=499", "500"),
        ("add Rat count=1000000", "500"),
        ("damage bo 1000001", "1,000,000"),
        ("set bo athletics=-1000001", "1,000,000"),
        ("add Ox hp=" + "9" * 9_000, "1,000,000"),
        ("ana grapple bo t1000001", "1,000,000"),
        (f"encounter Seed rules=holds seed={2**64}", "64 bits"),
    ],
    ids=lambda text: text[:30],
)
def test_a_line_past_a_limit_is_refused_within_a_second(table, line, saying):
    assert_refused_quickly(table, "do", line, saying=saying)


READERS = {
    "big.enc": ["run", "big.enc"],
    "big.jsonl": ["import", "big.jsonl"],
    "big.json": ["bestiary", "load", "big.json"],
    "big.toml": ["do", "encounter House rules=big.toml"],
}


@pytest.mark.parametrize("name", READERS)
def test_a_file_past_the_limit_is_refused_within_a_second(table, name):
    with open(name, "wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    assert_refused_quickly(table, *READERS[name], saying="100 MB")


def test_an_endless_stream_is_refused_within_a_second(table):
    assert_refused_quickly(table, "import", "/dev/zero", saying="100 MB")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("big.jsonl", '{"a":' * DEEP + "1" + "}" * DEEP),
        ("big.json", "[" * DEEP + "]" * DEEP),
        ("big.toml", 'base = "holds"\nname = ' + "[" * DEEP + "]" * DEEP),
        ("big.toml", 'base = "holds"\n' + "a." * DEEP + "a = 1"),
    ],
    ids=lambda text: text[:20],
)
def test_a_file_nested_past_the_limit_is_refused_within_a_second(table, name, text):
    Path(name).write_text(text)
    assert_refused_quickly(table, *READERS[name], saying="100 levels")


@pytest.mark.parametrize(("name", "saying"), [("big.enc", "10,000"), ("big.jsonl", "too long")])
def test_a_file_of_one_huge_line_is_refused_within_a_second(table, name, saying):
    Path(name).write_text("{" + "[]," * 3_000_000)
    assert_refused_quickly(table, *READERS[name], saying=saying)


@pytest.mark.parametrize(
    ("kind", "old", "new", "saying"),
    [
        ("declared", '"1d6"', '"1001d6"', "1,000"),
        ("die", '"sides": 6', '"sides": 1001', "d1001"),
        ("joined", '"hp": 9', '"hp": 1000001', "1,000,000"),
        ("contest", '"roll": {', '"roll": {"bonus_dice": "1001d1000", ', "1,000"),
        ("op.encounter", '"seed": 1', f'"seed": {2**64}', str(2**64)),
    ],
)
def test_a_forged_import_gets_nothing_past_a_limit(table, run, kind, old, new, saying):
    play("other.db", "encounter Other rules=holds seed=1", "add Ana hp=9", "add Bo", "roll 1d6", "ana grapple bo")
    events = events_in(run("-f", "other.db", "export", "--format", "jsonl").stdout)
    event = next(each for each in events if each["type"] == kind and old in json.dumps(each["data"]))
    event["data"] = json.loads(json.dumps(event["data"]).replace(old, new))
    assert_refused_quickly(table, "import", "-", input=forged(events), saying=saying)


# Set the title, clear the screen (twice: with ESC and with its one-byte form), rub out, ring, reverse the line.
NASTY = "\x1b]0;x\x07\x1b[2J\x9b2J\x08\x7f\u202e"
RAW = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]")
SCRIPT = f"""encounter "E{NASTY}" rules=holds seed=1
add "Ana{NASTY}" hp=9 pc
add Bo hp=9
order
weapon bo "W{NASTY}"
tag bo "T{NASTY}"
note "N{NASTY}"
roll 1d6 "L{NASTY}"
ana grapple bo 20 vs 1 force
ana choke bo 20 vs 1 force
dispute 8 because R{NASTY}
overrule 8 bonus=-30 because R{NASTY}
"""
RECAPS = [["recap", "--gm", "--format", form] for form in ("md", "html", "text", "json")] + [
    ["recap", "--format", "discord"]
]
COMMANDS = [
    *(["show"], ["show", "--json"], ["show", "--player"], ["log", "--all"], ["log", "--json"], ["log", "--player"]),
    *(["history"], ["encounters"], ["replay"], ["why", "8"], ["odds", "bo grapple ana force"], ["do", "can ana"]),
    *(["export"], ["export", "--format", "jsonl"], *RECAPS, ["regress", "--set", "tie=defender"], ["verify"]),
    *(["undo"], ["redo", "--json"], ["rewind", "3"], ["run", "nasty.enc"], ["run", "nasty.enc", "--json"]),
    *(["bestiary", "load", "nasty.json"], ["bestiary", "list"], ["bestiary", "list", "--json"]),
    *(["backup", f"b{NASTY}.db"], ["-f", "new.db", "import", "nasty.jsonl"], ["play"]),
]
MISTAKES = [
    ["do", NASTY],
    ["do", "help", NASTY],
    ["-e", NASTY, "show"],
    ["import", NASTY],
    ["rules", NASTY],
    [NASTY],
]


def test_control_characters_never_come_out_of_a_command_raw(run):
    Path("nasty.enc").write_text(SCRIPT, encoding="utf-8")
    scores = dict.fromkeys(("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"), 10)
    Path("nasty.json").write_text(json.dumps([{"name": f"Orc{NASTY}", "size": "Medium", "hit_points": 9, **scores}]))
    assert run("run", "nasty.enc").exit_code == run("export", "-o", "nasty.jsonl").exit_code == 0
    for command in (*COMMANDS, *MISTAKES):
        result = run(*command, input="show\nlog\n")
        assert (result.exit_code == 0) == (command in COMMANDS), (command, result.stderr)
        assert not RAW.search((result.stdout_bytes + result.stderr_bytes).decode()), command


def test_an_export_keeps_such_a_name_exactly_or_in_a_pipe_plays_the_same_with_it_spelled_out(run):
    run("run", "-", input=SCRIPT)
    run("export", "-o", "exact.enc")
    run("-f", "script.db", "run", "exact.enc")
    run("-f", "history.db", "import", "-", input=run("export", "--format", "jsonl").stdout)
    run("-f", "piped.db", "run", "-", input=run("export").stdout)
    for name in ("script.db", "history.db"):
        assert f"Ana{NASTY}" in json.loads(run("-f", name, "show", "--json").stdout)["creatures"]
    assert run("-f", "piped.db", "log").stdout == run("-f", "script.db", "log").stdout != ""
