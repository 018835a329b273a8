"""Advice on what could still be added to the steps of a line."""

from collections.abc import Callable, Sequence
from itertools import islice, takewhile

from ledger.base.advice import Fix, advised
from ledger.base.text import typed
from ledger.engine import openings
from ledger.engine.areas import of as areas_of
from ledger.engine.play import Game
from ledger.history.fight import Fight, Frame
from ledger.model.declaration import Declaration
from ledger.model.events import TurnStarted
from ledger.model.state import State
from ledger.model.stats import items
from ledger.model.step import Step
from ledger.session.rulebooks import game_of
from ledger.views import fixes

__all__ = ["areas_of", "hints", "reactions"]

_MOST = 4
_MOST_STRIKES = 12
_REACH = 30  # How far back a turn is looked through, where no order bounds it.


def hints(game: Game, fight: Fight, frames: Sequence[Frame]) -> list[str]:
    """`fight` is as it was before the line."""
    found: dict[object, str] = {}
    for step, before, _ in frames:
        for each in openings.reactions_to(game, before, step):
            who, name = before.name(each.actor or ""), str(each.words["name"])
            line = " ".join([typed(who), *[each.verb] * (each.verb == "cast"), typed(name)])
            found.setdefault(line, advised(f"{who} could answer with {name}.", Fix("To do so", line, f"{who}: {name}")))
    return [*list(found.values())[:_MOST], *_might_apply(game, fight, frames)]


def reactions(fight: Fight, seen_as: Callable[[State], State] = lambda state: state) -> list[Declaration]:
    """Those that could answer the last line's steps, each at the first. `seen_as` adjusts the states for that."""
    game, timeline, found = game_of(fight), fight.timeline, dict[object, Declaration]()
    places = (place for place in timeline.backwards() if not timeline.step(place).declaration.reacts_to)
    for place in islice(places, _MOST_STRIKES):
        step, before = timeline.step(place), timeline.state_at(place.position)
        if step.first(TurnStarted):
            break
        found |= {(each.actor, each.words["name"]): each for each in openings.reactions_to(game, seen_as(before), step)}
        if step.declaration.actor and not (step.declaration.strike or step.declaration.answers):
            break
    return list(found.values())


def _might_apply(game: Game, fight: Fight, frames: Sequence[Frame]) -> list[str]:
    """Once a turn: at its first attack for what changes the roll, and at its first hit for what adds to that."""
    actor = frames[0].before.creatures.get(frames[0].step.declaration.actor or "")
    attacks = [each for each in frames if _is_an_attack(each.step)]
    if not (actor and actor.powers and attacks):
        return []
    timeline = fight.timeline
    this_turn = takewhile(lambda step: not step.first(TurnStarted), map(timeline.step, timeline.backwards()))
    earlier = [each for each in islice(this_turn, _REACH) if each.declaration.actor == actor.id and _is_an_attack(each)]
    found = []
    for step, before, _ in attacks:
        is_first_hit = _hit(step) and not any(map(_hit, earlier))
        for power in openings.might_apply(game, before, step.declaration) if is_first_hit or not earlier else ():
            if is_first_hit if power.adds_to_a_hit else not earlier:
                using = ",".join(map(typed, (*items(step.declaration.words.get("using")), power.name)))
                fix = fixes.overruling("If it applies", step.number, f"using={using}")
                found.append(advised(f"{actor.name} has {power.name}.", fix))
        earlier.append(step)
    return found[:_MOST]


def _is_an_attack(step: Step) -> bool:
    return bool(step.own_contest and step.own_contest.contest.pairings[0].kind == "ac")


def _hit(step: Step) -> bool:
    return step.result.outcome == "success"
