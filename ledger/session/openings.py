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
from ledger.views import features, fixes
from ledger.views.dialect import for_typists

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
    """Once a turn: at its first attack or spell for what changes that, and at its first hit for what adds to one."""
    actions = [each for each in frames if _is_an_attack(each.step) or each.step.declaration.verb == "cast"]
    actor = actions[0].before.creatures.get(actions[0].step.declaration.actor or "") if actions else None
    if not (actor and (actor.powers or actor.classes)):
        return []
    actions = [each for each in actions if each.step.declaration.actor == actor.id]
    timeline = fight.timeline
    this_turn = takewhile(lambda step: not step.first(TurnStarted), map(timeline.step, timeline.backwards()))
    own = [each for each in islice(this_turn, _REACH) if each.declaration.actor == actor.id]
    earlier = [each for each in own if _is_an_attack(each) or each.declaration.verb == "cast"]
    found = []
    for step, before, after in actions:
        is_first_hit = _hit(step) and not any(map(_hit, earlier))
        powers = openings.might_apply(game, before, step.declaration) if is_first_hit or not earlier else []
        powers = [each for each in powers if (is_first_hit if each.adds_to_a_hit else not earlier)]
        fitting = (each.name for each in powers if each.amends or _is_an_attack(step))
        for title, names in features.grouped(fitting).items():
            example = next((each for each in names if "(" in each), names[0])
            using = ",".join(map(typed, (*items(step.declaration.words.get("using")), example)))
            fix = fixes.overruling("If it applies", step.number, f"using={using}")
            found.append(advised(f"{actor.name} has {title}.", fix))
        for name, weapon in openings.further_attacks(game, after, step).items():
            if is_first_hit if name == "Cleave" else not earlier:
                line = f" To make it: {typed(actor.name)} attack NAME with={typed(weapon)} using={typed(name)}"
                found.append(f"{name} may give {actor.name} one more attack.{for_typists(line)}")
        earlier.append(step)
    return found[:_MOST]


def _is_an_attack(step: Step) -> bool:
    return bool(step.own_contest and step.own_contest.contest.pairings[0].kind == "ac")


def _hit(step: Step) -> bool:
    return _is_an_attack(step) and step.result.outcome == "success"
