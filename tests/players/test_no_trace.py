"""The laws of the players' view, on random fights in the whole language."""

import re
from random import Random

import pytest

from ledger.dice.address import seeded_face
from ledger.lab import scripts
from ledger.players.following import Follower
from ledger.players.view import PlayerView
from tests.laws.brawls import RULES, brawl
from tests.players.outputs import everything, glimpse
from tests.scale import seeds

ARRIVALS = (
    ["add Zyx hp=900 init={init} secret"],
    ["add Zyx hp=900 init={init}", "weapon zyx fang damage=1d6", "set zyx secret"],
    ["add Zyx hp=900 init={init}", "conceal zyx"],
    ["add Qoph", "void last because not tonight", "add Zyx hp=900 init={init} secret"],
)
IDLING = (
    "zyx check stealth dc=10 free", "zyx act Dodge free", "damage zyx 2", "heal zyx 1", 'tag zyx "hungry"',
    "effect zyx invisible", "set zyx ac=19", "weapon zyx tail", 'note "It waits." secret', 'roll 1d6 "Mood" secret',
)  # fmt: skip
_STEP = re.compile(r"(?:(?<=after=)|(?<=^overrule )|(?<=^dispute ))\d+")


class Table:
    """Plays lines whose step numbers and dice are those of the fight without the secret creature."""

    def __init__(self, session, monkeypatch):
        self.session, self.numbers, self.place = session, {}, 0
        monkeypatch.setattr("ledger.engine.play.seeded_face", self.face)

    def face(self, seed, _, address):
        state = self.session.standing().state
        return seeded_face(seed, self.place, address._replace(roller=address.roller and state.name(address.roller)))

    def play(self, place, line):
        self.place = place
        steps = self.session.fight().timeline.latest.operation.steps if place else 0
        answer = self.session.attempt(_STEP.sub(lambda found: str(self.numbers.get(int(found[0]), 0)), line))
        if self.session.fight().timeline.latest.operation.steps > steps:
            self.numbers[len(self.numbers) + 1] = steps + 1
        return not answer.refusal

    def lurk(self, random):
        """The secret creature idles, and passes its turn if it has it."""
        state = self.session.standing().state
        if state.turn and state.name(state.turn) == "Zyx":
            if not self.session.attempt(random.choice(IDLING)).refusal and random.random() < 0.3:
                self.session.do(f"dispute {self.session.fight().timeline.latest.operation.steps} because it cheats")
            self.session.do("next")


def told(lines, monkeypatch, random=None):
    with scripts.scratch() as session:
        table, kept = Table(session, monkeypatch), []
        for place, line in enumerate(lines):
            kept.append(table.play(place, line))
            if random and not place:
                for arrival in random.choice(ARRIVALS):
                    session.do(arrival.format(init=random.choice([-9, 11, 40])))
            elif random:
                table.lurk(random)
        return kept, everything(session)


def alike(lines):
    """Without those that go by the step before them, where that could be the secret creature's."""
    moved_on = True
    for line in lines:
        if "conceal" in line or (moved_on and re.search(r"\b(then|interrupt|last|Shield)\b", line)):
            continue
        moved_on = bool(re.search(r"\b(next|remove|order|delay|turn)\b", line)) or (moved_on and line[0].islower())
        yield re.sub(r"(?<=^next)(.*) rolled=\S+", r"\1", line)  # Its dice might be for the turn after that one's.


@pytest.mark.parametrize("seed", seeds(2, short=1))
def test_a_secret_creature_that_does_nothing_to_anyone_leaves_no_trace(seed, monkeypatch):
    lines = list(alike(brawl(seed, RULES[seed % len(RULES)], length=40, rulings=0)))
    lines += ["dispute 14 because of the mud", "overrule 18 bonus=+9 because of the light"]
    assert told(lines, monkeypatch, Random(seed)) == told(lines, monkeypatch)


@pytest.mark.parametrize("seed", seeds(1))
def test_a_view_that_is_kept_is_the_same_as_a_new_one(seed):
    random, follower, rules = Random(seed), Follower(), RULES[seed % len(RULES)]
    meddling = ('note "Zyx is near."', *ARRIVALS[1], *ARRIVALS[3], "reveal zyx", "conceal zyx", "undo", "undo", "redo")
    with scripts.scratch() as session:
        for line in brawl(seed, rules, length=30, rulings=0.3):
            session.attempt(line)
            if random.random() < 0.4:
                session.attempt(random.choice(meddling).format(init=5))
            if random.random() < 0.7:
                assert glimpse(session, follower) == glimpse(session), line


def test_a_kept_view_reads_only_the_new_step(monkeypatch):
    with scripts.scratch() as session:
        for line in ("encounter Pit rules=holds", "add Ana", "add Bo", "order", *["next"] * 100):
            session.do(line)
        view, read = PlayerView(session.fight()), []
        session.do('note "Still here."')
        journal = session.fight().timeline.journal
        steps = journal.steps
        monkeypatch.setattr(journal, "steps", lambda versions: read.extend(versions) or steps(versions))
        assert view.follow(session.fight())
    assert len(read) == 1 and view.last(1)[0].step.declaration.verb == "note"
