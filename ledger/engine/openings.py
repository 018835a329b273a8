"""What could still be added to a step that has been played: a reaction, or a feature in `using=`."""

from contextlib import suppress

from ledger.base.names import matches
from ledger.base.refusal import Refusal
from ledger.engine import activities
from ledger.engine.decide import decide_again, probed
from ledger.engine.play import Game, Past
from ledger.model.activity import Activity
from ledger.model.creature import Creature
from ledger.model.declaration import Declaration
from ledger.model.state import State
from ledger.model.stats import items
from ledger.model.step import Step
from ledger.model.values import changed
from ledger.model.vocabulary import Vocabulary

# Nobody types in a spell list, so a caster is taken to have the reactions that its class could.
_CLASS_REACTIONS = {"Shield": {"sorcerer", "wizard"}, "Counterspell": {"sorcerer", "warlock", "wizard"}}


def reactions_to(game: Game, state: State, step: Step) -> list[Declaration]:
    """Each reaction that could answer the step, which began in that state, and would be of use."""
    vocabulary, found = game.ruleset.vocabulary, []
    for creature in state.creatures.values():
        for power in _reactions_of(vocabulary, state, creature, step):
            declared = changed(activities.declared(power, creature), reacts_to=step.number)
            if _is_of_use(state, power, declared, step):
                with suppress(Refusal):
                    probed(game, state, declared, past=Past(cause=lambda now: decide_again(game, now, step).trial))
                    found.append(declared)
    return found


def _reactions_of(vocabulary: Vocabulary, state: State, creature: Creature, step: Step) -> list[Activity]:
    """Its own, and those of the library that its class or a die that it holds would give it."""
    names = ["Inspiration"] if creature.changes("die") else []
    if creature.classes and (step.declaration.verb == "cast" or creature.id in step.declaration.targets):
        names += [name for name, classes in _CLASS_REACTIONS.items() if not classes.isdisjoint(creature.class_levels)]
    shared = (vocabulary.power(name, state.options) for name in names if not creature.power(name))
    return [each for each in (*creature.powers, *shared) if each and each.answers]


def _is_of_use(state: State, power: Activity, declared: Declaration, step: Step) -> bool:
    """Nobody counters a friend, or adds to a roll that has succeeded."""
    from ledger.engine import reactions  # Most steps start sooner without it.

    who = state.creatures.get(reactions.whom(power, declared, step) or "")
    if who is None or not reactions.has_cause(power, declared, step):
        return False
    is_a_foe = who.team != state.creatures[declared.actor or ""].team
    if power.answers == "rolls":
        return any(each.verdicts[0].won == is_a_foe for each in step.contests if each.contest.roll.roller == who.id)
    return is_a_foe or power.answers != "casts"


def might_apply(game: Game, state: State, declared: Declaration) -> list[Activity]:
    """The actor's own powers that this action could be `using`, and is not: those that hang on a choice or a map."""
    actor, using = state.creatures[declared.actor or ""], items(declared.words.get("using"))
    named = [each for each in actor.powers if any(matches(name, [each.name]) for name in using)]
    for power in named:  # It grows by what each brings in.
        named += [each for each in map(actor.power, power.using) if each and each not in named]
    unnamed = [each for each in actor.powers if each not in named]
    if any(each.amends for each in named):  # A spell takes one Metamagic.
        unnamed = [each for each in unnamed if not each.amends]
    return [each for each in unnamed if _is_an_addition(actor, each) and _allows(game, state, declared, each)]


def _is_an_addition(actor: Creature, power: Activity) -> bool:
    """Which spell a free casting is for is the player's to know, so that is not pointed out."""
    if power.amends:
        return power.is_situational and not _gives_an_attack(power) and "no-slot" not in items(power.words["amends"])
    if power.adds_to_a_hit:
        return not (power.stands_alone or power.words.get("unasked"))
    is_new = not any(each.name in new.names for each in actor.effects for new in power.effects)
    aims = any(each.selector in ("to-hit", "deals") for new in power.effects for each in new.modifiers)
    return aims and is_new and power.cost.time == "free" and not power.answers


def _gives_an_attack(power: Activity) -> bool:
    return power.amends and power.words.get("cost") == "free"


def _allows(game: Game, state: State, declared: Declaration, power: Activity) -> bool:
    using = ",".join([*items(declared.words.get("using")), power.name])
    try:
        probed(game, state, changed(declared, words=declared.words | {"using": using}))
    except Refusal:
        return False
    return True


def further_attacks(game: Game, state: State, step: Step) -> dict[str, str]:
    """Each feature or mastery that gives one more attack after this one, with its weapon. `state` is after it."""
    declared = step.declaration
    actor, made = state.creatures.get(declared.actor or ""), step.result.weapon
    weapon = next((each for each in actor.weapons if each.name == made), None) if actor else None
    if actor is None or weapon is None or state.turn not in (None, actor.id):
        return {}
    found = {each.name: weapon.name for each in actor.powers if _gives_an_attack(each)}
    if weapon.words.get("mastery") == "cleave" and step.result.outcome == "success":
        found["Cleave"] = weapon.name
    nicks = [each.name for each in actor.weapons if each.words.get("mastery") == "nick"]
    if nicks and weapon.kind in ("dagger", "light"):
        found["Nick"] = nicks[-1]
    return found
