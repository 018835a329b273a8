"""A history moves between ledgers unchanged, and a file that is anything else is refused whole."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger import Refusal
from ledger.base.files import read_text
from ledger.lab import scripts
from ledger.session.importing import imported
from ledger.session.session import Session
from ledger.store import formats, jsonl
from ledger.store.verify import verified
from tests.scale import either, scaled
from tests.trust.ledgers import BRAWL, events_in, forged, history, play, sql


@pytest.fixture(scope="module")
def brawl(tmp_path_factory):
    path = tmp_path_factory.mktemp("import") / "brawl.db"
    lines = ('weapon ana "Épée" damage=1d6', "houserule tie=defender", "set bo size=large", "redo", "restore 8")
    return history(play(path, "encounter Brawl rules=holds seed=7", *BRAWL, *lines[3:], *lines[:3]))


def bring(run, text, *place):
    Path("in.jsonl").write_bytes(text if isinstance(text, bytes) else text.encode())
    return run(*place, "import", "in.jsonl")


def line_refused(run, text):
    result = bring(run, text)
    assert result.exit_code == 1 and not Path("campaign.db").exists()
    return int(re.match(r"in\.jsonl, line (\d+)", result.stderr)[1])


def test_a_history_comes_back_row_for_row(run, brawl, melee):
    """It also shows that a forgery is refused for what was changed in it. `tests/laws` moves random fights."""
    for number, text in enumerate((brawl, melee), 1):
        assert bring(run, forged(events_in(text))).exit_code == 0 and history("campaign.db", str(number)) == text
    assert verified("campaign.db").sound


def test_an_imported_fight_can_be_undone_and_ruled_on_as_at_home(campaign, run):
    bring(run, history(campaign), "-f", "away.db")
    assert sql("away.db", "SELECT max(length) FROM checkpoints") == [(32,)]
    for line in ("undo", "redo", "next", "overrule grab dis"):
        assert run("-f", "away.db", "do", line).stdout == run("do", line).stdout


def test_the_same_history_or_an_earlier_part_of_it_changes_nothing(campaign, run):
    earlier = history(campaign)
    play(campaign, "next")
    before = campaign.read_bytes()
    for text in (earlier, history(campaign)):
        assert "Nothing to import" in bring(run, text).stdout
    assert campaign.read_bytes() == before


def test_a_longer_history_is_appended_and_the_current_encounter_stays(campaign, run):
    bring(run, history(campaign, "1"), "-f", "away.db")
    play("away.db", "damage bo 7", "undo")
    assert "Added 2 operations to encounter 1" in bring(run, history("away.db")).stdout
    assert history(campaign, "1") == history("away.db") and verified(str(campaign)).sound
    assert json.loads(run("show", "--json").stdout)["encounter"] == "Third"


def test_a_history_that_diverged_becomes_a_new_encounter_which_later_imports_extend(campaign, run):
    bring(run, history(campaign), "-f", "away.db")
    ours = history(play(campaign, "damage ana 1"))
    assert "Third 2 as encounter 4" in bring(run, history(play("away.db", "damage bo 7"))).stdout
    assert "to encounter 4, Third 2" in bring(run, history(play("away.db", "next"))).stdout
    assert history(campaign) == ours and events_in(history(campaign, "third 2")) == events_in(history("away.db"))


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", " \n\n").strip(),
        lambda text: "\n".join(json.dumps(json.loads(line), ensure_ascii=False) for line in text.splitlines()),
    ],
)
def test_an_export_that_passed_through_an_editor_or_powershell_still_imports(run, brawl, saved):
    assert bring(run, saved(brawl)).exit_code == 0
    assert history("campaign.db") == brawl


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"face":10', '"face":20'),
        ('"face":10', '"face":10.0'),
        ('"face":10', '"face":"10"'),
        ('"face":10', '"face":20,"face":10'),
        ('"face":10', '"face":1' + "0" * 5000),
        ('"face":10', '"face":' + "[" * 200 + "]" * 200),
        ('"face":10', '"face":"\\ud800"'),
        ('"op":5,', '"op":"5",'),
        ('"op":5,', '"op":5,"note":1,'),
        ('"step":4,', ""),
        ("greased", "oiled"),
        ('"type":"die"', '"type":"os.system"'),
        ('"type":"die"', "oops"),
        (f'"version":{formats.CURRENT}', '"version":99'),
        (f'"version":{formats.CURRENT}', '"version":true'),
        ('"hash":"', '"hash":"0'),
    ],
    ids=lambda text: text[:24],
)
def test_an_edit_is_refused_with_its_line(run, brawl, old, new):
    assert line_refused(run, brawl.replace(old, new, 1)) == brawl[: brawl.index(old)].count("\n") + 1


def test_a_line_that_is_removed_repeated_or_moved_is_refused_with_its_place(run, brawl):
    lines = brawl.splitlines(keepends=True)
    assert line_refused(run, "".join(lines[1:])) == 1
    assert line_refused(run, "".join(lines[:9] + lines[10:])) == 10
    assert line_refused(run, "".join(lines[:10] + lines[9:])) == 11
    assert line_refused(run, "".join([*lines[:9], lines[10], lines[9], *lines[11:]])) == 10
    assert line_refused(run, brawl * 2) == len(lines) + 1


def test_a_file_that_is_cut_short_anywhere_is_refused(run, brawl):
    lines = brawl.splitlines(keepends=True)
    for count in (0, 1, 2, 9, len(lines) - 1):
        assert line_refused(run, "".join(lines[:count])) == count + 1
    assert line_refused(run, brawl[:-20]) == len(lines)


def test_a_refused_import_leaves_an_existing_ledger_as_it_was(campaign, run, brawl):
    before = campaign.read_bytes()
    assert bring(run, brawl.replace("large", "huge")).exit_code == 1
    assert campaign.read_bytes() == before


def test_a_script_or_a_ledger_is_pointed_to_the_right_command(campaign, run):
    assert "ledger run" in bring(run, run("export").stdout).stderr
    assert "opened with -f" in run("import", campaign).stderr


@pytest.mark.parametrize(
    ("kind", "change"),
    [
        ("die", {"face": 3.9}),
        ("die", {"face": True}),
        ("die", {"used": "false"}),
        ("die", {"roller": None}),
        ("die", {"luck": 1}),
        ("outcome", {"rules": "abc"}),
        ("stats-set", {"stats": {"size": ["large"]}}),
        ("op.step", {"parent": 2}),
        ("op.step", {"keep": 1}),
        ("op.step", {"tail": []}),
        ("op.undo", {"head": 3}),
        ("op.redo", {"redo": 4}),
        ("op.dispute", {"disputes": [1]}),
        ("op.overrule", {"about": 5}),
        ("op.restore", {"about": 3}),
        ("op.encounter", {"setup": None}),
    ],
    ids=str,
)
def test_a_forged_event_of_the_wrong_type_or_out_of_its_history_is_refused_with_its_line(run, brawl, kind, change):
    events = events_in(brawl)
    place = next(place for place, each in enumerate(events) if each["type"] == kind)
    events[place]["data"] |= change
    assert line_refused(run, forged(events)) == place + 2


@pytest.mark.parametrize(
    ("kind", "change"),
    [
        ("die", {"face": 21}),
        ("die", {"roller": "9.9"}),
        ("turn-started", {"round": 10**7}),
        ("hurt", {"creature": "9.9"}),
        ("grip-set", {"grip": {"by": "1.1", "on": "9.9"}}),
        ("stats-set", {"stats": {"size": "vast"}}),
        ("stats-set", {"stats": {"speed": "fast"}}),
        ("options-set", {"options": {"tie": 3}}),
        ("contest", {"verdicts": []}),
        ("outcome", {"outcome": "triumph"}),
    ],
    ids=str,
)
def test_a_forged_step_that_makes_no_sense_is_refused_at_its_operation(run, brawl, kind, change):
    events = events_in(brawl)
    event = next(each for each in events if each["type"] == kind)
    event["data"] |= change
    assert events[line_refused(run, forged(events)) - 2]["op"] == event["op"]


def test_a_fight_under_rules_that_this_release_lacks_can_be_imported_and_read_but_not_played(run, brawl):
    events = events_in(brawl)
    events[0]["data"]["setup"]["rules"] = "sumo"
    assert bring(run, forged(events)).exit_code == run("log").exit_code == run("verify").exit_code == 0
    assert "upgrade" in run("do", "next").stderr


def _imports_or_refuses(folder, text):
    """Whatever gets in can be read, and played on from."""
    (path := folder / "fuzz.jsonl").write_bytes(text.encode(errors="surrogatepass"))
    with scripts.scratch() as session:
        try:
            imported(session, str(path))
        except Refusal as refusal:
            assert "fuzz.jsonl" in refusal.message and session.current() is None
            return False
        for line in ("show", "log --all", "history", "why 4", "can ana", "next ana", "bo escape force", "void 3"):
            answer = session.attempt(line)
            assert answer.tell() and answer.json()
        return True


def _places(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        yield from _places(inner) if isinstance(inner, dict | list) else ()


VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 21)
    | st.integers()
    | st.floats()
    | st.text(max_size=4)
    | st.sampled_from(["1.1", "2.1", "9.9", "add", "next", "undo", "grapple", "1d4", "prone", "conflict", "won"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["hp", "by", "v"]), inner, max_size=2),
    max_leaves=3,
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz")


@settings(max_examples=scaled(40))
@given(data=st.data())
def test_any_change_to_the_text_gives_the_same_history_or_a_refusal(folder, brawl, data):
    start = data.draw(st.integers(0, len(brawl)))
    inserted = data.draw(st.text(max_size=6) | st.text('{}[]",:\\\n0-e.', max_size=6))
    text = brawl[:start] + inserted + brawl[start + data.draw(st.integers(0, 3) | st.integers(0, 900)) :]
    if _imports_or_refuses(folder, text):
        rows = [row for _, row in jsonl.read(read_text(folder / "fuzz.jsonl"), "fuzz")]
        assert rows == [row for _, row in jsonl.read(brawl, "brawl")]


@settings(max_examples=scaled(40))
@given(data=st.data())
def test_any_forgery_with_right_hashes_gives_a_playable_fight_or_a_refusal(folder, brawl, data):
    events = events_in(brawl)
    holder, key = data.draw(st.randoms(use_true_random=False)).choice([*_places(events)])
    if holder is events:
        events.insert(data.draw(st.integers(0, len(events) - 1)), events.pop(key))
    elif "hash" not in holder and data.draw(st.integers(0, 4)) == 0:
        del holder[key]
    else:
        holder[key] = data.draw(VALUES)
    _imports_or_refuses(folder, forged(events))


MELEE = (
    "encounter Melee rules=srd51 seed=1",
    "add Ana pc hp=20 str=16",
    "add Odo pc hp=9 caster=wis",
    "add Croc hp=60",
    "weapon croc bite hit=+4 damage=1d4 grab=12",
    "power odo hex cast save=wis dc=19 gives=Hexed armor=-1 ongoing=1d4 repeat concentrate",
    "order odo croc ana",
    "odo hex croc vs 1",
    "next",
    "croc attack ana 19",
    "then damage odo 1",
    "odo cast shield",
)


@pytest.fixture(scope="module")
def melee(tmp_path_factory):
    return history(play(tmp_path_factory.mktemp("import") / "melee.db", *MELEE))


@pytest.mark.parametrize(
    ("kind", "part", "change"),
    [
        ("effect-given", "effect", {"changes": {"armor": "thick"}}),
        ("effect-given", "effect", {"changes": {"luck": "+1"}}),
        ("effect-given", "effect", {"changes": {"ongoing": "1001d6"}}),
        ("effect-given", "effect", {"conditions": ["smitten"]}),
        ("effect-given", "effect", {"name": ""}),
        ("due-opened", "due", {"to": "9.9"}),
        ("due-opened", "due", {"about": "Nothing"}),
        ("due-opened", "due", {"ability": None}),
        ("empowered", "power", {"verb": "grapple"}),
        ("empowered", "power", {"words": {"save": "luck"}}),
        ("empowered", "power", {"words": {"rounds": "many"}}),
        ("empowered", "power", {"words": {"self heal": "1d1001"}}),
        ("armed", "weapon", {"words": {"grab": 10**7}}),
        ("joined", "creature", {"caster": "luck"}),
        ("joined", "creature", {"temp": -1}),
        ("joined", "creature", {"effects": [{"name": f"Hex {n}", "by": "1.1"} for n in range(51)]}),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_forged_effect_due_or_power_is_refused_at_its_operation(run, melee, kind, part, change):
    events = events_in(melee)
    event = next(each for each in events if each["type"] == kind)
    event["data"][part] |= change
    assert events[line_refused(run, forged(events)) - 2]["op"] == event["op"]


# `tests/laws/test_limits.py` imports fights like these.
AS_IN_THE_LAWS = [
    ["ana attack croc 20 damage=1000d6 force"],
    ["add Rat count=490 hp=3", "damage rat* 2", "order"],
    [f"effect ana Hex{number} armor=+1000000" for number in range(50)],
]


@pytest.mark.parametrize(
    "lines",
    [
        ["ana grapple odo bonus=+10d100 force"],
        ["ana grapple odo bonus=+3d100kh2 vs bonus=+700d2kh699 force"],
        ["effect ana Lucky to-hit=+1000d1000 checks=-40d100kl20", "ana attack odo force", "ana check str dc=5 force"],
        ["effect ana Vast deals=999997+str to-hit=+1000000 ongoing=1000d1000+pb", "next ana"],
        *either([], AS_IN_THE_LAWS),
        ["set odo hp=1000000 temp=1000000 str=1000000", "damage odo 1000000 fire", "heal odo 1000d1000"],
        ["damage ana 20", "damage ana 1", "ana attack ana damage=1 crit outcome=success force", "damage ana 1"],
    ],
    ids=lambda lines: lines[0][:40],
)
def test_whatever_was_accepted_at_a_limit_or_has_no_exact_odds_is_imported(run, lines):
    with Session(play("source.db", *MELEE)) as session:
        accepted = [line for line in lines if not session.attempt(line).refusal]
    assert lines[0] in accepted
    result = bring(run, history("source.db"))
    assert (result.exit_code, result.stderr) == (0, "")
    assert run("show", "--json").stdout == run("-f", "source.db", "show", "--json").stdout


def bookmarks(path):
    return json.loads(history(path).partition("\n")[0]).get("bookmarks")


def test_bookmarks_travel_with_the_history(run):
    play("home.db", *MELEE[:7], 'bookmark "Café"', *MELEE[7:], "bookmark late")
    assert "Bookmarks taken: Café and late." in bring(run, history("home.db")).stdout
    assert history("campaign.db") == history("home.db") and verified("campaign.db").sound
    for line in ("compare café late", "restore café"):
        assert run("do", line).stdout == run("-f", "home.db", "do", line).stdout != ""


def test_a_later_import_adds_bookmarks_and_moves_one_only_into_what_it_brought(run):
    bring(run, history(play("home.db", *MELEE[:7], "bookmark ours", "bookmark moving", "next")))
    play("campaign.db", "bookmark ours")
    said = bring(run, history(play("home.db", "bookmark new"))).stdout
    assert "taken: new." in said and "left as they are here: ours (there, operation 7)" in said
    bring(run, history(play("home.db", "next", "bookmark moving")))
    assert bookmarks("campaign.db") == {"ours": 8, "moving": 9, "new": 8}
    before = Path("campaign.db").read_bytes()
    assert "Nothing to import" in bring(run, history("home.db")).stdout
    assert Path("campaign.db").read_bytes() == before


def test_a_bookmark_that_was_edited_or_marks_nothing_is_refused(run, melee):
    events = events_in(melee)
    assert line_refused(run, forged(events, {"here": 3}).replace('"here":3', '"here":4')) == 1
    for senseless in ({"here": 99}, {"here": 0}, {"here": "3"}, {"7": 3}, {" ": 3}, {"\ud800": 3}):
        assert line_refused(run, forged(events, senseless)) == 1
