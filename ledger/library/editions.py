"""The 2014 and 2024 editions."""

from ledger.library.powers import Library
from ledger.model.activity import Modifier
from ledger.model.conditions import Condition
from ledger.model.edition import Edition, Underwater

_EXPOSED, _HINDERED, _STILL = Modifier("attacked", "adv"), Modifier("to-hit", "dis"), Modifier("speed", "0")
_SHAKEN = (_HINDERED, Modifier("checks", "dis"))


def _helpless(name: str, *more: Modifier, crits: bool = False) -> Condition:
    return Condition(name, modifiers=(_EXPOSED, *more), implies=("incapacitated",), fails=("str", "dex"), crits=crits)


def _conditions(*own: Condition) -> dict[str, Condition]:
    """An edition's own, and those that are the same in both."""
    shared = (
        Condition("blinded", modifiers=(_HINDERED, _EXPOSED)),
        Condition("charmed"),
        Condition("deafened"),
        Condition("frightened", modifiers=_SHAKEN),
        Condition("poisoned", modifiers=_SHAKEN),
        Condition("restrained", modifiers=(_STILL, _HINDERED, _EXPOSED, Modifier("dex-saves", "dis"))),
        _helpless("paralyzed", _STILL, crits=True),
        _helpless("unconscious", _STILL, crits=True),
    )
    return {each.name: each for each in (*shared, *own)}


_INVISIBLE = Condition("invisible", modifiers=(Modifier("to-hit", "adv"), Modifier("attacked", "dis")))
_STONE = (Modifier("resist", "all"), _STILL)

EDITION_2014 = Edition(
    year=2014,
    conditions=_conditions(
        Condition("incapacitated"),
        _INVISIBLE,
        _helpless("petrified", *_STONE, Modifier("immune", "poison,poisoned")),
        _helpless("stunned", _STILL),
    ),
    library=Library(2014),
    underwater=Underwater(
        melee=("dagger", "javelin", "shortsword", "spear", "trident"),
        ranged=("crossbow", "net", "javelin", "spear", "trident", "dart"),
        hinders_unarmed=True,
    ),
    exhaustion=(
        {"checks": "dis"},
        {"checks": "dis", "speed": "half"},
        *[{"checks": "dis", "speed": speed, "to-hit": "dis", "saves": "dis"} for speed in ("half", "half", "0")],
    ),
    exhaustion_halves_hp=4,
    surprise_costs_the_turn=True,
)
EDITION_2024 = Edition(
    year=2024,
    conditions=_conditions(
        Condition("incapacitated", initiative="dis"),
        _INVISIBLE._replace(initiative="adv"),
        _helpless("petrified", *_STONE, Modifier("immune", "poisoned")),
        _helpless("stunned"),
    ),
    library=Library(2024),
    underwater=Underwater(melee_types=("piercing",)),
    concentration_dc_cap=30,
    evades_while_incapacitated=False,
    flies_while_incapacitated=False,
    objects_fail_every_save=True,
    fallen_mount_allows_save=True,
    exhaustion=[
        {"speed": f"-{5 * level}", **dict.fromkeys(("checks", "to-hit", "saves"), f"-{2 * level}")}
        for level in range(1, 6)
    ],
    one_slot_a_turn=True,
    regains_all_hit_dice=True,
    least_from_a_hit_die=1,
    shapes_have_own_hp=False,
    countered_spell_keeps_slot=True,
    heavy_weapons_need=13,
)
EDITIONS = (EDITION_2014, EDITION_2024)
