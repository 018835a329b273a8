"""A tactic as the steps that it might be: at whom, and with what."""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from operator import attrgetter
from typing import Literal

from ledger.dice import notation
from ledger.dice.spread import mean
from ledger.engine.play import Play
from ledger.engine.tray import Tray
from ledger.engine.verbs.attacks import UNARMED
from ledger.lab.simulation.plan import Start, Tactic
from ledger.model.activity import Activity
from ledger.model.creature import Creature
from ledger.model.declaration import Declaration
from ledger.model.ids import CreatureId
from ledger.model.state import State
from ledger.model.stats import Value
from ledger.session.rulebooks import game_under

Words = dict[str, Value]
Aim = Literal["foe", "friend", "itself", "nobody"]

_HP = attrgetter("hp")


class Repertoire:
    """Each creature's moves in one variant."""

    def __init__(self, start: Start) -> None:
        self.start, self.game = start, game_under(start.setup)
        play = Play(self.game, start.state, Declaration(""), Tray(self.game.source, 0))  # For asking the rules.
        self.moves = {key: [Move(play, play.now(key), each) for each in own] for key, own in start.tactics.items()}
        # Those that it may try on its own turn, with no offer.
        self.own_moves = {key: [each for each in own if not each.verb.offered] for key, own in self.moves.items()}


class Move:
    """One tactic of one creature. `ways` are the words to try it with, best first, each with its cost."""

    def __init__(self, play: Play, actor: Creature, tactic: Tactic) -> None:
        self.actor, self.name, self.uses = actor.id, tactic.name, tactic.uses
        power = tactic.power
        # One that only adds to a hit has no step of its own, and goes on one attack a turn.
        self.rides = bool(power and power.adds_to_a_hit and not power.stands_alone)
        action = play.ruleset.actions["attack" if self.rides else power.verb if power else tactic.name]
        self.verb, self._needs_a_grip, self.is_for = action.verb, bool(action.fits), action.is_for
        self.aim: Aim = "nobody" if self.verb.target in ("none", "optional") else "foe"
        self.ways: Sequence[Words] = [{}]
        self.costs: Sequence[Hashable] = [None]
        if self.verb.word("with"):
            using: Words = {"using": tactic.name} if self.rides else {}
            weapons = _best_first(play, actor)
            self.ways = [{"with": weapon.name} | using for weapon in weapons]
            self.costs = [(weapon.cost, weapon.is_spell) for weapon in weapons]
        elif power:
            self.ways, self.aim = [{"name": power.name}], _aim_of(power)
        everyone = [each for each in play.state.creatures.values() if each.team]
        self._among = [each.id for each in everyone if (each.team != actor.team) == (self.aim == "foe")]
        self._names = {each.id: each.name for each in everyone}
        # Each turn's spending after which the rules have said that it is used up, so that they are not asked again.
        self.used_up_after: set[Hashable] = set()
        self._declared: dict[CreatureId | None, list[Declaration]] = {}

    def targets(self, state: State) -> Sequence[CreatureId | None]:
        """Those with the fewest HP first."""
        if self.aim in ("nobody", "itself"):
            return [self.actor if self.aim == "itself" else None]
        among = sorted(map(state.creatures.__getitem__, self._within_reach(state)), key=_HP)
        if self.aim == "foe":
            return [each.id for each in among if each.hp]
        return [each.id for each in among if each.fate != "dead" and (each.hp or 0) < (each.maxhp or 0)]

    def _within_reach(self, state: State) -> list[CreatureId]:
        own = self.actor
        if self.verb.offered:
            near = [offer.target for offer in state.offers if offer.to == own and offer.verb == self.verb.name]
        elif self._needs_a_grip:
            near = [grip.on if grip.by == own else grip.by for grip in state.grips if grip.by == own or grip.on == own]
        else:
            return self._among
        return [each for each in self._among if each in near] if near else []

    def declarations(self, target: CreatureId | None) -> list[Declaration]:
        """One for each of its ways."""
        if target not in self._declared:
            one, several = (None, (target,)) if target and self.verb.target == "list" else (target, ())
            # With the names filled in, the engine can store it as it is.
            names: dict[str, str] = {each: self._names[each] for each in (self.actor, target) if each}
            self._declared[target] = [
                Declaration(self.verb.name, self.actor, one, several, each, names=names) for each in self.ways
            ]
        return self._declared[target]


def _aim_of(power: Activity) -> Aim:
    if power.is_harmful:
        return "foe"
    return "friend" if any(each.heal for each in power.results) else "itself" if power.needs_a_target else "nobody"


def _best_first(play: Play, actor: Creature) -> list[Activity]:
    """By mean damage on a hit, with all that a save could stop counted in full."""

    def on_a_hit(weapon: Activity) -> Fraction:
        bare = [play.ruleset.unarmed_damage(play, actor)] * (weapon.kind == "unarmed" and not weapon.dice)
        sums = (*bare, *(each.dice for each in weapon.damage))
        return sum((mean(notation.parse(each).bound(actor.term)) for each in sums), Fraction())

    return sorted([*actor.weapons, UNARMED], key=on_a_hit, reverse=True)
