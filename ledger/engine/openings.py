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
    found = []
    for power in actor.powers:
        is_addition = power.is_situational or (power.adds_to_a_hit and not power.stands_alone)
        if is_addition and not any(matches(each, [power.name]) for each in using):
            with suppress(Refusal):
                probed(game, state, changed(declared, words=declared.words | {"using": ",".join([*using, power.name])}))
                found.append(power)
    return found
