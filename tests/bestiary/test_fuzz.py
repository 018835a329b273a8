"""No text makes a reader hang or crash."""

import json
import random
import re
import time

import pytest

from ledger.base.refusal import Refusal
from tests.bestiary.samples import BEYOND, BLOCK, FILES, FOUNDRY_YAML, TEXT_2014, only, reading
from tests.scale import seeds

SUBJECTS = [*FILES.values(), BLOCK, FOUNDRY_YAML, json.dumps(BEYOND)]
PIECES = [
    *"a A 1 l d ( ) [ ] { } < > & * _ - + , ; : . ' | # ` @ \\ / ? — â".split(),  # noqa: SIM905
    *(
        " ",
        "\n",
        "\t",
        '"',
        "a ",
        "A ",
        "1 ",
        "Aa. ",
        "a, ",
        "1d",
        "1d6+",
        "(1",
        "[[",
        "{@",
        "{@b ",
        "<p>",
        "<a ",
        "/*",
    ),
    *("the ", "and ", "or ", "if ", "one ", "ft. ", "str ", "AC 1 ", "Hit: ", "+1 to hit ", "damage ", "two attacks "),
    *("is prone, ", "If the target is ", "Failure: ", "saving throw ", "---\n", "```statblock\n", "- ", "a:\n ", "&a;"),
    *("`dice:1d6", "dice: d20+1 (", "|avg", "![[a.png", "unless it makes "),
]
LONG = 20_000
# The slowest honest input of this length takes a tenth of this, and one that backtracks takes many times more.
CAP = 2.0


def mangled(chance):
    text = chance.choice(SUBJECTS)
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(text) + 1)
        start = chance.randrange(len(text) + 1)
        own = text[start : start + chance.randint(1, 40)]
        piece = chance.choice([own or "a", chance.choice(PIECES), "".join(chance.choices(PIECES, k=2))])
        times = chance.choice([1, 1, 3, 40, 2000 // len(piece), LONG // len(piece)])
        text = text[:at] + piece * times + text[at + chance.choice([0, 0, 1, 20]) :]
    return text


def seconds_to_read(text):
    started = time.process_time()
    try:
        result = reading(text)
        assert result.entries or result.problems
    except Refusal as refusal:
        assert refusal.message.startswith("file")
    return time.process_time() - started


def test_mangled_files_are_read_or_refused_within_the_cap():
    for seed in seeds(80, short=40):
        assert seconds_to_read(mangled(random.Random(seed))) < CAP, f"seed {seed}"


@pytest.mark.parametrize("run", ["a" * 5000, "ab " * 2000, "a," * 2000])
def test_a_long_run_of_letters_after_the_dice(run):
    entry = only(re.sub(r"(?<=\(1d4 \+ 1\) ).*", run, TEXT_2014))
    sling = entry.sheet.weapons[1]
    assert "Sling ends after 3,000 characters" in entry.assumed
    assert (sling.hit, sling.dice) == (4, "1d4+1")
