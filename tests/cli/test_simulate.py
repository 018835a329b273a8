import json
from html.parser import HTMLParser
from pathlib import Path

from tests.lab.fights import MELEE, text


def test_the_command_reads_the_ledger_or_a_script_and_writes_nothing(run):
    Path("pit.enc").write_text(text("add Nobody") + text(MELEE), "utf-8")
    from_script = run("simulate", "pit.enc", "--runs", 4, "--json").output
    assert not Path("campaign.db").exists()
    run("run", "pit.enc")
    before = Path("campaign.db").read_bytes()
    assert run("simulate", "--runs", 4, "--json").output == from_script
    assert Path("campaign.db").read_bytes() == before
    found = json.loads(from_script)
    assert list(found) == ["runs", "seed", "variants"]
    assert list(found["variants"][0]) == [
        "name",
        "draws",
        "rounds",
        "wins",
        "difference",
        "creatures",
        "verbs",
        "party",
        "moved",
    ]
    assert run("simulate", "--runs", 4, "--json", "--seed", 1).output != from_script
    assert run("simulate", "-o", "campaign.db").exit_code == 1
    assert Path("campaign.db").read_bytes() == before


def test_the_command_shows_a_run_that_run_plays(run):
    shown = run("simulate", "-", "--show-run", 7, input=text(MELEE))
    assert run("run", "-", input=shown.output).exit_code == 0
    assert "There is no run 0" in run("simulate", "--show-run", 0).output


def test_names_stay_text_in_the_report_and_the_terminal(run):
    name = "<script>alert(1)</script>{{7*7}}\x1b[2J"
    script = text(f'add "{name}" hp=3 side="<img src=x>"\nadd Bo hp=3').replace("The pit", "</title><b>")
    said = run("simulate", "-", "--runs", 5, "-o", "report.html", input=script).output
    tags, words = set(), []
    parser = HTMLParser()
    parser.handle_starttag, parser.handle_data = lambda tag, _: tags.add(tag), words.append
    parser.feed(Path("report.html").read_text("utf-8"))
    assert "svg" in tags
    assert not tags & {"script", "img", "b", "link"}
    assert name.replace("\x1b", "\\x1b") in words
    assert "\x1b" not in said
