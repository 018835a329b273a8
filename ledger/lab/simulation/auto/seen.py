"""A creature has whatever of the library's it has been seen to use, although no line gave it that."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from ledger.base.names import key
from ledger.engine.casting import slots_of
from ledger.lab.simulation.plan import Auto
from ledger.model.declaration import Declaration
from ledger.model.state import State
from ledger.model.stats import Value, items
from ledger.model.step import Step

_ANYONES = ("dash", "disengage", "dodge", "help", "hide", "inspiration", "ready")

Seen = Counter[tuple[str, str]]  # By creature and name.


def used_in(steps: Iterable[Step]) -> Seen:
    found: Seen = Counter()
    for step in steps:
        declared = step.declaration
        if declared.actor and not (step.is_idle or (declared.tie and declared.tie.is_strike)):
            named = [*items(declared.words.get("using")), str(declared.words.get("name", ""))]
            found.update((declared.actor, key(each)) for each in named if each)
    return found


def power_lines(state: State, auto: Mapping[str, Auto], in_all: Seen, so_far: Seen) -> Iterator[Declaration]:
    """What would cost something, but has nothing here to count it, is used as often as it was from here on."""
    for actor, name in in_all:
        power, creature = state.vocabulary.power(name, state.options), state.creatures.get(actor)
        if not (power and creature and actor in auto) or creature.power(power.name) or name in _ANYONES:
            continue
        if key(power.name) in auto[actor].listed or power in auto[actor].spells:
            continue
        words: dict[str, Value] = {"name": power.name}
        is_free = power.level == 0 or (power.level is None and not power.stands_alone)
        if not (is_free or creature.pool_for(power) or (power.level and slots_of(creature))):
            words |= {"uses": in_all[actor, name] - so_far[actor, name]} | (
                {"spends": power.name} if power.cost.pool else {}
            )
        if int(words.get("uses", 1) or 0) > 0:
            yield Declaration("power", subjects=(creature.id,), words=words)
