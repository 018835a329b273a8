"""What a creature could do now, best first: the ranking for this moment, less what it cannot pay for."""

from collections.abc import Iterator, Sequence
from heapq import merge
from operator import attrgetter, itemgetter
from typing import NamedTuple

from ledger.engine import bonds, predicates
from ledger.engine.activities import lasting
from ledger.engine.play import Play, Situation
from ledger.engine.tray import Tray
from ledger.lab.simulation.auto.kit import Kit, Option
from ledger.lab.simulation.auto.tactician import Tactician, rounds_of, side_of
from ledger.lab.simulation.auto.trials import CALM, Stance, stance_between
from ledger.lab.simulation.auto.worth import WORTH, Choice, Foe, Lineup, Ranking
from ledger.lab.simulation.auto.wrestling import ESCAPE, Maneuver
from ledger.lab.simulation.table import Table
from ledger.model.activity import Activity
from ledger.model.creature import Creature
from ledger.model.declaration import Declaration
from ledger.model.predicates import ONCE_A_TURN
from ledger.model.state import State

_ID, _HP = attrgetter("id"), itemgetter(0)
_WEAKEST, _STRONGEST = 6, 2  # In a crowd, only so many foes are weighed.
A_LIFE = 1_000  # Bringing a friend back beats anything else.
_NO_STEP = Declaration("")
_NEEDS_A_FRIEND = ("Pack Tactics", "Martial Advantage")  # With no map, one is beside the target if any is standing.


class Pick(NamedTuple):
    """A choice that can be made now, with its targets. With no `option`, it is the creature's attacks."""

    worth: float
    option: Option | None
    targets: Sequence[Creature] = ()


class Chooser:
    """A creature as it looks at the fight, and what it would do best to use."""

    # What it sees, as of `_look`. The first of the `foes` is the one to attack.
    actor: Creature
    kit: Kit
    foes: list[Creature]
    seen: tuple[Foe, ...]
    lineup: Lineup
    ranking: Ranking
    rounds: int

    def __init__(self, tactician: Tactician, table: Table, key: str) -> None:
        self.tactician, self.table, self.key = tactician, table, key
        self._state: State | None = None
        self._can_act = self._has_spent_a_slot = False
        self._landed: set[str] = set()  # The riders that have had their one hit.

    def _look(self) -> bool:
        """Whether it can act, and has a foe to act on."""
        state, roster = self.table.state, self.table.roster
        if state is self._state:
            return self._can_act
        self._state, actor = state, state.creatures.get(self.key)
        self._can_act = False
        if (
            actor is None
            or actor.incapacitated
            or len(roster.sides) < 2
            or (side := side_of(actor)) not in roster.sides
        ):
            return False
        kit_of, ranks = self.tactician.kit, roster.against(side)
        self.actor, self.kit = actor, kit_of(actor)
        if (lineup := roster.known.get(side)) is None:
            kits = ([kit_of(state.creatures[each[2]]) for each in one] for one in (roster.sides[side], ranks))
            lineup = roster.known[side] = self.tactician.lineup(*(tuple(sorted(each, key=_ID)) for each in kits))
        self.lineup, most = lineup, max(_WEAKEST, self.kit.area)
        weighed = ranks if len(ranks) <= most + _STRONGEST else ranks[:most] + ranks[-_STRONGEST:]
        self.foes = foes = self._in_order(state, [state.creatures[each[2]] for each in weighed])
        if foes:
            self.seen = tuple([Foe(kit_of(each), (each.hp or 0).bit_length(), each.incapacitated) for each in foes])
            ours, theirs = sum(map(_HP, roster.sides[side])), sum(map(_HP, ranks))
            self.rounds = rounds_of(min(theirs / lineup.ours, ours / lineup.theirs))
            self.ranking, self._can_act = lineup.ranking(self.kit, self.seen, self.rounds), True
        return self._can_act

    def _in_order(self, state: State, foes: list[Creature]) -> list[Creature]:
        """Whoever it is locked with comes first. One that it cannot hurt, or would wake, comes last."""
        actor, pace, kit_of = self.actor, self.tactician.trials.pace, self.tactician.kit
        if foes[1:] and (
            any(each.effects and _would_wake(each) for each in foes) or not pace(CALM, self.kit, kit_of(foes[0])).damage
        ):
            foes.sort(key=lambda each: (_would_wake(each), pace(CALM, self.kit, kit_of(each)).damage <= 0))
        is_any_inside = state.given and any(map(_may_be_walled_off, (actor, *foes)))
        if state.grips or is_any_inside:
            grips = [each for each in state.every_grip() if actor.id in (each.by, each.on)]
            partners = [state.creatures[each.by if each.on == actor.id else each.on] for each in grips]
            partners = [each for each in partners if each.hp and each.team not in (None, actor.team)]
            foes = list({each.id: each for each in (*partners, *foes)}.values())
        if is_any_inside:
            swallowed = [each for each in foes if any(bond.role != "attached" for bond in bonds.bonds_on(each))]
            foes = [each for each in foes if not (bonds.is_walled_off(actor, each) or each in swallowed)]
        return foes

    def _left(self) -> dict[str, int]:
        return {each.name: each.left for each in self.table.state.creatures.get(self.key, self.actor).pools}

    def _friends(self) -> list[Creature]:
        """Those who are standing, the weakest first."""
        state = self.table.state
        return [state.creatures[each[2]] for each in self.table.roster.sides[side_of(self.actor)]]

    def _picks(self, time: str) -> Iterator[Pick]:
        picks = self._usable(self.ranking.by_time.get(time, ()))
        if self.kit.heals and (cures := self._cures(time)):
            return merge(cures, picks, key=WORTH, reverse=True)
        return picks

    def _usable(self, choices: Sequence[Choice]) -> Iterator[Pick]:
        left = self._left() if choices else {}
        for worth, option, aims, kinds in choices:
            if option is None:
                yield Pick(worth, None)
            elif option.is_paid_by(left) and self._may_use(option):
                targets = [self.foes[each] for each in aims] if option.aim == "foes" else self._helped(option, kinds)
                wanted = min(option.reach, len(targets))
                if option.needs or (option.only_gives and not option.power.area):
                    targets = [each for each in targets if self._suits(option, each)]
                if targets and 2 * len(targets) > wanted:
                    yield Pick(worth, option, targets[: option.reach])

    def _may_use(self, option: Option) -> bool:
        if option.is_slotted and self._has_spent_a_slot:
            return False
        if "again" in option.power.words and bool(lasting(self._asking(), self.actor, option.power)) != option.again:
            return False
        return not (option.concentrates and self.table.state.concentrating(self.key))

    def _helped(self, option: Option, kinds: Sequence[Kit]) -> list[Creature]:
        if option.aim == "itself":
            return [self.actor]
        friends = [each for each in self._friends() if option.aim == "friends" or each.id != self.key]
        return [each for kind in kinds for each in friends if self.tactician.kit(each) is kind]

    def _suits(self, option: Option, target: Creature) -> bool:
        if option.only_gives:
            has = {each.name for each in target.effects}.union(target.flags)
            has_it = bool(option.gives) and option.gives <= has and not option.power.words.get("grip")
            if has_it or f"Immune to {option.name}" in has or (option.gives_temp and target.temp):
                return False
        return not option.needs or self._holds(option.needs, option, option.power, target)

    def _holds(self, needs: tuple[str, ...], option: Option, activity: Activity, target: Creature) -> bool:
        return predicates.holds(self._asking(), needs, self.actor, Situation(activity, target), option.name)

    def _asking(self) -> Play:
        game = self.table.game
        return Play(game, self.table.state, _NO_STEP, Tray(game.source, 0))

    def _cures(self, time: str) -> list[Pick]:
        """For the dying, or else for those who have lost half of their HP."""
        options = [each for each in self.kit.heals if each.time == time]
        if not options:
            return []
        side, found = side_of(self.actor), []
        among = self.table.state.creatures.values() if any(each.aim != "itself" for each in options) else [self.actor]
        hurt = [each for each in among if 2 * (each.hp or 0) <= (each.maxhp or 0) and each.team == side]
        hurt = sorted((each for each in hurt if not each.is_out), key=lambda each: each.hp or 0)
        for option in options if hurt else ():
            if option.is_paid_by(self._left()) and self._may_use(option):
                targets = [each for each in hurt if option.aim != "itself" or each.id == self.key]
                worths = [(worth, each) for each in targets if (worth := self._cure(option, each))][: option.reach]
                if (total := sum(worth for worth, _ in worths) - option.price) > 0:
                    found.append(Pick(total, option, [each for _, each in worths]))
        return sorted(found, key=WORTH, reverse=True)

    def _cure(self, option: Option, friend: Creature) -> float:
        outcomes = self.tactician.trials.of(option, self.kit, self.tactician.kit(friend))
        healed = min(sum(each.chance * each.healed for each in outcomes), self._most_healed(option, friend))
        if not (healed and self._suits(option, friend)):
            return 0
        return self.lineup.mended(healed) if friend.hp else A_LIFE + healed / A_LIFE

    def _most_healed(self, option: Option, friend: Creature) -> int:
        lost = (friend.maxhp or 0) - (friend.hp or 0)
        by_the_point = option.power.words.get("by-the-point") and option.pools
        return min(lost, self._left().get(option.pools[0], lost)) if by_the_point else lost

    def _bonus_goes_first(self) -> bool:
        """It does if it prepares the action, or takes the turn's one slot to better use."""
        bonus = next(self._picks("bonus"), None) if "bonus" in self.kit.times and self._look() else None
        if not (bonus and bonus.option):
            return False
        if bonus.option.is_slotted and (action := next(self._picks("action"), None)) and action.option:
            usual = self.tactician.trials.pace(CALM, self.kit, self.seen[0].kit).damage
            return not action.option.is_slotted or bonus.worth + usual >= action.worth
        return bonus.option.is_slotted or bonus.option.only_gives

    def _maneuvers(self, other: Creature, used: int) -> list[tuple[float, Maneuver]]:
        """Those on that foe that pay, with their gains."""
        tactician, state, kit = self.tactician, self.table.state, self.tactician.kit(other)
        is_locked = state.grips and (state.grip(self.key, other.id) or state.grip(other.id, self.key))
        will_last = (other.hp or 0) >= self.lineup.ours  # Nothing is gained on one that will drop within the round.
        if kit is self.kit or not (is_locked or (will_last and tactician.wrestles(self.kit, kit))):
            return []
        stance: Stance = CALM
        if is_locked or other.prone or self.actor.prone:
            stance = stance_between(state, {self.actor.id: self.kit.id, other.id: kit.id})
        rounds = min(rounds_of((other.hp or 0) / self.lineup.ours), self.rounds)
        paying = tactician.bout(self.lineup, self.kit, kit).paying(stance, used, rounds)
        return [each for each in paying if will_last or each[1].verb.name in (ESCAPE, "release")]

    def _riders(self, weapon: Option, foe: Creature, seen: Foe) -> list[Option]:
        """Each once, and only one that takes a slot."""
        state, left, found = self.table.state, self._left(), dict[object, Option]()
        taken = set(self._landed)
        for _, rider, _, _ in self.lineup.riders(weapon, self.kit, seen, self.rounds):
            assert rider
            slot = "slot" if rider.power.level else rider.name
            if slot in found or not (taken.isdisjoint(rider.names) and rider.is_paid_by(left)):
                continue
            if (rider.time == "bonus" and state.used(self.key, "bonus action")) or not self._may_use(rider):
                continue
            needs = tuple(each for each in rider.needs if each != ONCE_A_TURN)
            if self._stands_right_for(rider) and (not needs or self._holds(needs, rider, weapon.power, foe)):
                found[slot] = rider
                taken.update(rider.names)
        return list(found.values())

    def _stands_right_for(self, rider: Option) -> bool:
        """A monster charges or pounces only as it first closes in."""
        if rider.power.words.get("rides") and not (rider.pools or rider.needs or self.actor.classes):
            return self.table.state.turns.get(self.key, 0) <= 1
        return rider.name not in _NEEDS_A_FRIEND or self.lineup.size > 1


def _may_be_walled_off(creature: Creature) -> bool:
    return bool(creature.effects) and bool(bonds.bonds_on(creature) or "interact" in creature.changes("cannot"))


def _would_wake(foe: Creature) -> bool:
    ends = (each for effect in foe.effects for each in effect.triggers if each.ends_effect)
    return any(each.event == "takes-damage" for each in ends) and foe.incapacitated
