"""Nothing secret is anywhere in what the players get."""

import json
import re
from random import Random

import pytest

from ledger import players, recap
from ledger.lab import scripts
from ledger.model import events
from ledger.players.view import PlayerView
from tests.laws.brawls import RULES, brawl
from tests.players.outputs import everything
from tests.scale import seeds

HIDDEN_NAMES = ["Xqvorn", "Zyzzyx", "Qophar"]
# Words and numbers that no honest sentence has. HP may fall by thousands, and still be found.
SECRETS = re.compile(
    "|".join([*HIDDEN_NAMES, "hushhush", "90210909", r"(?<![\d./])73\d,?\d{3}\b", r"\b8,?642\b"]), re.I
)
MEDDLING = (
    'effect "{}" Hushhush saves=-1d4 to-hit=-1 ongoing=1 save=wis dc=8642 repeat concentrate secret',
    'tag "{}" "hushhush mark" secret',
    'roll 1d6 "hushhush" secret',
)
NUMBERS = (
    'set "{}" hp=739000 maxhp=739000 ac=8642 temp=8642 spell-dc=8642 limb-hp=8642 limb-ac=8642 side=hushhush',
    'power "{}" Hushhush save=con dc=8642 damage=1',
)
# These hold nothing but dice, costs and the GM's own business. A new kind of event must be listed, here or there.
NEVER_SEEN = {
    "die", "called-total", "called-damage", "spare-faces", "remark", "spent", "options-set", "conflict", "lapsed",
    "effect-changed", "due-closed", "concealed", "lent", "triggered", "ended", "party-came", "reacted",
    "due-deferred",
}  # fmt: skip
SEEN = {
    "declared", "outcome", "contest", "dice-total", "joined", "left", "stats-set", "armed", "empowered", "named",
    "tagged", "hurt", "limb-hurt", "healed", "fated", "effect-given", "effect-ended", "due-opened", "grip-set",
    "grip-ended", "moved", "fell", "offer-opened", "offer-closed", "marked", "order-set", "turn-started",
    "pool-changed", "shifted", "recharged",
}  # fmt: skip


def play_with_secrets(session, rules, seed):
    """A random fight in which up to three creatures are secret throughout, and the others bear secrets."""
    random, names = Random(seed), {}
    opening, *lines = brawl(seed, rules, length=40, rulings=0.15)
    session.do(re.sub(r"seed=\d+", "seed=90210909", opening))
    for line in lines:
        added = re.match(r"add ([A-Z][a-z]+)\b", line)
        if added and added[1] not in names and len(names) < 3 and random.random() < 0.4:
            names[added[1]] = HIDDEN_NAMES[len(names)]
        line = re.sub(r"\badd (\w+)", lambda found: found[0] + " secret" * (found[1] in names), line)
        if not re.search(r"\b(reveal|rename|secret=no)\b", line):
            session.attempt(re.sub(r"\b[A-Z][a-z]+\b", lambda found: names.get(found[0], found[0]), line))
        cast = list(session.standing().state.creatures.values())
        if cast and random.random() < 0.2:
            whom = random.choice(cast)
            session.attempt(random.choice(MEDDLING if whom.has("pc") else MEDDLING + NUMBERS).format(whom.name))
    typed = " ".join(logged.operation.line for logged in session.fight().operations)
    for name in (each for each in names.values() if f"add {each}" in typed):  # An add may have been refused.
        session.do(f'note "They have not seen the {name.lower()} yet."')
    hidden = {each.id for each in session.standing().state.creatures.values() if each.name in HIDDEN_NAMES}
    theirs = [step.number for step in session.fight().timeline.steps() if step.declaration.actor in hidden]
    for number, ruling in zip(theirs, ["", "uphold {}", "overrule {} bonus=+9", "void {}"], strict=False):
        session.do(f"dispute {number} because hushhush")
        session.attempt(f"{ruling.format(number)} because hushhush")
    session.do('note "hushhush" secret')


@pytest.mark.parametrize("seed", seeds(2, short=1))
def test_no_format_gives_a_secret_away(seed):
    with scripts.scratch() as session:
        play_with_secrets(session, RULES[-1 - seed % len(RULES)], seed)
        fight = session.fight()
        assert SECRETS.search(recap.of(fight)), "the GM's own recap should have secrets in it"
        places = list(fight.timeline.backwards())[::9]
        earlier = [players.shown(fight, place) + json.dumps(players.state(fight, place)) for place in places]
        for text in (*everything(session).values(), *earlier):
            assert not (found := SECRETS.search(text)), text[max(found.start() - 200, 0) : found.end() + 100]
        kinds = {type(event) for frame in PlayerView(fight).frames for event in frame.step.events}
        assert kinds.isdisjoint(events.TYPES[name] for name in NEVER_SEEN)


def test_every_kind_of_event_has_been_judged():
    assert set(events.TYPES) == SEEN | NEVER_SEEN


@pytest.fixture
def crypt(run):
    lines = [
        "encounter Crypt rules=holds", "add Ana hp=24 pc", "add Ogre str=19 hp=59", "add Vampire secret",
        "vampire check str dc=10 3", "vampire grapple ana 19 vs 2", "set vampire secret=no", "vampire pin ana 19 vs 2",
    ]  # fmt: skip
    run("run", "-", input="\n".join(lines))


def test_secrecy_is_judged_at_each_step(crypt, run):
    log = dict(line.split(". ", 1) for line in run("log", "--player").stdout.splitlines())
    assert list(log) == ["1", "2", "3", "4", "5"]
    assert log["3"].startswith("Something grapples Ana") and log["5"].startswith("Vampire pins Ana")
    assert "Vampire" not in run("show", "--player", "--at", "5").stdout


def test_only_a_pc_has_its_numbers_shown(crypt, run):
    creatures = json.loads(run("show", "--player", "--json").stdout)["creatures"]
    numbers = {name: [each[key] for key in ("hp", "ac", "athletics")] for name, each in creatures.items()}
    assert numbers == {"Ana": [24, 10, 0], "Ogre": [None] * 3, "Vampire": [None] * 3}
    assert {each["margin"] for each in json.loads(run("log", "--player", "--json").stdout)} == {None}
