"""The terms of a d20 roll. Every roll asks here what its roller's conditions and effects do to it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Literal, NamedTuple

from ledger.base.refusal import Refusal
from ledger.base.text import listed
from ledger.dice import notation
from ledger.engine.play import Play, Quirk, Situation, Term, Terms
from ledger.engine.predicates import NOTHING, holds
from ledger.model.activity import Modifier
from ledger.model.conditions import Condition
from ledger.model.contest import Bonus, BonusDice, Edge, Roll
from ledger.model.creature import Creature
from ledger.model.declaration import PLAIN_SIDE, Side
from ledger.model.effect import Effect
from ledger.model.ids import NOBODY, CreatureId
from ledger.model.stats import ALL_SKILLS, BONUSES
from ledger.model.values import changed

RULE = "core.effect"
_KINDS = {"to-hit": "attack", "checks": "check", "saves": "save"}
_HELD = attrgetter("on")
_PRONE = Condition("prone", "core.attack", (Modifier("to-hit", "dis"),))


class Basis(NamedTuple):
    """What a roll is made with: its own modifier, and which of an effect's words bear on it."""

    modifier: Bonus | None
    kind: Literal["to-hit", "saves", "checks"]
    ability: str | None = None


def skill(
    play: Play, creature: Creature, choices: Sequence[str], rule: str, saving: bool = False, side: Side | None = None
) -> Basis:
    """The roller's choice of skill or ability: the one named, or else the best, and the first on a tie."""
    named, suffix = (side or play.side(creature)).skill, "-save" * saving
    if named and named not in choices:
        raise Refusal(f"{creature.name} rolls {listed(choices, 'or')} here, not {named}.", rule)
    bonuses = [creature.bonus(each + suffix) for each in ((named,) if named else choices)]
    best = max(bonuses)
    return _basis(named or choices[bonuses.index(best)], best, rule, saving)


def casting_ability(play: Play, caster: Creature, rule: str) -> Basis:
    own = play.activity.words.get("modifier") or caster.caster
    return skill(play, caster, [str(own)] if own else ["int", "wis", "cha"], rule)


@lru_cache(maxsize=1024)
def _basis(chosen: str, bonus: int, rule: str, saving: bool) -> Basis:
    modifier = Bonus(bonus, chosen + "-save" * saving, rule)
    return Basis(modifier, "saves" if saving else "checks", BONUSES.get(chosen, chosen))


def roll_of(
    play: Play, creature: Creature, basis: Basis, terms: Iterable[Term] = (), side: Side | None = None,
    situation: Situation = NOTHING,
) -> Roll:  # fmt: skip
    """A creature's d20 roll: its basis, its conditions and effects, what the rule adds, and what the GM gives."""
    side = side or play.side(creature)
    found: Terms = [basis.modifier] if basis.modifier else []
    if (creature := play.now(creature)).is_affected or _has_a_condition(play, creature):
        found += _borne(play, creature, basis, situation)
    found += terms
    bonus_dice = None if side is PLAIN_SIDE else _add_the_gms(found, creature, side)
    modifiers, edges, boons, quirks = [], [], [], []
    for term in found:
        if isinstance(term, Bonus):
            modifiers.append(term)
        elif isinstance(term, Edge):
            edges.append(term)
        elif isinstance(term, BonusDice):
            boons.append(term)
        else:
            quirks.append(term.value)
    is_own = side is play.declaration.own and creature.id == play.declaration.actor
    single = "flat" in side.flags or (is_own and bool(play.words.get("flat")))
    roll = Roll(creature.id, tuple(modifiers), tuple(edges), bonus_dice, True, tuple(boons), "d20", single)
    return _with_quirks(roll, creature, basis.ability or "str", quirks) if quirks else roll


def _borne(play: Play, creature: Creature, basis: Basis, situation: Situation) -> Iterable[Term]:
    """What its own conditions and effects do to the roll."""
    selectors: tuple[str, ...] = (basis.kind, f"{basis.ability}-{basis.kind}") if basis.ability else (basis.kind,)
    if creature.is_affected:
        selectors = (*selectors, "d20", *["crits"] * (basis.ability is None))
        if creature.concerns.isdisjoint(selectors) and not _has_a_condition(play, creature):
            return ()
        about = basis.modifier.label if basis.modifier else "death" * (basis.kind == "saves")
        kinds = (*situation.kinds, *_kinds(creature, basis))
        situation = situation._replace(ability=basis.ability, about=about, kinds=kinds)
    return _terms(play, creature, selectors, creature, situation)


def _kinds(creature: Creature, basis: Basis) -> list[str]:
    label = basis.modifier.label if basis.modifier else ""
    return [
        _KINDS[basis.kind],
        *["skill"] * (label in ALL_SKILLS),
        *["trained"] * (creature.training.get(label, 0) > 0),
    ]


def _with_quirks(roll: Roll, creature: Creature, ability: str, quirks: Sequence[str]) -> Roll:
    better = creature.bonus("str") - creature.bonus(ability) if "by-str" in quirks else 0
    return changed(
        roll,
        modifiers=(*roll.modifiers, *[Bonus(better, "str", RULE)] * (better > 0)),
        edges=tuple(each for each in roll.edges if not (each.advantage and "no-adv" in quirks)),
        critical=min([20, *(int(each) for each in quirks if each[1:].isdigit())]),
        lucky="reroll-1" in quirks,
        least_face=15 if "least-15" in quirks else 10 if "least-10" in quirks else 1,
        least_total=creature.score(ability) if "least-score" in quirks else None,
    )


def _add_the_gms(found: Terms, creature: Creature, side: Side) -> str | None:
    """It gives the dice of the GM's bonus, which are no term."""
    bonus = notation.parse(side.bonus or "0").bound(creature.term).plain
    if bonus.flat:
        found.append(Bonus(bonus.flat, "GM"))
    found += [Edge(kind, "gm-edge") for kind, given in ((True, side.adv), (False, side.dis)) if given]
    return str(bonus.without_flat()) if bonus.terms else None


def use_up(play: Play, roll: Roll) -> None:
    """Note the effects that last `once` and have borne on this roll."""
    used: tuple[Term, ...] = (*roll.modifiers, *roll.edges, *roll.boons)
    play.used_up += [each for term in used for each in play.lent_terms.get((roll.roller, term), ())]


def attacked(play: Play, actor: Creature, target: Creature, situation: Situation) -> Terms:
    """What the target's conditions and effects do to an attack on it."""
    if "attacked" in target.concerns or _has_a_condition(play, target):
        return list(_terms(play, target, ("attacked",), actor, situation, "of-target:"))
    return []


def armor(play: Play, target: Creature, rule: str, situation: Situation) -> list[Bonus]:
    """Its AC, and each effect on it."""
    found = [Bonus(target.bare_armor, "AC", rule)]
    if target.is_affected and (_has_a_condition(play, target) or not target.concerns.isdisjoint(("armor", "least-ac"))):
        found += [term for term in _terms(play, target, ("armor",), target, situation) if isinstance(term, Bonus)]
        for effect in target.in_force():
            for least in effect.values("least-ac"):
                if (short := int(least) - sum(each.amount for each in found)) > 0:
                    found.append(Bonus(short, effect.name, RULE, effect.by))
    return found


def fixed(creature: Creature | None, *modifiers: Bonus | None) -> Roll:
    """A number that nobody rolls for: a DC, an AC or a passive score."""
    return Roll(creature.id if creature else NOBODY, tuple(filter(None, modifiers)), (), None, False)


def is_held(play: Play, creature: str) -> bool:
    return creature in map(_HELD, play.state.grips)


def grip_conditions(play: Play, creature: Creature) -> list[Condition]:
    """What the ruleset makes of the grips on it, each once however many confer it."""
    declared = play.ruleset.vocabulary.conditions
    names = [name for grip in play.state.grips if grip.on == creature.id for name in grip.conditions]
    return [declared[name] for name in dict.fromkeys(names) if name in declared]


def conditions_of(play: Play, creature: Creature) -> list[Condition]:
    """Those of the edition's that it has."""
    known = play.edition.conditions
    return [known[name] for name in play.state.conditions(creature.id) if name in known]


def is_defenceless(play: Play, creature: Creature) -> bool:
    """Whether a hit on it from close by is critical."""
    return bool(creature.effects or creature.fate) and any(each.crits for each in conditions_of(play, creature))


def _has_a_condition(play: Play, creature: Creature) -> object:
    """Whether it may have one that no effect gives it."""
    return creature.fate or creature.prone or (play.state.grips and is_held(play, creature.id))


def _bearings(play: Play, creature: Creature) -> Iterator[tuple[str, str, Sequence[Modifier], Effect | None]]:
    """The name, the rule and the modifiers of each thing that bears on its rolls, and the effect if it is one."""
    conditions = grip_conditions(play, creature) if play.state.grips else []
    if creature.prone:
        conditions += filter(None, (_PRONE, play.ruleset.vocabulary.conditions.get("prone")))
    if creature.fate in ("dying", "stable"):
        conditions.append(play.edition.conditions["unconscious"])
    for condition in conditions:
        yield condition.name, condition.rule, condition.modifiers, None
    for effect in creature.in_force() if creature.is_affected else ():
        if not (effect.conditions and effect.name in creature.defences("immune")):  # An immunity suspends it.
            yield effect.name, "core.condition" if effect.conditions else RULE, effect.modifiers, effect


def _terms(
    play: Play, bearer: Creature, selectors: Sequence[str], roller: Creature, situation: Situation, prefix: str = ""
) -> Iterator[Term]:
    for name, rule, modifiers, effect in _bearings(play, bearer):
        for each in [each for selector in selectors for each in modifiers if each.selector == selector]:
            if each.predicate and not holds(play, each.predicate, bearer, situation, name):
                continue
            if each.selector in ("d20", "crits") or each.value == "no-adv":
                yield Quirk(each.value)
                continue
            label, by = name if rule == RULE else prefix + name, effect.by if effect else None
            for term in _read(
                _bound(each.value, bearer) if effect else _with_option(play, each.value), label, rule, by
            ):
                if effect and effect.once:
                    play.lent_terms.setdefault((roller.id, term), []).append((bearer.id, effect))
                yield term


def _bound(value: str, bearer: Creature) -> str:
    """Only a trait still names its bearer's modifiers. An effect had its source's put in when it was given."""
    dice = None if value in ("adv", "dis") else notation.parse(value)
    return str(dice.bound(bearer.term)) if dice and dice.abilities else value


def _with_option(play: Play, value: str) -> str:
    before, _, rest = value.partition("{")
    return before + play.option(rest.removesuffix("}")) if rest else value


@lru_cache(maxsize=1024)
def _read(value: str, label: str, rule: str, by: CreatureId | None) -> tuple[Term, ...]:
    if value in ("adv", "dis"):
        return (Edge(value == "adv", label, rule, by),)
    dice = notation.parse(value).plain
    flat = [Bonus(dice.flat, label, rule, by)] if dice.flat or not dice.terms else []
    return (*flat, BonusDice(str(dice.without_flat()), label, by)) if dice.terms else tuple(flat)
