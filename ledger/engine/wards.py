"""What stands between an attack and its target: a ward that takes a save to get past, and false images.

The GM's word on a hit or a miss stands, so neither counts then.
"""

from ledger.engine import effects, predicates, saving, terms
from ledger.engine.play import Play, Situation
from ledger.model.activity import Activity, Save
from ledger.model.contest import Bonus, Pairing
from ledger.model.creature import Creature
from ledger.model.effect import Effect
from ledger.model.events import Remarked

RULE = "core.effect"
_IMAGE = "image's AC"
_DRAWS_ON = (11, 8, 6)  # In 2014, the least d20 on which one, two or three images draw an attack.


def turning_aside(play: Play, activity: Activity, actor: Creature, target: Creature) -> Effect | None:
    """The ward that the actor has failed its save against, if any."""
    if play.declaration.outcome or play.probe or actor.id == target.id:
        return None
    situation = Situation(activity, actor, amount=len(activity.damage))
    for effect, modifier in predicates.modifiers(play, target, ("wards",), situation):
        save = Save(modifier.value, effect.dc or target.spell_save_dc)  # type: ignore[arg-type]
        if not saving.withstands(play, actor, save, Situation(other=target, magical=True), effect.name):
            return effect
    return None


def faced(play: Play, activity: Activity, actor: Creature, target: Creature, usual: Pairing) -> Pairing:
    """What the attack roll is made against."""
    if ward := turning_aside(play, activity, actor, target):
        return Pairing(target.id, "lost", label=ward.name, rule=RULE)
    if play.edition.year == 2014 and (found := _images(play, actor, target)):
        effect, count = found
        if _roll(play, "1d20", target, effect) >= _DRAWS_ON[min(count, len(_DRAWS_ON)) - 1]:
            return Pairing(target.id, "ac", terms.fixed(target, Bonus(10 + target.bonus("dex"), _IMAGE, RULE)))
    return usual


def spends_an_image(play: Play, actor: Creature, target: Creature, pairing: Pairing) -> bool:
    """After a hit. If it has struck an image, that is gone, and the attack has failed."""
    if (found := _images(play, actor, target)) is None:
        return False
    effect, count = found
    if play.edition.year == 2014:
        is_struck = bool(pairing.against and pairing.against.modifiers[0].label == _IMAGE)
    else:
        is_struck = _roll(play, f"{count}d6kh1" if count > 1 else "1d6", target, effect) >= 3
    if is_struck:
        play.emit(Remarked(target.id, "image", str(count - 1)))
        effects.count_down(play, target, effect, "images")
        play.outcome, play.margin = "failure", None
    return is_struck


def _images(play: Play, actor: Creature, target: Creature) -> tuple[Effect, int] | None:
    if play.declaration.outcome or play.probe or play.has(actor, "blinded"):
        return None
    return next(((each, int(count)) for each in target.in_force() for count in each.values("images")), None)


def _roll(play: Play, dice: str, target: Creature, effect: Effect) -> int:
    face = play.roll(dice, "amount", target, effect.name)
    play.emit(Remarked(target.id, "rolled", effect.name))
    return face
