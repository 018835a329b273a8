"""A stat block in the bestiary."""

from collections.abc import Iterable
from typing import Any

import attrs

from ledger.base.names import key
from ledger.model.activity import Activity, replacing
from ledger.model.creature import Creature
from ledger.model.stats import Value
from ledger.model.values import frozen

# How far the reader went: 1 read no more of an attack than its bonus and its dice, and 2 no uses, spells or traits.
DEPTH = 3
# What is added to a weapon's name for another way of using it.
VARIANTS = {"grab": " (grab)", "charge": " (charge)", "other": " (alternative)"}
_DEPENDENT = {"save": ("dc", "half", "repeat"), "grab": ("upto",), "gives": ("rounds", "until", "repeat")}


@frozen
class Passage:
    """What the sheet does not hold of one action, trait or list of defences.

    `became` is `weapon`, `power` or `stats`, or is empty if none of it is automated. `terms` say when it may be used
    and on whom, and `left` is the text that the GM must apply.
    """

    name: str
    section: str = "action"
    became: str = ""
    terms: str = ""
    left: str = ""


@frozen
class Correction:
    """A GM's `set`, `weapon` or `power` line. `name` is the weapon's or the power's.

    Only the words that were typed are kept, so that all the others still come from the file.
    """

    verb: str
    name: str = ""
    words: dict[str, Value] = attrs.field(factory=dict)

    def applied(self, sheet: Creature) -> Creature:
        if self.verb == "set":
            # An entry is always at full health.
            hp = self.words.get("maxhp", self.words.get("hp", sheet.hp))
            return sheet.with_stats(self.words | {"hp": hp, "maxhp": hp})
        on = not self.words.get("off")
        if self.verb == "power":
            power = sheet.power(self.name) or Activity(self.name)
            words = self._over({"verb": power.verb, **power.words})
            return attrs.evolve(
                sheet, powers=replacing(sheet.powers, Activity(power.name, words.pop("verb"), words), on)
            )
        blank = Activity.weapon(self.name, "natural" if self.words.get("grab") else "other")
        old = next((each for each in sheet.weapons if key(each.name) == key(self.name)), blank)
        new = Activity(old.name, "attack", self._over(old.words))
        return attrs.evolve(sheet, weapons=replacing(sheet.weapons, new, on))

    def _over(self, stored: dict[str, Value]) -> dict[str, Any]:
        """`none` and `no` take a word away, along with any that would mean nothing without it."""
        words = {
            name: value
            for name, value in (stored | self.words).items()
            if "from" in stored or (value is not None and value is not False)  # It must cover the library's word.
        }
        idle = [word for lost in stored.keys() - words.keys() for word in _DEPENDENT.get(lost, ())]
        return {name: value for name, value in words.items() if name not in idle}


@frozen
class Entry:
    """`assumed` says, a phrase each, what the file did not give.

    `sheet` has the `corrections` in it. If there are any, `printed` is the sheet as the file gave it.
    """

    sheet: Creature
    source: str = ""
    assumed: tuple[str, ...] = ()
    passages: tuple[Passage, ...] = ()
    depth: int = 1
    corrections: tuple[Correction, ...] = ()
    printed: Creature | None = None

    def corrected(self, corrections: Iterable[Correction]) -> "Entry":
        """With these corrections in place of any that it has."""
        sheet = printed = self.printed or self.sheet
        kept = tuple(corrections)
        for each in kept:
            sheet = each.applied(sheet)
        return attrs.evolve(self, sheet=sheet, corrections=kept, printed=printed if kept else None)
