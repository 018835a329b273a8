"""The 2014 and 2024 editions."""

from ledger.model.conditions import LASTING, Condition
from ledger.model.edition import Edition, Underwater


def _adding(name: str, changes: dict[str, str]) -> dict[str, Condition]:
    return {name: LASTING[name]._replace(changes={**LASTING[name].changes, **changes})}


EDITION_2014 = Edition(
    year=2014,
    conditions=LASTING | _adding("stunned", {"speed": "0"}) | _adding("petrified", {"immune": "poison,poisoned"}),
    underwater=Underwater(
        melee=("dagger", "javelin", "shortsword", "spear", "trident"),
        ranged=("crossbow", "net", "javelin", "spear", "trident", "dart"),
        hinders_unarmed=True,
    ),
    concentration_dc_cap=None,
    evades_while_incapacitated=True,
    flies_while_incapacitated=True,
    objects_fail_every_save=False,
    fallen_mount_allows_save=False,
)
EDITION_2024 = Edition(
    year=2024,
    conditions=LASTING
    | _adding("petrified", {"immune": "poisoned"})
    | {"incapacitated": LASTING["incapacitated"]._replace(initiative="dis")}
    | {"invisible": LASTING["invisible"]._replace(initiative="adv")},
    underwater=Underwater(melee_types=("piercing",)),
    concentration_dc_cap=30,
    evades_while_incapacitated=False,
    flies_while_incapacitated=False,
    objects_fail_every_save=True,
    fallen_mount_allows_save=True,
)
EDITIONS = {each.year: each for each in (EDITION_2014, EDITION_2024)}
