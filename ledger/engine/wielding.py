"""A weapon in one creature's hands: its ability, its magic, its grip, its mastery and the wielder's style."""

from functools import lru_cache

from ledger.dice import notation
from ledger.dice.pool import Pool as DicePool
from ledger.dice.sums import Dice
from ledger.engine.play import Play
from ledger.model import words as w
from ledger.model.activity import Activity
from ledger.model.creature import Creature
from ledger.model.stats import Value, items


def wielded(play: Play, actor: Creature, weapon: Activity) -> tuple[Activity, str]:
    """The weapon with all that worked into its words, and the ability that it attacks with."""
    assert weapon.attack
    words, styles = weapon.words, actor.changes("style")
    ability = "dex" if weapon.attack.ranged and weapon.kind != "unarmed" else "str"
    if not styles and w.WIELDING.keys().isdisjoint(words):
        return weapon, ability
    dice = str(words.get("versatile") if words.get("two-handed") and words.get("versatile") else weapon.dice or "0")
    dice = str(play.declaration.words.get("damage") or dice)
    if words.get("trained") and "str" in notation.parse(dice).abilities:
        ability = "str"  # A thrown weapon goes by the same ability as in melee.
    is_martial = "martial-arts" in styles and _is_a_monks(weapon)
    if words.get("finesse") or is_martial:
        ability = max(("str", "dex"), key=actor.bonus)
    ability = max((ability, str(words.get("modifier") or ability)), key=actor.bonus)
    bonus = actor.bonus(ability)
    is_paired = "two-weapon" in styles and not words.get("two-handed")
    added = min(bonus, 0) if words.get("off-hand") and not is_paired else bonus
    damage = notation.parse(dice).bound(lambda name: added if name in ("str", "dex") else actor.term(name))
    if is_martial and actor.unarmed and "damage" not in play.declaration.words:
        damage = _with_the_larger_die(damage, notation.parse(actor.unarmed))
    if styles and words.get("two-handed") and not weapon.attack.ranged:
        damage = _in_style(damage, *styles)
    found: dict[str, Value] = {"modifier": ability, **({"damage": str(damage)} if weapon.dice else {})}
    if magic := words.get("magic"):
        found |= {"damage": str(notation.parse(f"({damage})+{magic}")), "magical": True}
    if isinstance(mastery := words.get("mastery"), str):
        from ledger.library.powers import words_of
        from ledger.library.weapons import MASTERIES

        found |= words_of(MASTERIES.get(mastery, "").format(bonus=max(bonus, 0), dc=8 + bonus + actor.pb))
        found |= {name: words[name] for name in ("push", "dc") if name in play.declaration.words}
    return weapon.with_words(found), ability


def _is_a_monks(weapon: Activity) -> bool:
    """Of those that the library does not know, any light one is."""
    is_light = weapon.kind in ("unarmed", "dagger", "light") and not weapon.words.get("trained")
    return is_light or "monk" in items(weapon.words.get("properties"))


def _with_the_larger_die(damage: Dice, own: Dice) -> Dice:
    if len(damage.sides) != 1 or len(own.sides) != 1:
        return damage
    return damage.with_each_pool(lambda pool: pool._replace(sides=max(pool.sides, own.sides[0])))


def is_too_heavy(play: Play, actor: Creature, weapon: Activity) -> bool:
    if "heavy" not in items(weapon.words["properties"]):
        return False
    if least := play.edition.heavy_weapons_need:
        return actor.score("dex" if weapon.words.get("ranged") else "str") < least
    return actor.current_size in ("tiny", "small")


@lru_cache(maxsize=256)
def _in_style(damage: Dice, *styles: str) -> Dice:
    """Great Weapon Fighting rerolls a 1 or a 2 in 2014, and counts it as 3 in 2024."""

    def styled(pool: DicePool) -> DicePool:
        pool = pool._replace(rerolled=range(1, 3)) if "reroll-low" in styles and pool.sides > 2 else pool
        return pool._replace(least=3) if "raise-low" in styles and pool.sides > 2 else pool

    return damage.with_each_pool(styled)
