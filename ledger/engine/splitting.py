"""A creature that becomes two, as a black pudding does."""

from itertools import count

from ledger.base import limits
from ledger.base.names import key
from ledger.engine.play import Play
from ledger.model.creature import Creature
from ledger.model.events import Joined, OrderSet
from ledger.model.ids import CreatureId
from ledger.model.stats import SIZES
from ledger.model.values import changed

RULE = "core.power"


def split(play: Play, creature: Creature) -> None:
    """Each half is a size smaller, with half of the HP that were left."""
    here, half = play.state.creatures, creature.hp and max(creature.hp // 2, 1)
    play.require(len(here) < limits.CREATURES, f"An encounter holds at most {limits.CREATURES} creatures.", RULE)
    play.change(creature, RULE, hp=half, maxhp=half, size=SIZES[max(SIZES.index(creature.size) - 1, 0)])
    taken = {key(each.name) for each in (*here.values(), *play.state.gone.values())}
    numbered = (f"{creature.name.rstrip('0123456789').strip()} {number}" for number in count(2))
    name = next(each for each in numbered if key(each) not in taken)
    twin = CreatureId(f"{play.tray.step}.{len(here.keys() - play.before.creatures.keys()) + 1}")
    play.emit(Joined(changed(play.now(creature).rested(), name=name, id=twin, init=creature.init)))
    if order := play.state.order if play.state.round else ():
        others = [each for each in order if each != twin]
        at = others.index(creature.id) + 1
        play.emit(OrderSet((*others[:at], twin, *others[at:])))
