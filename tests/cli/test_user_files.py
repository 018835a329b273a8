"""Every file that a user saves gives the same result as a clean one."""

import json
import os
import re
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest

from tests.bestiary.samples import FILES, SAVED_AS, only, reading
from tests.scale import some

SCRIPT = """# The café
encounter "Café brawl" rules=holds seed=7
add Zoé str=16 hp=24
add "K'thar the Red" str=-1 hp=11

order zoé k'thar
zoé grapple k'thar 14 vs 9 bonus=-1
damage k'thar 1d4-1 rolled=3
"""
HOUSE_RULES = """name = "Zoé"
base = "holds"

[options]
escape_tie = "escaper"
choke_damage = "1d6-1"
"""
SHEET = "Name,Size,AC,HP,Str,Athletics\nZoé the Red,Small,14,24,8,-1\nBo,Large,11,9,18,6\n"


def curly(text):
    return re.sub(r'"([^"\n]*)"', r"“\1”", text).replace("k'", "k’")


FORMS = {
    **SAVED_AS,
    "curly quotes": lambda text: curly(text).encode(),
    "Unicode minus signs": lambda text: re.sub(r"-(?=\d)", "−", text).encode(),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text).encode(),
    "capitals": lambda text: text.upper().encode(),
    "empty lines": lambda text: f"\n \n{text}\n\n".encode(),
    "all that Word does": lambda text: curly(text).replace("\n", "\r\n").replace("−", "–").encode("cp1252"),
}
SHEET_FORMS = {
    "semicolons": SHEET.replace(",", ";"),
    "tabs": SHEET.replace(",", "\t"),
    "a title": "Our party,,,\nlevel 3\n\n" + SHEET,
    "empty rows and columns": re.sub(r"(?m)^(.+)$", r",\1,,\n,,,,", SHEET),
}
each_form = pytest.mark.parametrize("form", FORMS)


@each_form
@pytest.mark.parametrize("command", [("run", "fight.enc"), ("play",)], ids=" ".join)
def test_a_script_plays_the_same_however_it_was_saved(run, form, command):
    Path("fight.enc").write_bytes(data := FORMS[form](SCRIPT))
    result = run(*command, input=data)
    assert (result.exit_code, result.stderr) == (0, "")
    state = json.loads(run("show", "--json").stdout.lower().replace("\\u00c9", "\\u00e9"))
    assert state["encounter"] == "café brawl"
    assert state["grips"] == [{"by": "zoé", "on": "k'thar the red", "level": 1, "holds": []}]
    assert (state["creatures"]["k'thar the red"]["hp"], state["creatures"]["k'thar the red"]["str"]) == (9, 8)


@each_form
def test_house_rules_are_the_same_however_they_were_saved(run, form):
    Path("house.toml").write_bytes(FORMS[form](HOUSE_RULES))
    told = run("do", "encounter X rules=house.toml").stdout.lower()
    assert told == "encounter 1: x, under zoé (holds).\n   options: escape_tie=escaper choke_damage=1d6-1\n"


@each_form
@pytest.mark.parametrize("kind", some(["database", "foundry", "sheet", "text-2024"], 2, "saved"))
def test_a_stat_block_is_the_same_however_it_was_saved(form, kind):
    text = FILES[kind].replace("Bog Wrestler", "Bog Wrestlé")
    assert repr(only(FORMS[form](text)).sheet).lower() == repr(only(text).sheet).lower()


@pytest.mark.parametrize("form", SHEET_FORMS)
def test_a_sheet_is_the_same_however_it_is_laid_out(form):
    assert reading(SHEET_FORMS[form]).entries == reading(SHEET).entries != []


@pytest.mark.parametrize("command", [("run",), ("rules",), ("bestiary", "load")], ids=" ".join)
def test_a_file_that_is_not_text_is_refused_by_name(run, command):
    Path("file.x").write_bytes(bytes(range(256)))
    result = run(*command, "file.x")
    assert result.exit_code == 1
    assert "file.x is a binary file" in result.stderr


def test_output_works_on_a_pipe_that_is_not_utf_8(tmp_path):
    encoding = "ascii"

    def ledger(*arguments, input):
        environment = os.environ | {"PYTHONIOENCODING": encoding, "GRAPPLE_LEDGER": "campaign.db"}
        command = [sys.executable, "-m", "ledger", *arguments]
        done = subprocess.run(command, input=input.encode(), capture_output=True, cwd=tmp_path, env=environment)
        return done.returncode, done.stdout.decode(encoding), done.stderr.decode(encoding)

    status, told, errors = ledger("bestiary", "load", "-", input=SHEET.replace("Bo,", "鬼,"))
    assert (status, errors) == (0, "")
    assert "the Red and \\u9b3c" in told
    status, told, errors = ledger("play", input="encounter X rules=holds\nadd 鬼 from=鬼\n鬼 grapple 龍\n")
    assert status == 3
    assert "1. \\u9b3c joins." in told
    assert errors.startswith("standard input:3: Nobody here is called \\u9f8d.")
