"""What follows when effects come and go: the triggers that wait for an ending, and the HP that an effect lends."""

from ledger.dice import notation
from ledger.engine import effects
from ledger.engine.hit_points import FLEETING
from ledger.engine.play import Play, SetOff
from ledger.model.creature import Creature
from ledger.model.effect import Effect
from ledger.model.events import EffectEnded, EffectGiven
from ledger.model.state import State
from ledger.model.values import changed

RULE = "core.effect"


def follow(play: Play, before: State) -> None:
    """For each effect that has ended since `before`."""
    here, still = play.state.creatures, set(play.state.given)
    for bearer, name, by in [each for each in before.given if each not in still and each[0] in here]:
        for effect in before.creatures[bearer].effects:
            if effect.is_like(name, by):
                _after(play, here[bearer], effect)


def _after(play: Play, bearer: Creature, effect: Effect) -> None:
    is_waiting = play.declaration.verb in ("rest", "wait")  # Whatever lasts for a turn is long over.
    for trigger in effect.triggers if not bearer.is_out else ():
        if trigger.event == "ends" and not (is_waiting and any(each.until for each in trigger.activity.effects)):
            play.set_off.append(SetOff(bearer.id, effect, trigger, bearer.id, 1))
    if play.state.mark(bearer.id, FLEETING + effect.name):
        play.mark(bearer, FLEETING + effect.name, 0, RULE)
        if bearer.temp:
            play.change(bearer, RULE, temp=0)
    if effect.spell and effect.by == bearer.id and effect.name == effect.spell and not effect.area:
        _end_what_it_kept_up(play, effect)
    if effect.role == "summoned" and effect.activity and effect.activity.words.get("may-rebel"):
        _rebel(play, bearer, effect)


def _end_what_it_kept_up(play: Play, spell: Effect) -> None:
    """Those of its effects that have no clock of their own, as a web's hold has none."""
    effects.end(play, "time", lambda _, each: (each.spell, each.by) == (spell.spell, spell.by) and not each.timers)


def _rebel(play: Play, creature: Creature, effect: Effect) -> None:
    """Once its summoner's concentration breaks, it stays for the rest of its time, on the other side."""
    ended = [each.why for each in play.events if isinstance(each, EffectEnded) and each.creature == creature.id]
    if effect.spell and "concentration" in ended and not creature.is_out:
        play.emit(EffectGiven(creature.id, changed(effect, spell=None)))
        play.change(creature, RULE, side="party" if creature.team == "foes" else "foes")


def follow_maximum(play: Play, creature: Creature) -> None:
    """Bring its HP maximum into line with what its effects add. What that gains, its HP gain too."""
    more = sum(notation.parse(each).flat for each in creature.changes("raises")) - creature.raised
    in_another_body = creature.true_form and creature.true_form.hp is not None
    if more and creature.hp is not None and creature.maxhp is not None and not in_another_body:
        most = max(creature.maxhp + more, 1)
        hp = min(creature.hp + (more if more > 0 and creature.fate != "dead" else 0), most)
        play.change(creature, RULE, maxhp=most, hp=hp, raised=creature.raised + more)
