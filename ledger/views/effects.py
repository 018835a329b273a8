"""An effect in words: what it changes, where it came from and what ends it. Also the saves that are due."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from ledger.base.english import an
from ledger.base.text import counted, listed
from ledger.library.editions import EDITIONS
from ledger.model.activity import Activity, Modifier, NewEffect, Save, Trigger
from ledger.model.creature import Creature
from ledger.model.effect import Due, Effect, Timer
from ledger.model.ids import NOBODY
from ledger.model.predicates import AT_LEAST, HAS, HP_AT_MOST, ONCE_A_TURN, Fact, Predicate, facts
from ledger.model.stats import MINUTE, items
from ledger.model.words import FORBIDDEN, GIVING, Event
from ledger.views.words import Namer, stats

_RESULTS = {
    "heal": "{} HP of healing", "temp": "{} temporary HP", "ends": "an end to {}", "frees": "an end to its grips",
    "push": "a push of {} ft", "pull": "a pull of {} ft", "grab": "a grab", "dashes": "a Dash", "slays": "death",
    "drops": "a drop to 0 HP", "revives": "a return to life", "stabilizes": "an end to its death saves",
    "dispels": "an end to the spells on it", "drain": "half of that heals its dealer", "surges": "one more action",
    "saps": "as much off its HP maximum", "withers": "{} off its HP maximum", "exhausts": "{} to its exhaustion",
    "restores": "its {} restored", "fades": "its penalties ease by 1", "refills": "{} back",
    "regains": "{} back",
}  # fmt: skip
# The words that need no mention beside an `outcome`.
TOLD = frozenset((
    *_RESULTS, *GIVING, "damage", "extra", "type", "on", "off", "save", "dc", "half", "stays", "magical",
    "rolls", "least", "immunizes", "higher", "fleeting", "their-save", "counts-as", "only", "spares", "just-one",
    "escape-dc",
))  # fmt: skip
_UNTIL = {
    "start": "its next turn starts", "end": "its next turn ends", "my-start": "the user's next turn starts",
    "my-end": "the user's next turn ends", "turn": "this turn ends", "down": "it drops",
    "incapacitated": "it is incapacitated", "step": "the step is over",
}  # fmt: skip
_FACTS = {
    "source": "by its source", "ally": "by an ally", "fighting": "they are fighting", "death": "against death",
    "fall": "it falls", "saved": "the save passes",
}  # fmt: skip
_ROLLS = {"adv": "advantage", "dis": "disadvantage"}
_CHANGES = {
    "to-hit": "{} to hit", "attacked": "{} to be hit", "armor": "{} AC", "speed": "speed {}", "grows": "{} size",
    "deals": "{} more damage", "takes": "takes {} more from its source", "ongoing": "{} damage each turn",
    "resist": "resists {}", "immune": "immune to {}", "vulnerable": "vulnerable to {}", "cannot": "cannot {}",
    "lessens": "takes {} from an attack", "ignores": "unharmed by {}", "style": "fights in the style {}",
    "die": "{} to add to a roll", "alters": "a reaction: {}", "absorbs": "healed by {}",
    "weapon-dice": "{} of the weapon's dice", "save-dc": "{} spell DC", "rest-heals": "{} more from a short rest",
    "steadies": "damage cannot break {}",
    "base-ac": "AC {} plus Dex", "least-ac": "AC at least {}", "base-speed": "speed {}", "raises": "{} more maximum HP",
    "combines": "two of {} at once",
    "least-dealt": "deals at least {}", "blocks": "safe from spells up to level {}", "images": "{} images",
    "charges": "{} to use", "at-most": "{} damage left to deal", "enfeebled": "deals {} less",
    "wields": "its weapon deals {}", "healed": "healing is at its most", "wards": "attackers must first save with {}",
    "extra-action": "a further action for one attack or the like", "shares": "its source takes the same damage",
}  # fmt: skip
_WHOLE = {
    ("healed", "hit-dice"): "its hit dice show their most",
    ("d20", "least-15"): "a d20 counts as at least 15",
    ("shares", "held"): "half of its damage goes to the one that it holds",
    ("d20", "reroll-1"): "rolls a 1 again", ("d20", "least-10"): "a d20 counts as at least 10",
    ("d20", "least-score"): "a total is at least its score", ("d20", "by-str"): "may roll with Str",
    ("weapon-dice", "twice"): "rolls the weapon's dice twice", ("attacked", "no-adv"): "no advantage against it",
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
    "healed": "when {who} is healed", "long-rest": "after a long rest", "misses": "when {who} misses",
    "short-rest": "after a short rest", "initiative": "as {who} rolls initiative",
    "would-die": "when {who} would be slain", "ends": "as it ends",
}  # fmt: skip


def changes(effect: Effect) -> list[str]:
    """Those of its own. A condition's go without saying."""
    known = [
        one for each in EDITIONS if effect.name in each.conditions for one in each.conditions[effect.name].modifiers
    ]
    limited: dict[Predicate, list[str]] = {}
    for modifier in (each for each in effect.modifiers if each not in known):
        limited.setdefault(modifier.predicate, []).append(_modifier(modifier))
    found = limited.pop((), []) + [listed(each) + only(predicate) for predicate, each in limited.items()]
    moments: dict[str, list[str]] = {}
    for trigger in effect.triggers:
        moments.setdefault(_trigger(trigger), []).append(when(trigger.event))
    found += [listed(events, "or") + what for what, events in moments.items()]
    return found + ["not while it cannot move"] * effect.dormant


def _modifier(modifier: Modifier) -> str:
    if modifier.selector == "alters" and modifier.predicate:
        return "passes its saves"
    if said := _WHOLE.get((modifier.selector, modifier.value)):
        return said
    if modifier.selector == "sustained":
        return "kept up by fighting"
    if modifier.selector in ("crits", "str-score"):
        return ("a critical from {}" if modifier.selector == "crits" else "Str {}").format(int(modifier.value))
    if modifier.selector == "lessens" and modifier.value != "half":
        return f"takes {modifier.value} less{' from an attack' * (not modifier.predicate)}"
    if modifier.selector == "deals" and modifier.value.startswith("-"):
        return f"{modifier.value[1:]} less damage"
    ability, _, kind = modifier.selector.rpartition("-")
    pattern = _CHANGES.get(modifier.selector) or f"{{}} on {ability.capitalize() + ' ' if ability else ''}{kind}"
    return pattern.format(_ROLLS.get(modifier.value, modifier.value.replace(",", ", ")))


def outcome(activity: Activity, in_full: bool = False) -> list[str]:
    """What it does to one whom it reaches, but for what hangs on an `if=`. `in_full` adds what ends its effects."""
    words = activity.words
    found = []
    branches = [each for each in activity.branches if not each.predicate]
    for dice, kind, _ in (one for each in branches for one in each.damage):
        found.append(f"{dice} {kind} damage" if kind and "[" not in dice else f"{dice} damage")
    found += [pattern.format(listed(items(words[name]))) for name, pattern in _RESULTS.items() if words.get(name)]
    return found + [given(each.results.effect, in_full) for each in branches if each.results and each.results.effect]


def given(new: NewEffect, in_full: bool) -> str:
    """An effect that has no bearer or source yet."""
    own = changes(Effect("", NOBODY, new.modifiers, new.triggers))
    ends = [_UNTIL[new.until]] if new.until else []
    ends += ["it is used"] * new.once + [f"an escape by {listed(items(new.escape), 'or')}"] * bool(new.escape)
    saves = "a save" if (new.tally or 1) == 1 else f"{new.tally} saves"
    worse = f" ({new.worsens} after as many failures)" * bool(new.worsens)
    ends += [f"{saves} at the end of a turn{worse}"] * new.repeat
    lasts = [f"for {duration(new.rounds)}"] if new.rounds else []
    lasts += [f"until {listed(ends, 'or')}"] if ends else []
    lasting = f" {' or '.join(lasts)}" if lasts and in_full else ""
    return listed(new.names) + (f" ({', '.join(own)})" if own else "") + lasting


def _trigger(trigger: Trigger) -> str:
    """What follows its moment."""
    activity = trigger.activity
    happens = outcome(activity)
    rest = {name: value for name, value in activity.words.items() if " " not in name and name not in TOLD}
    happens += [stats(rest)] if rest else []
    if dice := activity.words.get("rolls"):
        least = activity.words.get("least", 1)
        happens = [f"{listed(happens)} if {dice} shows {least} or more" if happens else f"a roll of {dice}"]
    happens += [f"it keeps {activity.words.get('stays', 1)} HP"] * (trigger.event == "would-drop")
    if save := activity.save:
        avoids = "ends it" if trigger.ends_effect else "for half" if save.half else "or else"
        roll = a_save(save)
        order = (
            [roll, avoids, listed(happens)]
            if avoids == "or else"
            else [listed(happens) + "," * bool(happens), roll, avoids]
        )
        return f"{only(trigger.predicate)}: {' '.join(filter(None, order))}"
    told = [listed(happens) + " to the other" * trigger.on_other] * bool(happens) + ["it ends"] * trigger.ends_effect
    return f"{only(trigger.predicate)}: {listed(told)}"


def a_save(save: Save) -> str:
    return an(f"{f'DC {save.dc} ' if save.dc else ''}{save.ability.capitalize()} save")


def when(event: Event, who: str = "it") -> str:
    return _EVENTS[event].format(who=who, whose="its" if who == "it" else f"{who}'s")


def only(predicate: Predicate) -> str:
    if predicate in (("melee", "weapon", "str"), ("weapon", "str")):
        return " in melee" * ("melee" in predicate) + " with Str"
    if predicate == ("melee", "weapon"):
        return " in melee"
    if predicate == (ONCE_A_TURN,):
        return ", once a turn"
    if predicate == ("source",):
        return " by its source"
    return f" if {listed(_either(facts(test)) for test in predicate)}" if predicate else ""


def _either(some: Sequence[Fact]) -> str:
    """Facts that start alike say that only once: the other is fey or undead."""
    starts = groupby(
        some, lambda each: "the other is " * each.other + "not " * each.negated + "against " * each.against
    )
    return " or ".join(start + listed(map(_fact, own), "or") for start, own in starts)


def _fact(fact: Fact) -> str:
    name = re.sub(f"^{HP_AT_MOST}([0-9]+)", r"at \1 HP or fewer", fact.name.replace(AT_LEAST, "damage of at least "))
    name = re.sub("^([a-z]+)>=([0-9]+)", r"it has taken \2 \1 damage in this turn", name)
    return _FACTS.get(name) or re.sub(f"^{HAS}", "one with ", name).replace("-", " ")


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
    if rounds < MINUTE:
        return counted(rounds, "round")
    hours, minutes = divmod(round(rounds / MINUTE), 60)
    if hours >= 48:
        return counted(round(hours / 24), "day")
    parts = ["an hour" if hours == 1 else counted(hours, "hour")] * bool(hours)
    return listed(parts + [counted(minutes, "minute")] * bool(minutes))


def terms(effect: Effect, bearer: str, name: Namer, now: int | None) -> str:
    """What follows its name: ` (+1d4 to hit), until round 11`. `now` is the round, from which a long one is timed."""
    long = [each for each in effect.timers if each.round - (now or 1) > 2 * MINUTE][:1]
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
