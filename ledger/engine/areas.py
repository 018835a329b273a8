"""Areas and auras. There is no map, so a creature is in one by having its effect."""

from ledger.base import names
from ledger.base.refusal import Refusal, Unknown
from ledger.base.text import listed, shortened
from ledger.engine import effects, predicates
from ledger.engine.play import Play, Situation, Uncalled
from ledger.model.activity import Activity, NewEffect
from ledger.model.creature import Creature
from ledger.model.effect import Effect
from ledger.model.events import EffectChanged, Remarked
from ledger.model.values import changed

RULE = "core.area"


def of(creature: Creature) -> list[Activity]:
    """Those that it has cast, and its auras."""
    cast = [each.activity for each in creature.effects if each.role == "area" and each.activity]
    return cast + [each for each in creature.powers if each.area and each.is_trait]


def find(play: Play, typed: str, by: str | None) -> tuple[Creature, Activity]:
    here = [each for each in play.state.creatures.values() if by in (None, each.id) and not each.has_fallen]
    known = [(source, area) for source in here for area in of(source)]
    wanted = list(dict.fromkeys(names.matches(typed, [area.name for _, area in known])))
    found = [(source, area) for source, area in known if area.name in wanted]
    if not found:
        all_names = list(dict.fromkeys(area.name for _, area in known))
        others = f"The areas are {listed(all_names, most=8)}." if known else "Nobody has cast one, or has an aura."
        cause = f"There is no area called {shortened(typed)}.{names.did_you_mean(typed, all_names)} {others}"
        raise Uncalled(cause, RULE) if play.past.events else Unknown(cause, RULE)
    if len(wanted) > 1:
        raise Refusal(f"{typed} could be {listed(wanted, 'or', most=8)}. Type more of the name.", RULE)
    if len(found) > 1:
        owners = listed((source.name for source, _ in found), most=8)
        raise Refusal(f"{owners} each have {wanted[0]}.", RULE, hint="Say whose it is with by=NAME.")
    return found[0]


def lay(play: Play, caster: Creature, area: Activity) -> None:
    """The caster has an effect for as long as the area lasts. One that helps has its caster in it."""
    play.applied(RULE)
    effects.end(play, "ended", lambda _, each: each.by == caster.id and each.area == area.name)
    own = next(iter(area.on_self.effects), None) if area.on_self else None
    effects.give(play, caster, caster, (own or NewEffect(()))._replace(names=(area.name,)), area, role="area")
    if area.area and area.area.inside.modifiers and not area.is_harmful:
        enter(play, caster, caster, area)


def enter(play: Play, creature: Creature, source: Creature, area: Activity, moving: bool = False) -> None:
    """Only one that is `moving` into it sets off what waits for that."""
    assert area.area
    inside = area.area.inside
    if creature.id == source.id:  # The area's own name is taken, by the effect that keeps it up.
        inside = inside._replace(names=(f"In {area.name}", *inside.names[1:]))
    play.applied(RULE)
    effects.give(play, creature, source, inside, area, area=area.name)
    if moving:
        predicates.notice(play, "enters", play.now(creature), Situation(area, source))


def leave(play: Play, creature: Creature, source: Creature, area: Activity) -> None:
    """What the area keeps up with no ending of its own, as Web does its hold, stays behind too."""

    def is_of_it(effect: Effect) -> bool:
        is_kept_up = effect.spell == area.name and not effect.timers and effect.role != "area"
        return effect.by == source.id and (effect.area == area.name or is_kept_up)

    if not any(map(is_of_it, creature.effects)):
        play.emit(Remarked(creature.id, "not-inside", area.name))
    play.applied(RULE)
    effects.end(play, "left", lambda on, effect: on.id == creature.id and is_of_it(effect))


def review(play: Play) -> None:
    """Nobody is in an area that has gone. An aura that helps is still while its owner is incapacitated."""
    here = play.state.creatures
    for bearer, effect in [(each, effect) for each in here.values() for effect in each.effects if effect.area]:
        source = here.get(effect.by)
        area = next((each for each in of(source) if each.name == effect.area), None) if source else None
        if source is None or area is None or (area.is_trait and source.has_fallen and not source.has("pc")):
            effects.end_with_siblings(play, bearer, effect, "ended")
        elif effect.dormant != (still := area.is_trait and not (area.is_harmful or source.keeps_up(area))):
            play.emit(EffectChanged(bearer.id, changed(effect, dormant=still)))
