"""Everything that the players can be given, for tests to search or compare."""

import json
import re
from functools import lru_cache
from typing import NamedTuple

from ledger import players, recap
from ledger.lab import scripts
from ledger.players.following import Follower
from ledger.web import board

START = ("encounter Crypt rules=holds seed=1", "add Ana hp=24 ac=12 pc", "add Ogre hp=59 ac=11")
FIGHT = (*START, "order ana ogre", "ana attack ogre 15 damage=5", "next", "ogre grapple ana 17 vs 3", "next")


def glimpse(session, follower=None):
    """What the players' page is made from."""
    seen = (follower or Follower()).look(session.current(), session.encounters.fights)
    if seen is None:
        return None
    lines = [players.line(frame) for frame in seen.frames]
    return seen.token, seen.standing.name, seen.standing.disputes, board.of(seen.standing.state, player=True), lines


def outputs(session, forms):
    fight = session.fight()
    yield "log", "\n".join(players.steps(fight, True))
    yield "show", players.shown(fight)
    yield "dice", recap.of(fight, "text", player=True, dice=True)
    yield from ((form, recap.of(fight, form, player=True)) for form in forms)
    yield "campaign", recap.of_many(session.encounters.fights(), "json", player=True)
    yield "log json", json.dumps(players.steps_json(fight, True))
    yield "show json", json.dumps(players.state(fight))
    yield "page", repr(glimpse(session))


def everything(session, forms=("md", "obsidian", "html", "json", "discord")):
    return dict(outputs(session, forms))


@lru_cache(maxsize=4)
def after(*lines):
    with scripts.scratch() as session:
        for line in lines:
            session.do(line)
        return everything(session, ("md", "html"))


class Table(NamedTuple):
    """Plays lines, and gives the GM's last answer and all that the players get."""

    session: object

    def play(self, *lines):
        return [self.session.do(line).tell() for line in lines][-1]

    def sees(self, text):
        """The first output that has it."""
        found = re.compile(rf"\b{re.escape(text)}", re.I).search
        return next((form for form, told in outputs(self.session, ()) if found(told)), None)

    def obey(self, answer):
        """Type the lines that the answer says will show the thing."""
        advice = re.search(r"To show \w+: (.*)", answer)[1]
        self.play(*advice.split(", and then: "))
