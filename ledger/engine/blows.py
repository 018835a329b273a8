"""Losing HP and regaining them, with all that follows at once."""

from collections.abc import Sequence

from ledger.dice import notation
from ledger.engine import defences, dying, effects
from ledger.engine.base_play import Purpose
from ledger.engine.defences import Portion
from ledger.engine.play import Play
from ledger.model import events as e
from ledger.model.creature import Creature
from ledger.model.effect import Due
from ledger.model.ids import CreatureId

RULE = "core.damage"
BLUDGEONING = "bludgeoning"  # What an attack, a maneuver or a fall deals, if it names no type.
_LEAST_DC = 10


def rolled_on(
    play: Play, target: Creature, dice: str, purpose: Purpose, of: str = "", source: Creature | None = None
) -> list[Portion]:
    """Damage whose dice belong to the one who takes it, as a fall's do."""
    parts = notation.parse(dice).parts()
    return [Portion(play.roll(part, purpose, target, of, source), kind, attack=False) for kind, part in parts]


def land(
    play: Play, target: Creature, portions: Sequence[Portion], cause: str, by: CreatureId | None = None,
    implied: str | None = None, effect: str | None = None, critical: bool = False,
) -> int:  # fmt: skip
    """Deal one blow, and give its damage after defences."""
    target = play.now(target)
    amount, parts = _reckoned(play, target, portions, implied)
    absorbed = min(amount, target.temp)
    left = None if target.hp is None else target.hp - amount + absorbed
    if left is not None and left <= 0 and not target.has("pc"):
        play.applied("core.down")
    play.emit(e.Hurt(target.id, amount, left and max(left, 0), cause, by, absorbed, parts, effect))
    dying.struck(play, target, amount, -min(left or 0, 0), critical)
    concentrating = target.id == play.concentrator or (play.has_effects and play.state.concentrating(target.id))
    if amount and concentrating and not play.now(target).incapacitated:
        play.applied("core.due")
        dc = max(amount // 2, _LEAST_DC)
        dc = min(dc, play.edition.concentration_dc_cap or dc)
        play.emit(e.DueOpened(Due(target.id, "concentration", "concentration", dc, "con", step=play.tray.step)))
    return amount


def sap(play: Play, target: Creature, portions: Sequence[Portion], types: Sequence[str], implied: str | None) -> None:
    """Lower its HP maximum by what a blow dealt of those types. `target` is as the blow found it."""
    counted = [each for each in portions if defences.covers(types, each.type or implied, each.magical, each.attack)]
    amount, now = sum(part.dealt for part in defences.reckoned(target, counted, implied)), play.now(target)
    if amount and now.maxhp and now.hp is not None:
        most = max(now.maxhp - amount, 0)
        play.change(now, RULE, maxhp=most, **({"hp": most} if now.hp > most else {}))
        if not most and now.fate != "dead":
            dying.kill(play, play.now(now))


def cut(play: Play, holder: Creature, victim: Creature, portions: Sequence[Portion]) -> None:
    """Deal a blow to the limb with which one holds the other."""
    grip, (amount, parts) = play.grip(holder, victim), _reckoned(play, holder, portions, BLUDGEONING)
    if grip:
        left = max((holder.limb_hp or 0) - grip.wounds - amount, 0)
        play.emit(e.LimbHurt(holder.id, victim.id, amount, left, parts))
        if not left:
            play.ruleset.sever(play, holder, victim)


def _reckoned(
    play: Play, target: Creature, portions: Sequence[Portion], implied: str | None
) -> tuple[int, tuple[e.Part, ...]]:
    if len(portions) == 1 and not (portions[0].halved or target.temp or defences.has_any(target)):
        rolled, kind, *_ = portions[0]  # Most blows are this plain.
        return max(rolled, 0), (e.Part((kind,), rolled, max(rolled, 0)),) if kind else ()
    parts = defences.reckoned(target, portions, implied)
    for effect in target.in_force() if target.effects else ():
        if effect.once and defences.bears(effect.changes, portions, implied):
            play.used_up.append((target.id, effect))
    if target.temp or any(reason != "saved" for part in parts for reason in part.reasons):
        play.applied(RULE)
    worth_telling = any(part.types or part.reasons for part in parts)
    return sum(part.dealt for part in parts), tuple(parts) if worth_telling else ()


def heal(play: Play, creature: Creature, amount: int, by: CreatureId | None = None) -> None:
    creature, amount = play.now(creature), max(amount, 0)
    if creature.fate == "dead":
        play.emit(e.Remarked(creature.id, "unchanged", "is dead, and cannot be healed"))
    elif creature.effects and (effect := effects.forbidding(creature, "heal")) and not play.declaration.force:
        play.emit(e.Remarked(creature.id, "unchanged", f"cannot regain HP while it has {effect.name}"))
    elif creature.hp is None:
        play.emit(e.Healed(creature.id, amount, None, by))
    else:
        gained = max(min(amount, (creature.maxhp or 0) - creature.hp), 0)
        play.emit(e.Healed(creature.id, gained, creature.hp + gained, by))
        dying.review(play, play.now(creature))


def bolster(play: Play, creature: Creature, temp: int) -> None:
    """It keeps whichever is more, the temporary HP that it has or these."""
    if temp > play.now(creature).temp:
        play.change(creature, RULE, temp=temp)
    else:
        play.emit(e.Remarked(creature.id, "unchanged", "gains no more temporary HP"))
