"""Finding the activity that a line names, and checking that its words make sense together."""

import re
from functools import lru_cache

from ledger.base import names
from ledger.base.names import key
from ledger.base.refusal import Refusal, Unknown
from ledger.base.text import listed, shortened
from ledger.engine.play import Hooks, Play
from ledger.model import limits
from ledger.model.activity import Activity, NewEffect
from ledger.model.conditions import FATES
from ledger.model.creature import Creature
from ledger.model.declaration import Declaration
from ledger.model.effect import Effect
from ledger.model.events import Remarked
from ledger.model.predicates import ONCE_A_TURN
from ledger.model.state import State
from ledger.model.stats import DEFENCES, LASTING, Value, items
from ledger.model.vocabulary import Vocabulary

RULE = "core.power"
EFFECT = "core.effect"


def named(vocabulary: Vocabulary, state: State, declared: Declaration) -> Activity | None:
    """The power that a line names, with its words on top, for what must be known before it is decided."""
    actor, name = state.creatures.get(declared.actor or state.turn or ""), declared.words.get("name")
    if actor is None or not isinstance(name, str) or declared.verb not in ("cast", "item", "act"):
        return None
    power = actor.power(name) or vocabulary.power(name, state.options | declared.options) or Activity(name)
    return power.with_words({word: value for word, value in declared.words.items() if word != "name"})


def reaction(vocabulary: Vocabulary, state: State, declared: Declaration) -> Activity | None:
    """That power, if it answers a step and the line does not play it `in-place`."""
    power = named(vocabulary, state, declared)
    return power if power and power.answers and not declared.words.get("in-place") else None


def declared(power: Activity, actor: Creature, targets: tuple[Creature, ...] = ()) -> Declaration:
    """The step that uses it."""
    return Declaration(power.verb, actor.id, subjects=tuple(each.id for each in targets), words={"name": power.name})


@lru_cache(maxsize=256)
def bare(name: str, verb: str) -> Activity:
    """One with no words."""
    return Activity(name, verb)


def named_power(play: Play, actor: Creature) -> Activity:
    """What a `cast`, an `item` or an `act` names. If nobody knows the name, it does only what the line says."""
    declaration = play.declaration
    name = str(declaration.words.get("name", ""))
    blank = bare(name, declaration.verb)
    if own := actor.power(name):
        play.resolve(own_power=True)
    elif declaration.own_power:
        play.emit(Remarked(actor.id, "no-power", name))
        play.only_recorded = True
        return blank
    power = own or shared(play, name)
    if power is None:
        return blank
    from_library = any(power is each for each in play.declaration.library)
    if (
        from_library
        and power.needs_a_target
        and not (power.words.get("again") and power.on_self)
        and not (declaration.subjects or blank.with_words(declaration.words).is_aimed)
    ):
        play.emit(Remarked(actor.id, "no-target", power.name))
        play.only_recorded = True
        return blank
    if power.is_trait:
        hint = f'To put someone in it: enter NAME "{power.name}"' if power.area else ""
        raise Refusal(f"{power.name} is always on, so needs no line.", RULE, hint=hint)
    if name != power.name:
        play.resolve(words=declaration.words | {"name": power.name})
    play.require(not power.is_situational, f"{power.name} counts in another step.", RULE, hint="Name it in using=.")
    play.applied(RULE)
    return as_chosen(play, actor, power)


def as_chosen(play: Play, actor: Creature, power: Activity) -> Activity:
    """With the words of any power called `NAME (CHOICE)` on top, and the choice in the place of `chosen`."""
    choices, typed = items(power.words.get("choices")), play.declaration.words.get("choice", power.words.get("choice"))
    if not typed and (held := lasting(play, actor, power)) and "level" not in play.declaration.words:
        typed = held.choice
    if not choices:
        typed = None if "using" in play.declaration.words else typed  # It may be for one of those.
        play.require(not typed, f"{power.name} has no choice to make.", RULE, hint="Leave out choice=.")
        return power
    found = names.matches(str(typed), choices) if typed else choices[:1]
    if len(found) != 1:
        cause = f"{power.name} has no choice called {shortened(str(typed))}.{names.did_you_mean(str(typed), choices)}"
        raise Unknown(cause, RULE, hint=f"Use {listed(choices, 'or')}.")
    return power.chosen(found[0], variant(play, actor, power, found[0]))


def lasting(play: Play, actor: Creature, power: Activity) -> Effect | None:
    """The effect by which it may use that spell again: its own, one lent to it, or one on a target who has fallen."""
    if not power.words.get("again"):
        return None
    held = [
        each for each in actor.effects if each.is_like(power.name, each.by if power.words.get("lends") else actor.id)
    ]
    fallen = [each for each in play.state.creatures.values() if each.hp == 0 and not power.on_self]
    held += [each for one in fallen for each in one.effects if (each.spell, each.by) == (power.name, actor.id)]
    return next(iter(held), None)


def variant(play: Play, actor: Creature, power: Activity, which: str) -> dict[str, Value]:
    """The words of any power called `NAME (WHICH)`."""
    found = actor.power(name := f"{power.name} ({which})") or shared(play, name)
    return found.words if found else {}


def shared(play: Play, name: str) -> Activity | None:
    """The house's, or the library's. That one is kept with the step, so that a later library changes no history."""
    if house := play.ruleset.vocabulary.powers.get(key(name)):
        return house
    power = play.edition.library.get(key(name))
    wanted = key(power.name if power else name)
    if kept := next((each for each in play.declaration.library if key(each.name) == wanted), None):
        return kept
    if power:
        play.resolve(library=(*play.declaration.library, power))
    return power


def used(play: Play, actor: Creature, activity: Activity, within: tuple[str, ...] = ()) -> list[Activity]:
    """The powers that `using=` brings in, and those that they bring in."""
    found: dict[str, Activity] = {}
    for name in activity.using:
        typed = () if play.again else items(play.declaration.words.get("using"))
        # Its own Reckless Attack beats the library's Reckless.
        own = [each for each in actor.powers if each.name.lower().startswith(f"{name.lower()} ") and not each.is_trait]
        power = actor.power(name) or (own[0] if len(own) == 1 and name in typed else None)
        power = power or shared(play, name) or _by_prefix(play, actor, name)
        if power is None:
            if (missing := Remarked(actor.id, "no-power", name)) not in play.events:
                play.emit(missing)
            continue
        play.require(key(power.name) not in within, f"{power.name} uses itself.", RULE, hint="Take it out of using=.")
        play.require(not power.is_trait, f"{power.name} is always on.", RULE, hint="Take it out of using=.")
        if name in typed and name != power.name:
            using = ",".join(power.name if each == name else each for each in typed)
            play.resolve(words=play.declaration.words | {"using": using})
        power = as_chosen(play, actor, power) if power.words.get("choices") else power
        for each in (power, *used(play, actor, power, (*within, key(power.name)))):
            found.setdefault(key(each.name), each)
        message = f"One step can use {limits.LISTED} powers at most."
        play.require(max(len(found), len(within)) <= limits.LISTED, message, RULE)
    return list(found.values())


def _by_prefix(play: Play, actor: Creature, name: str) -> Activity | None:
    """A power that has gone is left out, unless it has only now been typed, and so is a mistake."""
    own = {each.name: each for each in actor.powers}
    found = names.matches(name, own)
    found = [each for each in found if key(each).startswith(key(name))] or found
    if len(found) == 1:
        return own[found[0]]
    if play.again or name not in items(play.declaration.words.get("using")):
        return None
    if found:
        raise Refusal(f"using={shortened(name)} could be {listed(found, 'or', most=8)}. Type more of the name.", RULE)
    raise Unknown(
        f"{actor.name} has no power called {shortened(name)}.{names.did_you_mean(name, own)}",
        hint="Give it one with a power line, or see: help powers",
    )


@lru_cache(maxsize=256)
def require_sense(ruleset: Hooks, activity: Activity, own_dc: bool = False) -> None:
    """Refuse a word that lacks another that it needs. One that is cleared, as by `save=none`, is not lacking.

    With `own_dc`, the verb reads `dc=` itself.
    """
    words = activity.words
    if activity.amends:  # Its words are checked with those of the action.
        return
    if "save" not in words and (words.get("half") or (words.get("dc") and not own_dc)):
        word = "half" if words.get("half") else "dc"
        raise Refusal(f"{word} needs save= and its ability.", RULE, example="save=dex dc=13 damage=8d6 half")
    if words.get("upto") and not (activity.effects or words.keys() & {"grab", "gives", "push", "pull", "grip"}):
        raise Refusal("upto needs a grab, a push or an effect to limit.", RULE, example="grab upto=large")
    if words.get("melee") and not any(name.endswith("deals") for name in words):
        raise Refusal("melee needs deals= to limit.", EFFECT, example="deals=+2 melee")
    if "per" in words and not activity.uses:
        raise Refusal("per= needs uses=.", RULE, example="uses=3 per=long")
    if int(words.get("recharge") or 0) > 6:
        raise Refusal("recharge= is the least face of a d6 that brings it back.", RULE, example="recharge=5")
    if "price" in words and not re.fullmatch("[0-9]{1,4}(/[0-9]{1,4}){0,8}", str(words["price"])):
        raise Refusal("price= lists what a slot of each level costs.", RULE, example="price=2/3/5")
    if words.get("worsens") and not words.get("repeat"):
        raise Refusal("worsens= needs a save to repeat.", EFFECT, example="gives=restrained repeat worsens=petrified")
    for trigger in activity.area.inside.triggers if activity.area else ():
        require_sense(ruleset, trigger.activity)
    if activity.is_trait and activity.branches and not activity.area:
        _require_a_trait(activity)
    for results in activity.results if activity.branches else ():
        if effect := results.effect:
            holds = [name for name in effect.names if results.grab and ruleset.hold_for(name)]
            _require_an_effect(ruleset, activity, effect._replace(names=tuple(set(effect.names) - set(holds))))
    if activity.on_self:
        require_sense(ruleset, activity.on_self)


def _require_a_trait(activity: Activity) -> None:
    effects = activity.effects
    is_lasting = len(effects) == 1 and effects[0].names == (activity.name,) and not effects[0].has_ending
    is_lasting |= not activity.branches and bool(activity.words.get("unapplied"))
    if not is_lasting or activity.is_aimed or activity.on_self:
        raise Refusal(
            "What is always on has only modifiers and triggers, with no roll or ending.",
            RULE,
            example="always when=turn-start heal=10",
        )


def _require_an_effect(ruleset: Hooks, activity: Activity, effect: NewEffect) -> None:
    if effect.repeat and not (activity.save or effect.resave):
        raise Refusal("repeat needs a save to repeat.", EFFECT, example="save=wis dc=13 repeat")
    for name in sorted(map(key, effect.names)):
        if name in FATES:
            raise Refusal(f"{name} is not an effect.", EFFECT, hint="Use damage, or set with stable or dead.")
        if name not in (*LASTING, "prone") and name in ruleset.vocabulary.condition_names:
            raise Refusal(f"{name} comes with a grip, and is not an effect.", EFFECT, hint="Use grab or impose.")
    for each in effect.modifiers:
        if ONCE_A_TURN in each.predicate and each.selector not in (
            "deals",
            "takes",
            "lessens",
            "weapon-dice",
            *DEFENCES,
        ):
            raise Refusal(f"{ONCE_A_TURN} goes with damage, defences and triggers, not with {each.selector}=.", EFFECT)
    for trigger in effect.triggers:
        does_more = any(map(trigger.activity.words.get, ("off", "rolls", "fades")))
        if not (trigger.activity.branches or does_more or trigger.event == "would-drop"):
            raise Refusal(f"when={trigger.event} needs something to happen.", EFFECT, example="when=turn-start heal=5")
        if trigger.event in ("enters", "inside"):
            raise Refusal(f"when={trigger.event} is for an area.", EFFECT, example="area when=enters damage=2d4")
        if trigger.on_other and trigger.event.startswith("turn-"):
            raise Refusal(f"when={trigger.event} has no other creature.", EFFECT, hint="Leave out on=other.")
        require_sense(ruleset, trigger.activity)
