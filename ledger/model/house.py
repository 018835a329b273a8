"""A table's own maneuvers and powers, as an encounter stores them."""

import attrs

from ledger.base.names import key
from ledger.model.stats import Value
from ledger.model.values import frozen


@frozen
class HouseText:
    """Each maneuver's keys, and each power's words, as the house-rules file gave them. A list has an item a line."""

    maneuvers: dict[str, dict[str, Value]] = attrs.field(factory=dict)
    powers: dict[str, str] = attrs.field(factory=dict)

    def over(self, other: "HouseText | None") -> "HouseText":
        """With those of the other's that it has no name for."""
        other, own = other or HouseText(), set(map(key, self.powers))
        powers = {name: words for name, words in other.powers.items() if key(name) not in own}
        return HouseText(other.maneuvers | self.maneuvers, powers | self.powers)
