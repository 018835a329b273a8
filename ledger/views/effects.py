"""An effect in words: what it changes, where it came from and what ends it. Also the saves that are due."""

from collections.abc import Iterable

from ledger.base.text import counted, listed
from ledger.library.editions import EDITIONS
from ledger.model.activity import Modifier, Trigger
from ledger.model.creature import Creature
from ledger.model.effect import Due, Effect, Timer
from ledger.model.predicates import AT_LEAST, ONCE_A_TURN, Fact, Predicate, facts
from ledger.model.words import FORBIDDEN, Event
from ledger.views.words import Namer, stats

_MINUTE = 10  # In rounds.
_TOLD_APART = ("damage", "type", "on", "off", "save", "dc", "half", "stays", "magical", "immunizes", "higher")
_ROLLS = {"adv": "advantage", "dis": "disadvantage"}
_CHANGES = {
    "to-hit": "{} to hit", "attacked": "{} to be hit", "armor": "{} AC", "speed": "speed {}", "grows": "{} size",
    "deals": "{} more damage", "takes": "takes {} more from its source", "ongoing": "{} damage each turn",
    "resist": "resists {}", "immune": "immune to {}", "vulnerable": "vulnerable to {}", "cannot": "cannot {}",
    "lessens": "takes {} from an attack", "ignores": "unharmed by {}", "style": "fights in the style {}",
    "die": "{} to add to a roll", "alters": "a reaction: {}", "absorbs": "healed by {}",
    "base-ac": "AC {} plus Dex", "least-ac": "AC at least {}", "base-speed": "speed {}", "raises": "{} more maximum HP",
    "least-dealt": "deals at least {}", "blocks": "safe from spells up to level {}", "images": "{} images",
    "charges": "{} to use", "at-most": "{} damage left to deal", "enfeebled": "deals {} less",
    "wields": "its weapon deals {}", "healed": "healing is at its most", "wards": "attackers must first save with {}",
    "extra-action": "one more action, for one attack or the like", "shares": "its source takes the same damage",
}  # fmt: skip
_WHOLE = {
    ("style", "reactive"): "a reaction in every turn", ("style", "siege"): "double damage to objects",
    ("enfeebled", "half"): "deals half damage", ("wields", "magical"): "its weapons are magical",
    **{("cannot", name): f"cannot {said}" for name, said in FORBIDDEN.items()},
}  # fmt: skip
_EVENTS: dict[Event, str] = {
    "turn-start": "as {whose} turn starts", "turn-end": "as {whose} turn ends", "attacks": "when {who} attacks",
    "hits": "when {who} hits", "is-hit": "when {who} is hit", "casts": "when {who} casts",
    "deals-damage": "when {who} deals damage", "takes-damage": "when {who} takes damage",
    "fails-save": "when {who} fails a save", "drops": "when {who} drops",
    "would-drop": "when {who} would drop", "my-start": "as its source's turn starts",
    "my-end": "as its source's turn ends", "enters": "when {who} enters", "inside": "while {who} is inside",
    "healed": "when {who} is healed", "long-rest": "after a long rest",
    "would-die": "when {who} would be slain", "ends": "as it ends",
}  # fmt: skip


def changes(effect: Effect) -> list[str]:
    """Those of its own. A condition's go without saying."""
    known = [
        one for each in EDITIONS if effect.name in each.conditions for one in each.conditions[effect.name].modifiers
    ]
    found = [_modifier(each) for each in effect.modifiers if each not in known]
    moments: dict[str, list[str]] = {}
    for trigger in effect.triggers:
        moments.setdefault(_trigger(trigger), []).append(when(trigger.event))
    found += [listed(events, "or") + what for what, events in moments.items()]
    return found + ["not while it cannot move"] * effect.dormant


def _modifier(modifier: Modifier) -> str:
    if modifier.selector == "alters" and modifier.predicate:
        return f"passes its saves{_only(modifier.predicate)}"
    if said := _WHOLE.get((modifier.selector, modifier.value)):
        return said + _only(modifier.predicate)
    if modifier.selector == "lessens" and modifier.value != "half":
        return f"takes {modifier.value} less{_only(modifier.predicate) or ' from an attack'}"
    ability, _, kind = modifier.selector.rpartition("-")
    pattern = _CHANGES.get(modifier.selector) or f"{{}} on {ability.capitalize() + ' ' if ability else ''}{kind}"
    return pattern.format(_ROLLS.get(modifier.value, modifier.value.replace(",", ", "))) + _only(modifier.predicate)


def _trigger(trigger: Trigger) -> str:
    """What follows its moment."""
    activity = trigger.activity
    happens = [" ".join(filter(None, (each.dice, each.type, "damage"))) for each in activity.damage]
    rest = {name: value for name, value in activity.words.items() if name not in _TOLD_APART}
    happens += [stats(rest)] if rest else []
    happens += [f"it keeps {activity.words.get('stays', 1)} HP"] * (trigger.event == "would-drop")
    if save := activity.save:
        avoids = "ends it" if trigger.ends_effect else "for half" if save.half else "or else"
        roll = f"a {f'DC {save.dc} ' if save.dc else ''}{save.ability.capitalize()} save"
        order = (
            [roll, avoids, listed(happens)]
            if avoids == "or else"
            else [listed(happens) + "," * bool(happens), roll, avoids]
        )
        return f"{_only(trigger.predicate)}: {' '.join(filter(None, order))}"
    told = [listed(happens) + " to the other" * trigger.on_other] * bool(happens) + ["it ends"] * trigger.ends_effect
    return f"{_only(trigger.predicate)}: {listed(told)}"


def when(event: Event, who: str = "it") -> str:
    return _EVENTS[event].format(who=who, whose="its" if who == "it" else f"{who}'s")


def _only(predicate: Predicate) -> str:
    if predicate == ("melee", "weapon"):
        return " in melee"
    if predicate == (ONCE_A_TURN,):
        return ", once a turn"
    if predicate == ("source",):
        return " by its source"
    return f" if {listed(' or '.join(map(_fact, facts(test))) for test in predicate)}" if predicate else ""


def _fact(fact: Fact) -> str:
    name = fact.name.replace(AT_LEAST, "damage of at least ").replace("-", " ")
    return "the other is " * fact.other + "not " * fact.negated + "against " * fact.against + name


def _endings(effect: Effect, timers: Iterable[Timer], bearer: str, name: Namer) -> list[str]:
    """Each as it follows "until"."""
    found = [_timer(each, name) for each in timers]
    felled = "incapacitated" if effect.until_incapacitated else "down"
    found += [f"{name(bearer)} is {felled}"] * effect.until_down + ["it is used"] * effect.once
    found += [f"a DC {effect.repeat.dc} {effect.repeat.ability.capitalize()} save"] if effect.repeat else []
    found += [f"an escape at DC {effect.dc}"] * bool(effect.escape)
    found += [f"{name(effect.by)} stops concentrating"] * bool(effect.spell)
    return found + [f"{name(effect.by)} lets go"] * effect.gripped


def _timer(timer: Timer, name: Namer) -> str:
    if timer.creature is None:
        return f"round {timer.round}" if timer.round else "the first turn"
    if timer.round:
        return f"{name(timer.creature)}'s turn in round {timer.round}"
    return f"{name(timer.creature)}'s {'' if timer.saved or timer.current else 'next '}turn {timer.moment}s"


def duration(rounds: int) -> str:
    """To the nearest minute, as in `an hour and 10 minutes`."""
    hours, minutes = divmod(round(rounds / _MINUTE), 60)
    parts = ["an hour" if hours == 1 else counted(hours, "hour")] * bool(hours)
    return listed(parts + [counted(minutes, "minute")] * bool(minutes))


def terms(effect: Effect, bearer: str, name: Namer, now: int | None) -> str:
    """What follows its name: ` (+1d4 to hit), until round 11`. `now` is the round, from which a long one is timed."""
    long = [each for each in effect.timers if each.round - (now or 1) > 2 * _MINUTE][:1]
    own, ends = changes(effect), _endings(effect, [each for each in effect.timers if each not in long], bearer, name)
    lasts = [f"for {duration(each.round - (now or 1))}" for each in long] + [f"until {listed(ends, 'or')}"] * bool(ends)
    return (f" ({', '.join(own)})" if own else "") + (f", {' or '.join(lasts)}" if lasts else "")


def told(effect: Effect, bearer: str, name: Namer, now: int | None) -> str:
    """In full, with its source, and with no full stop."""
    source = f", from {name(effect.by)}" if effect.by != bearer else ""
    return f"{effect.name}{source}{terms(effect, bearer, name, now)}{' (secret)' * effect.secret}"


def names(creature: Creature) -> list[str]:
    """Those of its effects that are not conditions or told as grips, once each."""
    own = [each for each in creature.effects if not (each.conditions or each.role == "attached")]
    return sorted(
        {each.name.casefold(): each.name for each in creature.effects if each in own}.values(), key=str.casefold
    )


def save_for(about: str, kind: str = "") -> str:
    """`death save`, or `save against paralyzed`."""
    return f"{about} save" if about in ("death", "concentration") and kind != "repeat" else f"save against {about}"


def due(owed: Due, name: Namer) -> str:
    if owed.pool:
        return f"{name(owed.to)}'s d6 to recharge {owed.pool} ({owed.dc}{' or more' * (owed.dc < 6)})"
    ability = f" {owed.ability.capitalize()}" if owed.ability and owed.kind != "concentration" else ""
    late = ", for the end of the turn" * owed.late
    return f"{name(owed.to)}'s {save_for(owed.about, owed.kind)} (DC {owed.dc}{ability}{late})"


def death_saves(successes: int, failures: int) -> str:
    return f"{counted(successes, 'success', 'successes')} and {counted(failures, 'failure')}"
