"""A table's own maneuvers, powers, classes and the like, as an encounter stores them."""

import attrs

from ledger.base.names import key
from ledger.model.stats import Value
from ledger.model.values import frozen


@frozen
class HouseText:
    """Each maneuver's keys, and each power's words, as the house-rules file gave them. A list has an item a line.

    `tables` have the entries that are in the library's form, by heading and name, each as TOML on one line.
    """

    maneuvers: dict[str, dict[str, Value]] = attrs.field(factory=dict)
    powers: dict[str, str] = attrs.field(factory=dict)
    tables: dict[str, dict[str, str]] = attrs.field(factory=dict)

    def over(self, other: "HouseText | None") -> "HouseText":
        """With those of the other's that it has no name for."""
        other = other or HouseText()
        headings = {**other.tables, **self.tables}
        tables = {each: _over(self.tables.get(each, {}), other.tables.get(each, {})) for each in headings}
        return HouseText(other.maneuvers | self.maneuvers, _over(self.powers, other.powers), tables)


def _over(own: dict[str, str], others: dict[str, str]) -> dict[str, str]:
    taken = set(map(key, own))
    return {name: text for name, text in others.items() if key(name) not in taken} | own
