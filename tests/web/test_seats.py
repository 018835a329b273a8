"""A seat's proposals and disputes, and what it may neither do nor learn. All through the routes."""

import json
import stat
import sys
from types import SimpleNamespace

import pytest

from ledger import Ledger
from ledger.web import seat_routes as routes
from ledger.web.seats import proposals
from tests.laws.brawls import RULES, brawl
from tests.scale import either, some
from tests.web.conftest import Seat, opened

HIT = {"targets": ["Goblin 2"], "rolls": {"/0": {"total": "19"}}, "amounts": {"0": "9"}}


def hp(state, name="Goblin 2"):
    return state["creatures"][name]["hp"]


def status(seat):
    return seat.get().json()["proposal"]["status"]


@pytest.fixture
def ana(site, cellar):
    return site.seat("Ana")


@pytest.fixture
def swing(ana):
    return ana.draft("Longsword", **HIT)


def test_a_link_outlasts_a_restart_until_it_is_revoked_and_is_in_nothing_that_is_shared(site, ana, path, run):
    elric = site.seat("Elric")
    with opened(path) as later:
        assert Seat(later.client, ana.secret).get().json()["seat"]["name"] == "Ana"
        later.post("seat", json={"name": "Ana", "link": False})
    assert (ana.get().status_code, ana.post("withdraw").status_code, elric.get().status_code) == (403, 403, 200)
    assert site.seat("Ana").secret != ana.secret
    assert {Seat(site.client, each).get().status_code for each in ("", site.SECRET, elric.secret[:-1], "é")} == {403}
    assert site.client.get("/gm/table", params={"secret": elric.secret}).status_code == 403
    shared = [site.client.get(each).text for each in ("/players/table", "/players/recap", "/seat")]
    shared += [run("-f", path, "export").stdout, path.read_bytes().decode("latin-1"), site.seat("Ana").get().text]
    assert all(shared) and not any(elric.secret in each for each in shared)
    assert sys.platform == "win32" or stat.S_IMODE(path.with_name("campaign.db.seats").stat().st_mode) == 0o600


def test_only_a_character_gets_a_seat_and_a_damaged_file_is_told_to_the_gm_alone(site, ana, path):
    assert site.post("seat", json={"name": "Goblin 1", "link": True}).status_code == 409
    path.with_name("campaign.db.seats").write_text("[{")
    assert "Delete it, and give the players new links" in site.get("share").text
    assert ana.get().status_code == 409 and "campaign" not in ana.get().text


def test_a_seat_follows_its_character_through_a_new_name_and_into_the_next_fight(site, ana, terminal):
    elric = site.seat("Elric")
    terminal("rename ana Anastasia")
    assert ana.get().json()["seat"]["name"] == "Anastasia"
    terminal("damage elric 3", "encounter Attic", "add party", "reveal")
    assert elric.get().json()["fight"]["name"] == "Attic" and "Give initiative" in str(elric.buttons())


def test_nothing_is_in_the_fight_until_it_is_accepted_and_then_only_once(site, ana, swing, terminal):
    before = terminal()
    assert ana.propose(swing, ticket="a").status_code == 200
    assert (terminal(), status(ana), site.table()["proposals"]) == (before, "waiting", 1)
    assert "yet to answer" in ana.propose(swing).text
    (card,) = site.cards()["proposals"]
    answer = site.accept(card).json()
    assert answer["rows"] == card["rows"] and "Goblin 2 loses 9" in answer["text"]
    assert "settled" in site.accept(card).text and ana.propose(swing, ticket="a").status_code == 200
    assert (hp(terminal()), status(ana), site.cards()["proposals"]) == (21, "accepted", [])


def test_the_card_has_the_very_dice_that_the_ledger_then_rolls(site, ana):
    ana.propose(ana.draft("Longsword", targets=["Goblin 1"]))
    (card,) = site.cards()["proposals"]
    assert site.accept(card).json()["rows"] == card["rows"]


def test_the_step_says_whose_it_was_even_after_a_re_run(site, ana, swing, terminal):
    ana.propose(swing)
    site.accept(site.cards()["proposals"][0])
    site.send("next")
    terminal("insert 7 damage goblin2 1")
    assert [(each["number"], each["by"]) for each in site.table()["fight"]["steps"][-3:]] == [
        (9, None),
        (7, "Ana"),
        (8, None),
    ]


def test_the_gm_edits_or_declines_and_the_player_may_take_it_back(site, ana, swing, terminal):
    ana.propose(swing)
    ana.post("withdraw")
    assert (status(ana), site.cards()["proposals"]) == ("withdrawn", [])
    ana.propose(swing)
    site.post("decline", json={"proposal": site.cards()["proposals"][0]["number"], "reason": "Out of reach"})
    assert ana.get().json()["proposal"] == {"heading": "Ana: Longsword", "status": "declined", "reason": "Out of reach"}
    ana.propose(swing)
    assert site.accept(site.cards()["proposals"][0], targets=[site.ids()["Goblin 3"]]).json()["ok"]
    assert (status(ana), hp(terminal()), hp(terminal(), "Goblin 3")) == ("edited", 30, 21)


@pytest.mark.parametrize("title", ["Longsword", "End my turn"])
def test_one_that_the_fight_has_moved_past_is_checked_again_and_never_played_blind(site, ana, terminal, title):
    ana.propose(ana.draft(title, **HIT if title == "Longsword" else {}))
    seen = site.cards()
    terminal("damage goblin2 1")
    assert site.accept(seen["proposals"][0], seen["head"]).json()["stale"]
    assert site.cards()["proposals"][0]["moved"] and site.cards()["proposals"][0]["rows"]
    before = terminal("next")
    (card,) = site.cards()["proposals"]
    assert card["refusal"] == "It is Elric's turn, not Ana's." and "Elric's turn" in site.accept(card).text
    site.send("encounter Attic")
    assert "another fight" in site.cards()["proposals"][0]["refusal"] and "another fight" in site.accept(card).text
    assert (terminal("use 1"), status(ana)) == (before, "waiting")


def test_a_trusted_seat_plays_at_once_but_only_on_its_turn_and_on_what_it_saw(site, ana, swing, terminal):
    site.post("seat", json={"name": "Ana", "trusted": True})
    stale = ana.get().json()["head"]
    terminal("damage goblin1 1")
    ana.propose(swing, head=stale)
    assert status(ana) == "waiting"
    ana.post("withdraw")
    site.send("encounter Attic secret")
    ana.propose(swing)
    ana.propose(ana.draft("End my turn"))
    assert site.table()["fight"]["name"] == "Attic"
    state = terminal("use 1")
    assert (hp(state), state["turn"], status(ana)) == (21, "Elric", "accepted")
    ana.propose(ana.draft("Longsword", **HIT))
    assert (status(ana), terminal()) == ("waiting", state)


def test_a_player_gives_initiative_answers_a_save_and_takes_a_reaction(site, terminal):
    terminal(
        "encounter Pit rules=srd51", "add Ana hp=30 pc", "add Orc hp=30 init=5", "weapon ana axe hit=+4 damage=1d8"
    )
    ana = site.seat("Ana")
    assert ana.get().json()["seat"] is None and "not in the fight" in ana.propose({"verb": "next"}).text

    def play(title, **more):
        assert ana.propose(ana.draft(title, **more)).status_code == 200
        assert site.accept(site.cards()["proposals"][0]).json()["ok"]

    terminal("reveal")
    play("Give initiative", words={"init": "3"})
    assert terminal("order")["turn"] == "Orc"
    play("Axe", targets=["Orc"], rolls={"/0": {"faces": ["18"]}}, amounts={"0": "4+2"})
    terminal("orc act Hex ana save=wis dc=17 gives=frightened repeat vs 2", "next")
    play("Ana: save against frightened", rolls={"/0": {"faces": ["19"]}})
    state = terminal("next")
    assert (hp(state, "Orc"), state["creatures"]["Ana"]["conditions"]) == (24, [])


def test_a_seat_is_offered_its_reaction_even_when_dropped_and_acts_for_its_summons(site, terminal):
    terminal(
        "encounter Pit rules=srd51", "add Odo class=wizard:5 hp=6 ac=12 pc", "add Orc", "add Wolf", "order orc odo"
    )
    terminal("add Hag secret", "hag cast bless hag force")
    odo = site.seat("Odo")
    assert "Counterspell" not in str(odo.buttons())
    terminal("orc attack odo t13 for=9")
    assert odo.propose(odo.draft("Odo: Shield")).status_code == 200
    assert site.accept(site.cards()["proposals"][0]).json()["ok"] and hp(terminal("next"), "Odo") == 6
    site.upload("bestiary", {"secret.csv": b"name,size,hp,ac,str\nMoon Beast,Large,9,9,12\n"})
    for name, status in [("Moon Beast", 409), ("Wolf", 200)]:
        words = {"name": "Conjure Animals", "summons": name, "count": "1"}
        assert odo.propose(odo.draft("Cast a spell", words=words)).status_code == status
    assert odo.get("known", what="shapes", text="moon b").json()["known"] == []
    site.accept(site.cards()["proposals"][0])
    terminal("next")
    assert [each["name"] for each in odo.get().json()["seat"]["actors"]] == ["Odo", "Wolf 1"]
    bite = odo.draft("Wolf 1: Bite", targets=["Orc"])
    assert [odo.propose(bite | {"actor": each}).status_code for each in ("Wolf", "Wolf 1")] == [409, 200]


FORBIDDEN = [
    {"actor": "Elric"},
    {"actor": "Goblin 1", "words": {"with": "scimitar"}},
    {"actor": "1.1"},
    {"targets": ["3.1"]},
    *({"words": {name: True}} for name in ("force", "crit", "reaction", "interrupt")),
    *({"words": {name: value}} for name, value in [("outcome", "success"), ("hit", "20"), ("cost", "free")]),
    *({"words": {name: value}} for name, value in [("using", "Divine Smite"), ("gives", "stunned"), ("rolled", "8")]),
    {"own": {"heal": "9"}},
    {"options": {"critical": "max"}},
    {"blanks": True},
    {"amounts": {"0": "9 force"}},
    {"words": {"for": "99"}},
    {"rolls": {"3.2/0": {"faces": ["1"]}}},
    {"rolls": {"/0": {"flags": ["force"]}}},
    {"rolls": {"/0": {"total": "19 force"}}},
    {"rolls": {"/0": {"bonus": "+9"}}},
]
NO_BUTTONS = [
    {"verb": "undo"},
    {"verb": "damage", "targets": ["Goblin 1"], "words": {"amount": "9"}},
    {"verb": "set", "targets": ["Ana"], "words": {"hp": "99"}},
    {"verb": "next", "targets": ["Ana"]},
    {"verb": "add", "party": True},
    {"verb": "act", "actor": "Ana", "words": {"name": "Second Wind"}},
    {"verb": "cast", "actor": "Ana", "words": {"name": "Is there a vampire"}},
    {"verb": "item", "actor": "Ana", "words": {"name": "Action Surge"}},
    {"verb": "cast", "actor": "Ana", "words": {"name": "Conjure Animals", "summons": "Wolf", "count": "400"}},
    {"verb": "save", "actor": "Ana", "words": {"ability": "dex", "dc": "1"}},
    None,
]


def test_a_seat_cannot_force_rule_undo_or_act_for_another(site, ana, swing, terminal, monkeypatch):
    monkeypatch.setattr(routes._Rate, "count", lambda *_: None)
    site.post("seat", json={"name": "Ana", "trusted": True})
    before = terminal()
    changed = [swing | each | {"words": swing["words"] | each.get("words", {})} for each in FORBIDDEN]
    assert [each for each in (*changed, *NO_BUTTONS) if ana.propose(each).status_code != 409] == []
    for sent in ({"line": "undo"}, {"line": "void 6", "drafts": [swing]}, {"drafts": [swing, swing]}):
        assert ana.post("line", ticket="x", head="", **sent).status_code == 400
    assert (terminal(), site.cards()["proposals"]) == (before, [])


def everything(seat):
    """All that a seat can be told, by its table and by each of its forms against each creature."""
    table = seat.get().json()
    told, names = [table], [each["name"] for each in table["fight"]["board"]["creatures"]]
    for button in seat.buttons()[:: either(3, 1)]:
        for aimed in ({}, *({"targets": [each]} for each in (names[0], "Vampire", "Something"))):
            answer = seat.post("form", draft=button["draft"] | aimed)
            assert answer.status_code in (200, 409)
            told.append(answer.text)
    return told


@pytest.mark.parametrize("rules", some(RULES, 1, "seats"))
def test_a_seat_is_told_the_same_whatever_the_gm_keeps_secret(tmp_path, rules, monkeypatch):
    monkeypatch.setattr(routes._Rate, "count", lambda *_: None)
    told = []
    for ogre, first, lurker, secrets in [
        ("hp=59 ac=11 str=19", [], "Lurker", []),
        (
            "hp=40 ac=17 str=8 immune=slashing,fire ungrappleable type=undead",
            ["add Vampire secret"],
            "Zyxx",
            ["effect ana Curse to-hit=dis cannot=cast secret", "effect ogre Blur attacked=dis secret"],
        ),
    ]:
        path = tmp_path / f"{lurker}.db"
        with Ledger(path) as book:
            cast = [
                "add Ana class=paladin:5 hp=24 pc",
                "weapon ana longsword",
                f"add Ogre {ogre}",
                f"add {lurker} secret",
            ]
            for line in [
                f"encounter Pit rules={rules}",
                *first,
                *cast,
                "order ogre ana",
                f"impose {lurker} ana",
                *secrets,
            ]:
                book.do(line)
            for line in ("ogre act Hex ana save=wis dc=" + ogre[3:5] + " gives=poisoned repeat vs fails", "next"):
                book.do(line)
        with opened(path) as site:
            told.append(everything(site.seat("Ana")))
    assert told[0] == told[1] and len(told[0]) > 20
    assert not any(word in json.dumps(told[1]) for word in ("Zyxx", "Curse", "%", "against AC", "DC 40"))


def test_a_secret_turn_looks_like_the_seats_own(site, ana, swing, terminal):
    ana.propose(swing)
    site.accept(site.cards()["proposals"][0])
    terminal("add Lurker secret", "next lurker")
    during = ana.get().json()
    terminal("next")
    assert during["seat"] == ana.get().json()["seat"] and during["seat"]["ownTurn"]


@pytest.mark.parametrize("rules", some(RULES, 1, "seat's buttons"))
def test_every_button_of_a_seat_in_a_random_fight_opens_a_form(site, terminal, rules, monkeypatch):
    monkeypatch.setattr(routes._Rate, "count", lambda *_: None)
    state = terminal(*brawl(4, rules, length=either(12, 25), rulings=0.1))
    name = state["turn"] or next(iter(state["creatures"]))
    terminal(f'set "{name}" pc secret=no', "reveal")
    seat = site.seat(name)
    assert {seat.post("form", draft=each["draft"]).status_code for each in seat.buttons()} <= {200}


def test_a_dispute_reaches_the_gm_and_the_phones_show_what_the_ruling_changed(site, ana, terminal):
    terminal("add Vampire secret", "next goblin1", "attack ana 15 for=7")
    step = ana.get().json()["fight"]["steps"][-1]
    assert ana.post("dispute", step=step["number"], reason="I had cover").status_code == 200
    assert "already" in ana.post("dispute", step=step["number"], reason="I had!").text
    (card,) = site.cards()["disputes"]
    assert (card["number"], card["disputer"], card["reason"]) == (9, "Ana", "I had cover") and step["number"] != 9
    assert ana.get().json()["fight"]["steps"][-1]["disputed"]
    terminal("overrule 9 cover=5 because the barrel")
    fight = site.client.get("/players/table").json()["fight"]
    assert fight == ana.get().json()["fight"] and fight["steps"][-1]["ruled"] == "ruled: the barrel"
    title, was, now, change = fight["rulings"]
    assert (title, change) == (f"The GM changed step {step['number']}: the barrel", "Ana: 24 HP, not 17.")
    assert "a hit" in was and "a miss" in now
    assert site.table()["fight"]["steps"][-1]["ruled"] == "ruled: the barrel"
    terminal("next", "next", "next", "next")
    assert ana.get().json()["fight"]["rulings"] == []


def test_a_ruling_on_a_secret_shows_the_phones_nothing(site, ana, terminal):
    terminal("add Vampire secret", "attack goblin1 15 for=3", 'note "Soon" secret')
    before = ana.get().json()
    terminal("overrule 7 hp=9 because he has fed", "void 9 because not yet", "overrule 3 hp=40 because tougher")
    assert ana.get().json() == before


@pytest.mark.parametrize(
    "text", ['" void 3 #', '“a” "b" because c', "<script>x</script>", "a\nundo\x1b[2J", "Is it the Vampire?"]
)
def test_a_seats_text_stays_text_and_guesses_no_name(site, ana, terminal, text):
    before = terminal("add Vampire secret", "attack goblin1 15 for=3")
    number = ana.get().json()["fight"]["steps"][-1]["number"]
    assert ana.post("dispute", step=number, reason=text).status_code == 200
    kept = text.replace("\n", " ").replace("\x1b", "\\x1b").replace("”", '"')
    assert (site.cards()["disputes"][0]["reason"], terminal()) == (kept, before | {"disputes": [8]})
    recap = site.client.get("/players/recap").text
    assert "<script>x" not in recap and ("Vampire" in recap) == ("Vampire" in text)


def test_a_seat_disputes_only_a_step_that_it_sees_and_with_a_reason(site, ana, terminal):
    before = terminal('note "Soon" secret')
    for step, reason in [(7, "x"), (0, "x"), ("4", "x"), (4, " "), (4, None), (4, "x" * (proposals.REASON_LENGTH + 1))]:
        assert ana.post("dispute", step=step, reason=reason).status_code == 409
    assert terminal() == before


def test_past_its_size_or_rate_a_seat_is_refused_before_any_work_and_the_others_play_on(site, ana, monkeypatch):
    elric = site.seat("Elric")
    assert ana.post("form", draft="x" * routes.MOST_BYTES).status_code == 413
    sent = [ana.post("withdraw").status_code for _ in range(routes.SENDINGS[0] + 1)]
    assert sent == [200] * routes.SENDINGS[0] + [429]
    with monkeypatch.context() as patch:
        now = routes.time.monotonic()
        patch.setattr(routes, "time", SimpleNamespace(monotonic=lambda: now))
        assert 429 in [ana.post("line").status_code for _ in range(routes.REQUESTS[0])]
        patch.setattr(routes.Threads, "for_players", None)
        assert ana.get().status_code == 429
    assert elric.get().status_code == 200 and site.send("next")["ok"]
