"""An actor's items as actions and traits."""

from collections.abc import Iterator

from ledger.bestiary import markup
from ledger.bestiary.actions import ActionText, Section
from ledger.bestiary.foundry import weapons
from ledger.bestiary.foundry.derived import Actor, identifier
from ledger.bestiary.foundry.description import Description
from ledger.bestiary.foundry.document import Document, dig
from ledger.bestiary.prose import attacks, damage, traits
from ledger.bestiary.values import plain
from ledger.model.activity import Activity

_EXTRA_ATTACKS = {"extra-attack": 2, "two-extra-attacks": 3, "three-extra-attacks": 4, "thirsting-blade": 2}
_SECTIONS: dict[str, Section] = {
    "action": "action", "bonus": "bonus action", "reaction": "reaction", "legendary": "legendary action",
    "mythic": "legendary action", "lair": "lair action",
}  # fmt: skip


def listed(actor: Actor) -> Iterator[ActionText]:
    """A character's items have a rulebook's text, which is not a stat block's, so it has only its Multiattack here."""
    for item in weapons.in_hand_first(actor):
        name = str(item.source.get("name") or "Attack")
        if actor.type == "character" and not traits.is_multiattack(name):
            continue
        weapon = None if traits.is_multiattack(name) else weapons.read(actor, item, name)
        text = Description(actor, item, weapon).text()
        if weapon:
            _compare_with_text(actor, weapon, text)
        wielded = weapon and _with_two_hands(actor, item, weapon)
        yield ActionText(_with_uses(item, name), text, wielded, _section(item, bool(weapon)), trusted=True)
        for each in weapons.further(actor, item, weapon) if weapon else ():
            yield ActionText(each.name, "", each, trusted=True)
    if actor.type != "character" and (
        spells := [_with_uses(item, str(item.source.get("name"))) for item in actor.owned("spell")]
    ):
        yield ActionText("Spells", ", ".join(spells), section="trait")


def _with_two_hands(actor: Actor, item: Document, weapon: Activity) -> Activity:
    """Before activities, a monster's weapon may have the dice without the property."""
    if "ver" not in item.words("properties") and (item.stored("activities") or not item.word("damage.versatile")):
        return weapon
    larger = weapons.read(actor, item, weapon.name, two_handed=True)
    return weapon.with_words({"versatile": larger.dice}) if larger and larger.dice != weapon.dice else weapon


def extra_attacks(actor: Actor) -> int | None:
    """A character's number of attacks, which Foundry leaves to the names of its features."""
    features = [identifier(item) for item in actor.owned("feat")]
    counts = [count for start, count in _EXTRA_ATTACKS.items() if any(f.startswith(start) for f in features)]
    fighter = actor.levels.get("fighter", 0)
    counts += [count for level, count in ((5, 2), (11, 3), (20, 4)) if fighter >= level]
    return max(counts, default=None)


def _section(item: Document, attacks: bool) -> Section:
    kinds = [str(dig(each, "activation.type")).lower() for each in weapons.activities(item).values()]
    kinds = [kind for kind in (*kinds, item.word("activation.type")) if kind in _SECTIONS]
    if attacks:
        return _SECTIONS[kinds[0]] if kinds else "action"
    return _SECTIONS[kinds[0]] if kinds and "trait" not in item.words("properties") else "trait"


def _with_uses(item: Document, name: str) -> str:
    """The name as a stat block prints it, with its recharge or its uses a day."""
    recovery = item.stored("uses.recovery")
    first = recovery[0] if isinstance(recovery, list) and recovery else {}
    face = dig(first, "formula") if dig(first, "period") == "recharge" else item.stored("recharge.value")
    if "(" in name:
        return name
    costs = [dig(each, "activation") for each in weapons.activities(item).values()] + [item.stored("activation")]
    cost = next((dig(each, "value") or dig(each, "cost") for each in costs if dig(each, "type") == "legendary"), None)
    if cost in (2, 3):
        return f"{name} (Costs {cost} Actions)"
    if face:
        return f"{name} (Recharge {face}{'' if str(face) == '6' else '-6'})"
    per = {"day": "Day", "lr": "Day", "sr": "Rest"}.get(str(dig(first, "period") or item.stored("uses.per")))
    return f"{name} ({item.stored('uses.max')}/{per})" if per and item.stored("uses.max") else name


def _compare_with_text(actor: Actor, weapon: Activity, text: str) -> None:
    printed = attacks.read(plain(" ".join(markup.lines(text))), weapon.name, [])
    if printed and printed.hit not in (None, weapon.hit):
        actor.assumed.append(f"{weapon.name} hits at {weapon.hit:+} as in Foundry, not its text's {printed.hit:+}")
    rolled = damage.total(damage.parts_of(weapon.dice)) if weapon.dice else "nothing"
    if printed and printed.damage and (told := damage.total(printed.damage)) != rolled:
        actor.assumed.append(f"{weapon.name} deals {rolled} as in Foundry, not its text's {told}")
