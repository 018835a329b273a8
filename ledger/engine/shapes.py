"""Taking another creature's shape, and changing back."""

from collections.abc import Sequence
from typing import Any

from ledger.engine import effects
from ledger.engine.play import Play
from ledger.model.activity import Activity, NewEffect
from ledger.model.creature import BODY, BODY_FLAGS, EXHAUSTION, FLAGS, Creature
from ledger.model.events import Remarked, Shifted
from ledger.model.stats import BONUSES, items
from ledger.model.values import changed

RULE = "core.shape"
_MENTAL = ("int", "wis", "cha")


def shift(play: Play, caster: Creature, target: Creature, new: NewEffect | None, activity: Activity) -> None:
    """With no `into=`, it has only the effect."""
    beast, new = play.declaration.sheet, new or NewEffect((activity.name,))
    if beast is None or target.is_down:
        if beast is None:
            play.emit(Remarked(target.id, "no-shape"))
            effects.give(play, target, caster, new, activity)
        return
    point_out_limits(play, activity, target, [beast])
    revert(play, target)
    play.applied(RULE)
    play.emit(Shifted(target.id, _in_shape(play, play.now(target), beast, str(activity.words["shape"]))))
    effects.give(play, target, caster, new, activity, role="shape")


def _in_shape(play: Play, own: Creature, beast: Creature, how: str) -> Creature:
    """A `wild` shape leaves it its mind and its features, and a `guise` its HP as well."""
    keeps_mind = how != "polymorph"
    body: dict[str, Any] = {name: getattr(beast, name) for name in BODY}
    kept = [each for each in own.powers if (keeps_mind or each.name == EXHAUSTION) and not beast.power(each.name)]
    flags = {each for each in own.flags if each not in BODY_FLAGS and (keeps_mind or each != "evasion")}
    body["powers"] = (*beast.powers, *kept)
    body["flags"] = tuple(each for each in FLAGS if each in flags or (each in BODY_FLAGS and beast.has(each)))
    body["pools"] = (*own.pools, *(each for each in beast.pools if not own.pool(each.name)))
    has_own_hp = play.edition.shapes_have_own_hp and how != "guise" and None not in (own.hp, beast.maxhp)
    if has_own_hp:
        body |= {"hp": beast.maxhp, "maxhp": beast.maxhp}
    elif not play.edition.shapes_have_own_hp:
        body["type"] = own.type
        if beast.maxhp and not (keeps_mind or play.activity.words.get("fleeting")):
            body |= {"temp": max(own.temp, beast.maxhp), "shape_is_temporary": True}
    true_form = changed(own, effects=(), hp=own.hp if has_own_hp else None)
    new = changed(own, shape=beast.name, true_form=true_form, **body)
    if not keeps_mind:
        return new
    new = changed(new, pb=own.pb, training=own.training).with_stats({each: own.score(each) for each in _MENTAL})
    return new.with_stats({each: max(new.bonus(each), beast.bonus(each)) for each in BONUSES if each in beast.training})


def revert(play: Play, creature: Creature) -> None:
    """In 2024, what is left of Polymorph's temporary HP goes too."""
    creature = play.now(creature)
    if creature.true_form is None:
        return
    effects.end(play, "ended", lambda on, each: on.id == creature.id and each.role == "shape")
    own = play.now(creature).in_true_form()
    play.applied(RULE)
    play.emit(Shifted(creature.id, changed(own, temp=0) if creature.shape_is_temporary else own))


def review(play: Play, creature: Creature) -> None:
    is_kept = any(each.role == "shape" for each in creature.effects)
    if not is_kept or creature.is_down or (creature.shape_is_temporary and not creature.temp):
        revert(play, creature)


def point_out_limits(play: Play, activity: Activity, who: Creature, sheets: Sequence[Creature]) -> None:
    """The GM may allow more than the book does, so nothing is refused."""
    from fractions import Fraction  # It is slow to import, and seldom needed.

    form, most = activity.words.get("form"), str(activity.words.get("max-cr") or "")
    most = who.cr or str(who.character_level) if most == "target" else most
    if form and sheets[0].type not in (None, form):
        play.emit(Remarked(who.id, "past-the-limit", str(form)))
    elif most and sum(Fraction(each.cr or 0) for each in sheets) > Fraction(most):
        play.emit(Remarked(who.id, "past-the-limit", most))
    elif flag := next(filter(sheets[0].has, items(activity.words.get("lacks"))), None):
        play.emit(Remarked(who.id, "past-the-limit", f"form that cannot {'fly' if flag == 'flies' else 'swim'}"))
