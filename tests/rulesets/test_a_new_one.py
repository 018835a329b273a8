"""The test of the design: the one-file ruleset in the docs shows up everywhere, with no other file touched."""

import json
import re
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from starlette.testclient import TestClient

from ledger import rulesets
from ledger.model.vocabulary import Option
from ledger.session import rulebooks
from ledger.session.session import Session
from ledger.web.app import application
from ledger.web.guards import Access
from tests.docs.pages import ROOT, examples


@pytest.fixture
def sumo(run, tmp_path, monkeypatch):
    list(examples((ROOT / "docs/development/adding-a-ruleset.md").read_text("utf-8"), run))
    monkeypatch.setattr(rulesets, "__path__", [*rulesets.__path__, str(tmp_path / "ledger/rulesets")])
    rulesets.names.cache_clear()
    assert run("run", "replays/sumo/first-bout.enc").exit_code == 0
    yield lambda *arguments: " ".join(run(*arguments).output.split())
    rulesets.names.cache_clear()
    del sys.modules["ledger.rulesets.sumo"]


def test_its_condition_is_shown(sumo):
    assert "dangling, grappled" in sumo("show")
    assert "Bo is held aloft by Ana." in sumo("show")
    assert json.loads(sumo("show", "--json"))["creatures"]["Bo"]["conditions"] == ["dangling", "grappled"]


def test_why_gives_its_modifier_and_its_rule(sumo):
    assert "-2 dangling [sumo.hoist]" in sumo("why", "last")
    assert "A held opponent is lifted" in sumo("why", "4")


def test_can_lists_its_maneuver_with_the_odds(sumo):
    assert "hoist Bo 60%" in sumo("do", "can ana")


def test_the_recap_tells_it_in_its_own_words(sumo):
    assert "Ana hoisted Bo off the clay" in sumo("recap", "--format", "text")


def test_the_gms_page_has_its_button_and_its_condition(sumo):
    with Session("campaign.db") as session, ThreadPoolExecutor(1) as worker:
        app = application(session, worker, Access("secret"))
        with TestClient(app, base_url="http://127.0.0.1:8420") as client:
            fight = client.get("/gm/table", params={"secret": "secret"}).json()["fight"]
    assert "dangling" in json.dumps(fight["board"])
    assert '"Hoist"' in json.dumps({key: each for key, each in fight.items() if key not in ("board", "steps")})


def test_a_rule_that_it_cites_and_does_not_declare_stops_it_loading(sumo):
    class Careless(type(rulesets.get("sumo"))):
        options = (Option("stance", 10, "sumo.stanse", ""),)

    with pytest.raises(ValueError, match=r"sumo\.stanse"):
        Careless()


def source_files():
    return [each for each in (ROOT / "ledger").rglob("*") if each.suffix in (".py", ".js", ".css", ".html", ".enc")]


def test_every_rule_id_in_the_source_is_declared():
    known = {rule for each in rulebooks.vocabularies() for rule in each.rules}
    pattern = re.compile(rf'"((?:core|{"|".join(rulesets.names())})\.[a-z-]+)"')
    cited = {
        rule
        for each in source_files()
        if each.name != "formats.py"
        for rule in pattern.findall(each.read_text("utf-8"))
    }
    assert len(cited) > 50 and cited - known == set()


def test_nothing_outside_a_ruleset_names_its_conditions_holds_or_stakes():
    own = re.compile(r"\b(chok(e[ds]?|ing)|pin(ned)?|dominat\w+|helpless|catastroph\w+)\b", re.IGNORECASE)
    outside = [each for each in source_files() if not {"rulesets", "vendor"} & set(each.relative_to(ROOT).parts)]
    assert [str(each.relative_to(ROOT)) for each in outside if own.search(each.read_text("utf-8"))] == []
