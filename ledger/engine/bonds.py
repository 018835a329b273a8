"""Swallowing, engulfing and attaching. Each is an effect on the victim, so no ruleset need know of it."""

from ledger.base.refusal import Refusal
from ledger.base.text import listed
from ledger.engine import effects
from ledger.engine.play import Play
from ledger.model.activity import Activity, NewEffect
from ledger.model.creature import Creature
from ledger.model.effect import Due, Effect
from ledger.model.events import DueOpened, Remarked
from ledger.model.words import Bond

RULE = "core.bond"
SWALLOWING = "swallowing"  # What `ends=` names to bring up all that a creature has swallowed.


def held_by(play: Play, holder: Creature) -> list[Creature]:
    return [victim for victim, bond in play.state.bonds() if bond.by == holder.id]


def bonds_on(creature: Creature) -> list[Effect]:
    return [each for each in creature.effects if each.is_bond]


def _has_room(play: Play, holder: Creature, activity: Activity) -> bool:
    room = activity.words.get("room", 1 if activity.words.get("grip") == "attached" else None)
    return room is None or len(held_by(play, holder)) < int(room)


def require_room(play: Play, holder: Creature, activity: Activity) -> None:
    """A bite that may also swallow is still a bite."""
    is_a_bite = activity.verb == "attack" and activity.words["grip"] != "attached"
    if not (is_a_bite or play.declaration.force or _has_room(play, holder, activity)):
        held = listed((each.name for each in held_by(play, holder)), most=8)
        cause = f"{holder.name} has {held}, and {activity.name} can hold no more."
        raise Refusal(cause, RULE, hint="Free someone first, or add force.")


def take(play: Play, holder: Creature, victim: Creature, bond: Bond, new: NewEffect | None, activity: Activity) -> None:
    """One who is taken inside is out of every other grip."""
    if victim.id == holder.id or not (play.declaration.force or _has_room(play, holder, activity)):
        play.emit(Remarked(victim.id, "no-room"))
        return
    if bond != "attached":
        play.free(victim, RULE)
    play.applied(RULE)
    new = new or NewEffect(())
    named = (bond.capitalize(), *(each for each in new.names if each != activity.name))
    effects.give(play, victim, holder, new._replace(names=named), activity, role=bond)


def is_walled_off(one: Creature, other: Creature) -> bool:
    """Whether one of them is out of the world's reach, or inside a third creature that the other is not in."""
    if one.id != other.id and (effects.forbidding(one, "interact") or effects.forbidding(other, "interact")):
        return True
    if not any(each.is_bond for each in (*one.effects, *other.effects)):
        return False
    first, second = (next((b.by for b in bonds_on(each) if b.role != "attached"), None) for each in (one, other))
    return first != second and first != other.id and second != one.id


def hurt_from_within(play: Play, holder: Creature, dealer: Creature, amount: int) -> None:
    """Enough of it in one turn calls for a save as that turn ends."""
    for bond in bonds_on(dealer):
        words = bond.activity.words if bond.activity else {}
        if bond.by == holder.id and (enough := int(words.get("regurgitates") or 0)):
            dealt = play.state.this_turn("damage from within", holder.id) if play.state.turn else 0
            play.count_this_turn("damage from within", holder, dealt + amount)
            if dealt < enough <= dealt + amount:
                dc = int(words.get("regurgitate-dc") or 0)
                retch = Activity("regurgitating", words={"save": "con", "dc": dc, "ends": SWALLOWING})
                due = Due(
                    holder.id, "trigger", retch.name, dc, "con", None, play.tray.step, retch, late=bool(play.state.turn)
                )
                play.applied(RULE)
                play.emit(DueOpened(due))


def spit_out(play: Play, holder: Creature) -> None:
    """The swallowed land prone."""
    swallowed = [victim for victim, bond in play.state.bonds() if (bond.by, bond.role) == (holder.id, "swallowed")]
    play.end_bonds(lambda by, _: by == holder.id)
    for victim in swallowed:
        play.knock_prone(victim, RULE)


def review(play: Play) -> None:
    """A holder that falls lets go."""
    for holder in play.each(bond.by for _, bond in play.state.bonds()):
        if holder.has_fallen:
            spit_out(play, holder)
