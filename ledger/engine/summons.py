"""Creatures that a spell brings into the fight, and takes away again."""

from ledger.base import limits
from ledger.base.names import key
from ledger.engine import effects, results, shapes, turns
from ledger.engine.gm.creatures import first_number, take_out
from ledger.engine.gm.turns import seat_newcomers
from ledger.engine.play import Play
from ledger.model.activity import Activity, NewEffect
from ledger.model.creature import SUMMONED, Creature
from ledger.model.events import Joined
from ledger.model.ids import CreatureId
from ledger.model.values import changed

RULE = "core.summons"


def summon(play: Play, caster: Creature, activity: Activity) -> None:
    """They have the spell's effect, and stay for as long as that lasts."""
    sheet, here = play.declaration.sheet, play.state.creatures
    kind, _, typed = str(activity.words["summons"]).partition(":")
    if activity.words.get("scaled-summons"):
        from ledger.library import spirits

        sheet = spirits.sheet(kind, activity, caster, play.edition)
        message = "After the colon comes how many are summoned."
        play.require(not typed or (typed.isdecimal() and limits.bounded(typed)), message, example=f'summons="{kind}:4"')
    assert sheet is not None
    count = int(typed or 1)
    room = f"An encounter holds at most {limits.CREATURES} creatures. Summon fewer."
    play.require(len(here) + count <= limits.CREATURES, room, RULE)
    shapes.point_out_limits(play, activity, caster, [sheet] * count)
    taken = {key(each.name) for each in here.values()}
    first = first_number(play, sheet.name, count, False) if typed or key(sheet.name) in taken else None
    new = next(iter(activity.effects), NewEffect(()))._replace(names=(SUMMONED,))
    for place in range(count):
        name = sheet.name if first is None else f"{sheet.name} {first + place}"
        play.require(all(key(each.name) != key(name) for each in here.values()), f"{name} is already here.", RULE)
        stats = {"side": caster.team, "init": activity.words.get("init")}
        creature = changed(sheet, name=name, id=CreatureId(f"{play.tray.step}.{place + 1}")).with_stats(stats)
        play.applied(RULE)
        play.emit(Joined(creature))
        effects.give(play, creature, caster, new, activity, role="summoned")
    seat_newcomers(play)
    if activity.on_self:
        results.apply(play, activity.on_self, caster, [caster], results.Occasion(purpose="self"))


def dismiss(play: Play, gone: list[Creature]) -> None:
    """It is done as the step ends, so that nobody vanishes in the middle of a rule."""
    state, ids = play.state, {each.id for each in gone}
    ahead = state.order[: state.order.index(state.turn)] if state.turn in ids and state.turn else None
    play.applied(RULE)
    for creature in gone:
        play.free(creature)
    for creature in gone:
        take_out(play, creature)
    if ahead is not None and state.round:
        turns.start_from(play, sum(each not in ids for each in ahead), state.round)
        turns.pass_the_fallen(play)
