"""Applying an activity's branches. All that an action, a maneuver or a trigger does comes through here."""

from collections.abc import Collection, Hashable, Sequence
from operator import attrgetter
from typing import NamedTuple

from ledger.base.names import key
from ledger.base.refusal import Refusal
from ledger.dice.notation import Dice, parse
from ledger.engine import bonds, damage, defences, effects, hit_points, pools, predicates, shapes
from ledger.engine.base_play import Purpose
from ledger.engine.costs import SURGES
from ledger.engine.damage import DamageRoll, Part
from ledger.engine.defences import Halving, Portion
from ledger.engine.play import ContestResult, Play, Situation
from ledger.engine.saving import Saved, target_saves
from ledger.model.activity import Activity, Branch, Grab, Modifier, NewEffect, Results
from ledger.model.creature import Creature
from ledger.model.effect import Effect
from ledger.model.events import CRITICAL, Remark, Remarked
from ledger.model.predicates import FELLS, Predicate, predicate_of
from ledger.model.stats import DAY, DEFENCES, SIZES, items
from ledger.model.words import METALS

RULE = "core.power"
_POWERS = attrgetter("powers")


class Occasion(NamedTuple):
    """How an activity comes to reach its targets. `cause` is `attack` for a hit, and is stored with each blow.

    `riders` come with the hit, and `limb` is whom the limb that it struck is holding. `contest` is a maneuver's.
    `ruling` decides the saves, unless one has been made and `saved` says how it went. `trigger` is what set it off.
    """

    cause: str = "power"
    critical: bool = False
    riders: Sequence[Activity] = ()
    limb: Creature | None = None
    contest: ContestResult | None = None
    ruling: str | None = None
    saved: Saved | None = None
    trigger: str = ""
    purpose: Purpose = "damage"
    advantage: bool = False  # The attack roll had it.

    @property
    def is_attack(self) -> bool:
        return self.cause in ("attack", "throw", "graze") or self.contest is not None


_USUAL = Occasion()


def apply(
    play: Play, activity: Activity, actor: Creature, targets: Sequence[Creature], occasion: Occasion = _USUAL
) -> list[Saved]:
    """The saves, one blow to each target, and then the rest. It gives each target's save against the activity."""
    if (
        not activity.words.keys().isdisjoint(("only", "spares", "counts-as"))
        or play.has_effects
        or any(map(_POWERS, targets))
    ):
        targets = [each for each in targets if _can_affect(play, activity, actor, play.now(each), occasion)]
    if activity.words.get("shelters") and occasion.cause == "power":
        from ledger.engine.amending import spared

        safe = spared(play, activity.words["shelters"], actor, targets)
        for each in safe:
            play.emit(Remarked(each.id, "sheltered", actor.name))
        targets = [each for each in targets if each not in safe]
    return _Application(play, activity, actor, targets, occasion).run() if targets else []


def is_spared(play: Play, activity: Activity, actor: Creature, target: Creature) -> Remarked | None:
    """Why it cannot affect the target, if it cannot. A creature with no type is affected by anything."""
    kind, only = target.creature_type, items(activity.words.get("only"))
    if kind and (kind in items(activity.words.get("spares")) or (only and kind not in only)):
        return Remarked(target.id, "wrong-type", kind)
    if (like := activity.words.get("counts-as")) and like in target.defences("immune"):
        return Remarked(target.id, "immune-to", str(like))
    if target.concerns.isdisjoint(("ignores", "blocks")):
        return None
    for effect, modifier in predicates.modifiers(play, target, ("ignores", "blocks"), Situation(activity, actor)):
        if modifier.selector == "blocks":
            is_stopped = _is_blocked(play, activity, actor, effect, int(modifier.value))
        else:
            is_stopped = key(modifier.value) in (key(activity.name), "all")
        if is_stopped:
            return Remarked(target.id, "ignores", effect.area or effect.name)
    return None


def _is_blocked(play: Play, spell: Activity, caster: Creature, barrier: Effect, level: int) -> bool:
    """A barrier stops what is cast from outside it, and goes by the spell's own level and not by the slot."""
    is_inside = barrier.area and any((each.area, each.by) == (barrier.area, barrier.by) for each in caster.effects)
    usual = spell.is_spell and (play.edition.library.get(key(spell.name)) or spell)
    return bool(usual and (usual.level or 0) <= level and not is_inside)


def _can_affect(play: Play, activity: Activity, actor: Creature, target: Creature, occasion: Occasion) -> bool:
    """If not, the GM is told why."""
    why = is_spared(play, activity, actor, target)
    if occasion.cause == "power" and not play.declaration.force and bonds.is_walled_off(play.now(actor), target):
        why = Remarked(target.id, "walled-off")
    if why:
        play.emit(why)
    return why is None


class _Application:
    def __init__(
        self, play: Play, activity: Activity, actor: Creature, targets: Sequence[Creature], occasion: Occasion
    ) -> None:
        self.play, self.main, self.actor, self.targets, self.occasion = play, activity, actor, targets, occasion
        self.activities = [activity, *occasion.riders]
        self.saves: dict[tuple[int, str], Saved] = {}
        self.parts: list[Part] = []
        self.following: list[tuple[Part, Results]] = []
        self.unmet: list[tuple[Part, str]] = []
        self.unaffected: list[tuple[int, str]] = []  # By `affects=`: the activity's place, and the target.
        for place, each in enumerate(self.activities):
            for branch in each.branches:
                if branch.stake is None or is_earned(branch, occasion.contest):
                    self.parts.append(part := Part(place, each, branch))
                    if branch.results:
                        self.following.append((part, branch.results))

    def _ask(self, part: Part, target: Creature, felling: Collection[str] | None = None) -> None:
        """Predicates are asked before any damage, so that the blow itself cannot change their answers.

        Only one about a fall is asked again, with the types that were `felling`.
        """
        situation = self._situation(target)
        if felling is not None:
            situation = situation._replace(fells=True, types=felling)
            self.unmet = [each for each in self.unmet if each != (part, target.id)]
        if saved := self.saves.get((part.place, target.id)):
            situation = situation._replace(failed_by=-1 if saved.passed else max(saved.margin or 0, 0))
        if not predicates.holds(self.play, part.branch.predicate, self.actor, situation):
            self.unmet.append((part, target.id))

    def _holds(self, predicate: Predicate, target: Creature) -> bool:
        return predicates.holds(self.play, predicate, self.actor, self._situation(target))

    def run(self) -> list[Saved]:
        play, occasion = self.play, self.occasion
        own = []
        for place, each in enumerate(self.activities):
            own += [each.on_self] if each.on_self else []
            for target in self.targets:
                if (facts := each.words.get("affects")) and not self._holds(predicate_of(facts), target):
                    self.unaffected.append((place, target.id))
                elif each.save and not occasion.limb:
                    self.saves[place, target.id] = self._save(each, play.now(target))
        for part in self.parts:
            for target in self.targets if part.branch.predicate else ():
                self._ask(part, target)
        dealt = sum(map(self._strike, self.targets, self._blows()))
        if self.saves and self.main.words.get("immunizes"):
            self._immunize()
        if self.following or own:
            self._follow_up(dealt, own)
        return [saved for (place, _), saved in self.saves.items() if place == 0] if self.saves else []

    def _follow_up(self, dealt: int, own: list[Activity]) -> None:
        """What comes after the damage, which was `dealt`. The activities in `own` fall on the actor."""
        play, actor, occasion, following = self.play, self.actor, self.occasion, self.following
        if dealt and any(play.now(each).hp == 0 for each in self.targets):
            effects.review(play)
            play.ruleset.let_go(play)
        for part, results in () if occasion.limb else following:
            self._befall(part.activity, results, [each for each in self.targets if self._reaches(part, each)])
        if dealt and any(results.drain for _, results in following):
            hit_points.feed(play, actor, dealt // 2, self.main)
        for each in own:
            apply(play, each, actor, [play.now(actor)], Occasion(contest=occasion.contest, purpose="self"))

    def _immunize(self) -> None:
        """For a day. One that will shake it off by a later save is as safe from now on."""
        name = self.main.name
        safe = NewEffect((f"Immune to {name}",), (Modifier("ignores", name, ("source",)),), rounds=DAY)
        for target in self.targets:
            if (saved := self.saves.get((0, target.id))) and (saved.passed or self.main.words.get("repeat")):
                effects.give(self.play, target, self.actor, safe, self.main)

    def _situation(self, other: Creature) -> Situation:
        occasion = self.occasion
        return Situation(self.main, other, occasion.critical, damage.types_of(self.main), advantage=occasion.advantage)

    def _save(self, activity: Activity, target: Creature) -> Saved:
        assert activity.save
        if self.occasion.saved is not None:
            return self.occasion.saved
        save = activity.save._replace(dc=effects.dc_of(activity.save, self.actor))
        if number := activity.words.get("excuses"):
            from ledger.engine.amending import spared

            if any(each.id == target.id for each in spared(self.play, number, self.actor, self.targets)):
                activity = activity.with_words({"their-save": "passes"})
        return target_saves(self.play, target, save, saving_against(activity, self.actor), self.occasion.ruling)

    def _reaches(self, part: Part, target: Creature) -> bool:
        if (part.place, target.id) in self.unaffected:
            return False
        stopped = part.branch.on_failed_save and self.saves[part.place, target.id].passed
        return not stopped and (part, target.id) not in self.unmet

    def _share(self, roll: DamageRoll, target: Creature) -> Halving | bool:
        """What hangs on a save that was not made, as by a limb, reaches nobody."""
        part = roll.part
        if part is None or not (part.branch.on_failed_save or self.unmet):
            return True
        if (part, target.id) in self.unmet:
            return False
        if not (part.branch.on_failed_save and part.activity.save):
            return True
        saved = self.saves.get((part.place, target.id))
        return saved is not None and damage.share(self.play, target, part.place, part.activity.save, saved.passed)

    def _damage_rolls(self) -> list[DamageRoll]:
        play, main, occasion = self.play, self.main, self.occasion
        actor, target = play.now(self.actor), play.now(self.targets[0])
        rolls, added = damage.of_branches(actor, main, self.parts, occasion.purpose, occasion.trigger), []
        if occasion.cause == "attack" and ("deals" in actor.concerns or "takes" in target.concerns):
            added = damage.of_effects(play, actor, target, self._situation(target))
        if occasion.cause == "attack" and "weapon-dice" in actor.concerns:
            rolls = damage.with_weapon_dice(play, actor, rolls, self._situation(target))
        if main.called is not None:
            counted = [each.of for each in added] + [CRITICAL] * occasion.critical
            rolls = [each for each in rolls if not all((each.part, one.id) in self.unmet for one in self.targets)]
            return damage.as_called(play, main, rolls + added, counted, self._fate)
        if added:
            play.applied(effects.RULE)
        return rolls + added

    def _fate(self, roll: DamageRoll) -> Hashable:
        """How much of it each target's save lets through, and which of their defences it meets."""
        portion = self._portion(roll, 0, None, None)
        guards = ([self.play.now(each).defences(kind) for kind in DEFENCES] for each in self.targets)
        met = [defences.covers(listing, portion) for guard in guards for listing in guard]
        return *(self._share(roll, each) for each in self.targets), *met

    def _portion(
        self, roll: DamageRoll, amount: int, halved: Halving | None, rolled: tuple[Dice, int] | None
    ) -> Portion:
        attack, metals = self.occasion.is_attack, tuple(filter(self.main.words.get, METALS))
        implied = hit_points.BLUDGEONING if attack else None
        return Portion(
            amount,
            roll.type,
            roll.magical,
            halved,
            attack,
            rolled,
            implied,
            metals,
            0,
            roll.hangs_on_a_save,
            roll.best_of,
        )

    def _blows(self) -> list[list[Portion]]:
        """Each target's. Dice are rolled once for all, and not at all if nobody is to take them."""
        play, occasion = self.play, self.occasion
        blows: list[list[Portion]] = [[] for _ in self.targets]
        for roll in self._damage_rolls():
            doubles = occasion.critical and not (roll.hangs_on_a_save or roll.is_called or roll.is_undoubled)
            rolled = damage.on_a_critical(roll.dice, play.option("critical")) if doubles else (roll.dice, 1)
            amount = None
            for target, blow in zip(self.targets, blows, strict=True):
                if through := self._share(roll, target):
                    if amount is None:
                        amount = rolled[1] * play.roll(rolled[0], roll.purpose, None, roll.of)
                        for _ in range(1, roll.best_of):
                            amount = max(amount, rolled[1] * play.roll(rolled[0], roll.purpose, None, "or again"))
                    blow.append(self._portion(roll, amount, None if through is True else through, rolled))
        return blows

    def _strike(self, target: Creature, portions: list[Portion]) -> int:
        """It gives the damage after defences."""
        play, occasion = self.play, self.occasion
        if not portions:
            return 0
        target, by = play.now(target), None if occasion.cause == "save" else self.actor.id
        if occasion.limb:
            hit_points.cut(play, target, occasion.limb, portions)
            return 0
        # With no attack roll, the save has already had its say on the damage that saps, but for a spell's.
        saps: list[str] = []
        for part, results in self.following:
            saps += results.saps if not (self.main.attack or self.main.is_spell) or self._reaches(part, target) else ()
        source = hit_points.Source(occasion.cause, by, occasion.trigger or None, self.main, occasion.critical)
        drains = [kind for _, results in self.following for kind in results.drains]
        dealt = hit_points.land(play, target, portions, source, saps, drains)
        for part in self.parts if target.hp and play.now(target).hp == 0 else ():
            if FELLS in part.branch.predicate:
                self._ask(part, target, hit_points.felling_types(target, portions))
        return dealt

    def _heal(self, dice: str, up_to: object, of: str, targets: Sequence[Creature]) -> None:
        """With `up_to`, the amount is for them all, and each takes what it lacks of that much of its maximum."""
        play, actor, amount = self.play, self.actor, None
        for target in targets:
            if "max" in target.changes("healed"):
                gained = parse(dice).bound(actor.term).plain.roll(lambda sides: sides)
            else:
                gained = amount = play.roll(dice, "heal", of=of, source=actor) if amount is None else amount
            if up_to and target.hp is not None:
                lack = max((target.maxhp or 0) // (2 if up_to == "half" else 1) - target.hp, 0)
                gained, amount = min(gained, lack), max(gained - lack, 0)
            hit_points.heal(play, target, gained, actor.id, self.occasion.trigger or None)

    def _befall(self, activity: Activity, results: Results, targets: Sequence[Creature]) -> None:
        play, actor = self.play, self.actor
        of = "self" if self.occasion.purpose == "self" else self.occasion.trigger
        keeper = activity.name if activity.words.get("fleeting") else None
        if results.slays or results.revives or results.stabilizes or results.restores or results.dispels:
            from ledger.engine import restoring  # Most steps start sooner without it.

            targets = [each for each in targets if restoring.befall(play, activity, results, actor, play.now(each))]
        if results.heal and targets:
            self._heal(results.heal, activity.words.get("up-to"), of, [play.now(each) for each in targets])
        if results.temp and targets:
            amount = play.roll(results.temp, "temp", of=of, source=actor)
            for target in targets:
                hit_points.give_temporary(play, target, amount, keeper)
        for target in targets:
            for name in results.ends:
                before = len(play.events)
                effects.end_named(play, play.now(target), name)
                if activity.words.get("just-one") and len(play.events) > before:
                    break
            if bonds.SWALLOWING in results.ends:
                bonds.spit_out(play, target)
            if results.refills:
                pools.top_up(play, target, results.refills)
            if results.regains:
                pools.regain(play, target, results.regains, activity.level or 1)
            _afflict(play, results, actor, play.now(target), of)
            if results.frees:
                play.free(target, RULE)
            if results.surges:
                play.spend(target, SURGES)
            if results.dashes:
                play.spend(target, "dashes")
            effect, gripped = _move_and_grab(play, results, play.now(actor), play.now(target))
            if results.adds:
                effect = _adding(play, play.now(actor), results.adds, effect or NewEffect((activity.name,)))
            if results.shape:
                shapes.shift(play, actor, play.now(target), effect, activity)
                if keeper and (beast := play.declaration.sheet) and play.now(target).shape:
                    hit_points.give_temporary(play, target, beast.maxhp or 0, keeper)
            elif results.bond and not _is_too_large(results, play.now(target)):
                bonds.take(play, play.now(actor), play.now(target), results.bond, effect, activity)
            elif effect:
                effects.give(play, target, actor, effect, activity, gripped)


def _afflict(play: Play, results: Results, actor: Creature, target: Creature, of: str) -> None:
    """What monsters do to a body besides damage."""
    if results.drops:
        hit_points.drop(play, target)
    if results.withers:
        hit_points.wither(play, target, play.roll(results.withers, "amount", target, of, actor))
    if results.saps_str:
        hit_points.weaken(play, play.now(target), play.roll(results.saps_str, "amount", target, of, actor))
    if (
        results.exhausts
        and "exhaustion" not in target.defences("immune")
        and (level := min(max(target.exhaustion + results.exhausts, 0), 6)) != target.exhaustion
    ):
        from ledger.engine.characters import follow_exhaustion  # Most steps start sooner without these.

        play.change(target, RULE, exhaustion=level)
        follow_exhaustion(play, target)
    if results.splits:
        from ledger.engine.splitting import split

        split(play, play.now(target))


def _adding(play: Play, actor: Creature, dice: str, effect: NewEffect) -> NewEffect:
    """The dice are rolled now, for the next d20 roll. `held` is the die that an effect holds, which it then loses."""
    if dice == "held":
        holder = next((each for each in actor.effects if each.values("die")), None)
        if holder is None:
            raise Refusal(f"{actor.name} holds no die to add.", RULE)
        dice = holder.values("die")[0]
        effects.end_with_siblings(play, actor, holder, "used")
    amount = f"{play.roll(dice, 'amount', source=actor):+}"
    more = (Modifier(each, amount) for each in ("to-hit", "saves", "checks"))
    return effect._replace(modifiers=(*effect.modifiers, *more), once=True)


def is_earned(branch: Branch, contest: ContestResult | None) -> bool:
    """Whether a maneuver was won or lost by as much as the branch asks."""
    stake = branch.stake
    if stake is None or contest is None:
        return stake is None
    return stake.met(contest.won, contest.margin) if stake.by else contest.won == stake.won


def saving_against(activity: Activity, actor: Creature | None) -> Situation:
    """What a predicate may ask of a save against it."""
    types = damage.types_of(activity)
    given = {name for each in activity.effects for name in each.names}
    given.update(items(activity.words.get("counts-as")))
    return Situation(activity, actor, types=types, against=types | given)


def concentrate(
    play: Play, actor: Creature, activities: Sequence[Activity], contest: ContestResult | None = None
) -> None:
    """Before any roll, so that it lets go of the last spell whatever comes of this one."""
    for activity in activities:
        for each in (activity, activity.on_self):
            for branch in each.branches if each else ():
                effect = branch.results and branch.results.effect
                if effect and effect.concentrate and is_earned(branch, contest):
                    effects.stop_concentrating(play, actor.id)
                    play.concentrator = actor.id
                    return


def require_grippable(play: Play, creature: Creature) -> None:
    if not is_grippable(creature):
        mend = "set it ungrappleable=no" if creature.has("ungrappleable") else "take grappled out of its immune="
        raise Refusal(f"{creature.name} cannot be grappled.", "core.grip", hint=f"To allow it, {mend}.")


def is_grippable(creature: Creature) -> bool:
    return not creature.has("ungrappleable") and "grappled" not in creature.defences("immune")


def as_hold(play: Play, target: Creature, effect: NewEffect | None) -> tuple[str | None, NewEffect | None]:
    """The hold that takes the place of one of a grab's conditions, and the effects that are left."""
    for name in effect.names if effect and not effect.has_ending else ():
        if effect and (hold := play.ruleset.hold_for(name)):
            rest = effect._replace(names=tuple(each for each in effect.names if each != name))
            return None if play.shrugs_off(target, name) else hold, rest
    return None, effect


def _is_too_large(results: Results, target: Creature) -> bool:
    return bool(results.upto and SIZES.index(target.current_size) > SIZES.index(results.upto))


def _move_and_grab(play: Play, results: Results, actor: Creature, target: Creature) -> tuple[NewEffect | None, bool]:
    """It gives the effects that are still to be given, and whether they come with a grip."""
    too_large = _is_too_large(results, target)
    if results.push and not too_large:
        play.ruleset.push(play, actor, target, results.push)
    if results.pull and not too_large:
        play.displace(actor, target, results.pull)
    if results.grab:
        return _grab(play, results.grab, play.now(actor), play.now(target), results.effect, too_large)
    if too_large and (results.effect or results.push or results.pull or results.bond):
        play.emit(Remarked(target.id, "too-large-for-the-rest"))
        return None, False
    return results.effect, False


def _grab(
    play: Play, grab: Grab, actor: Creature, target: Creature, effect: NewEffect | None, too_large: bool
) -> tuple[NewEffect | None, bool]:
    why: Remark
    if too_large:
        why = "too-large-to-grab"
    elif target.id == actor.id or actor.incapacitated or not is_grippable(target):
        why = "ungrabbable"
    else:
        hold, rest = as_hold(play, target, effect)
        play.applied("core.grip")
        if play.ruleset.grab(play, actor, target, hold, grab.dc):
            return rest, True
        why = "ungrabbed"
    play.emit(Remarked(target.id, why))
    return effect if effect and effect.has_ending else None, False
