"""A tactic as the steps that it might be: at whom, and with what."""

from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction
from operator import attrgetter, itemgetter
from typing import Literal

from ledger.dice import notation
from ledger.dice.spread import mean
from ledger.engine.play import Play
from ledger.engine.tray import Tray
from ledger.engine.verbs.attacks import UNARMED
from ledger.lab.simulation.auto.kit import reach
from ledger.lab.simulation.auto.reactions import Reactions
from ledger.lab.simulation.auto.tactician import Tactician
from ledger.lab.simulation.plan import BRAWL, Start, Tactic
from ledger.lab.simulation.roster import Roster
from ledger.lab.simulation.table import Deed
from ledger.model.activity import Activity
from ledger.model.creature import Creature
from ledger.model.declaration import Declaration
from ledger.model.ids import CreatureId
from ledger.model.state import State
from ledger.model.stats import Value
from ledger.session.rulebooks import game_under

Words = dict[str, Value]
Aim = Literal["foe", "friend", "itself", "nobody"]

Targets = tuple[CreatureId, ...]

_HP, _AS_TARGETS = attrgetter("hp"), itemgetter(slice(2, None))


class Repertoire:
    """Each creature's moves in one variant, and the `tactician` that plays those who have the default tactics."""

    def __init__(self, start: Start, others: "Sequence[Repertoire]" = ()) -> None:
        """It shares what the `others` learn, where they have the same rules and the same kinds of creature."""
        self.start, self.game = start, game_under(start.setup)
        play = Play(self.game, start.state, Declaration("", force=True), Tray(self.game.source, 0))  # To ask the rules.

        def moves(key: str, tactics: Iterable[Tactic]) -> list[Move]:
            return [Move(play, play.now(key), each, start.area) for each in tactics if each.uses != 0]

        self.moves = {key: moves(key, own) for key, own in start.tactics.items()}
        # Those that it may try on its own turn, with no offer.
        self.own_moves = {key: [each for each in own if not each.verb.offered] for key, own in self.moves.items()}
        tactician = Tactician(play, start, filter(None, (each.tactician for each in others))) if start.auto else None
        self.tactician: Tactician | None = tactician
        self.answers = Reactions(tactician).wanted if tactician and tactician.reacting else None
        self.brawls: dict[str, list[Move]] = {}
        for key in start.auto:
            if tactician and (weapon := tactician.only_weapon(key)) and not self.moves[key]:
                brawl = moves(key, map(Tactic, BRAWL[:2]))
                self.brawls |= {key: brawl} if brawl[1].ways[0]["with"] == weapon else {}


class Move:
    """One tactic of one creature. `ways` are the words to try it with, best first, each with its cost."""

    def __init__(self, play: Play, actor: Creature, tactic: Tactic, area: int) -> None:
        self.actor, self.side, self.name, self.uses = actor.id, actor.team, tactic.name, tactic.uses
        power = tactic.power
        # One that only adds to a hit has no step of its own, and goes on one attack a turn.
        self.rides = bool(power and power.adds_to_a_hit and not power.stands_alone)
        action = play.ruleset.actions["attack" if self.rides else power.verb if power else tactic.name]
        self.verb, self.is_for = action.verb, action.is_for
        if action.is_rare:  # That only keeps it off lists, and does not say that it is illegal.
            self.is_for = None
        self.aim: Aim = "nobody" if self.verb.target in ("none", "optional") else "foe"
        self.needs_a_grip = bool(action.fits) and self.aim == "foe"
        self.ways: Sequence[Words] = [{}]
        self.costs: Sequence[Hashable] = [None]
        self._reach = 1
        if self.verb.word("with") and self.verb.target != "list":
            using: Words = {"using": tactic.name} if self.rides else {}
            weapons = _best_first(play, actor)
            self.ways = [{"with": weapon.name} | using for weapon in weapons]
            self.costs = [(weapon.cost, weapon.is_spell) for weapon in weapons]
        elif power:
            self.ways, self.aim, self._reach = [{"name": power.name}], _aim_of(power), reach(power, area)
        self._state = play.state
        # Each turn's spending after which the rules have said that it is used up, so that they are not asked again.
        self.used_up_after: set[Hashable] = set()
        self._declared: dict[Targets, list[tuple[Hashable, Declaration, Deed]]] = {}

    def targets(self, state: State, roster: Roster) -> Iterable[Targets]:
        """Those with the fewest HP first."""
        if self.aim in ("nobody", "itself"):
            return [(self.actor,) if self.aim == "itself" else ()]
        if self.aim == "friend":
            friends = (each for each in state.creatures.values() if each.team == self.side and each.fate != "dead")
            return [(each.id,) for each in sorted(friends, key=_HP) if (each.hp or 0) < (each.maxhp or 0)]
        own, foes = self.actor, roster.against(self.side)
        if self.verb.offered:
            near = [offer.target for offer in state.offers if offer.to == own and offer.verb == self.verb.name]
        elif self.needs_a_grip:
            near = [grip.on if grip.by == own else grip.by for grip in state.grips if grip.by == own or grip.on == own]
        elif self._reach > 1:
            return [tuple(each[2] for each in foes[: self._reach])]
        else:
            return map(_AS_TARGETS, foes)
        return [each[2:] for each in foes if each[2] in near] if near else []

    def declarations(self, targets: Targets) -> list[tuple[Hashable, Declaration, Deed]]:
        """One for each of its ways."""
        if targets not in self._declared:
            one, several = (targets[0], ()) if targets and self.verb.target != "list" else (None, targets)
            # With the names filled in, the engine can store it as it is.
            names: dict[str, str] = {each: self._state.name(each) for each in (self.actor, *targets)}
            self._declared[targets] = [
                (
                    cost,
                    Declaration(self.verb.name, self.actor, one, several, way, names=names),
                    Deed(self.actor, self.name, str(way["with"]) if "with" in way else None),
                )
                for cost, way in zip(self.costs, self.ways, strict=True)
            ]
        return self._declared[targets]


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
