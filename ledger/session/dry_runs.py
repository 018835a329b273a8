"""Trying a line in some state of a fight, with nothing written, to learn what it would call for."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from ledger.base.refusal import Refusal
from ledger.engine import activities, strikes
from ledger.engine.decide import decide, interrupts, probed
from ledger.engine.odds import forecast
from ledger.engine.play import NEW, Game, Past
from ledger.engine.probe import Blow, Probe
from ledger.history.edits import last_action
from ledger.history.fight import Fight
from ledger.history.rulings import reaction_to
from ledger.language import steps, tokens
from ledger.model import events as e
from ledger.model.activity import Activity
from ledger.model.choice import Forecast
from ledger.model.contest import Contest
from ledger.model.declaration import Declaration
from ledger.model.state import State
from ledger.session.opened import OpenLedger
from ledger.session.step_reader import StepReader


class DryRun(NamedTuple):
    """What a line would call for if it were played.

    `contests` are all the d20 rolls that may come, and `activity` has the line's words on top.

    `dice` are the others, each with what it is for. Only an action has a `forecast`, unless it has too many dice.
    """

    declaration: Declaration
    contests: Sequence[Contest]
    activity: Activity
    dice: Sequence[tuple[str, str]]
    forecast: Callable[[], Forecast | None] = lambda: None  # Most who try a line have no need of its odds.
    after: State | None = None  # What a GM line leaves.
    blows: Sequence[Blow] = ()  # As they would be on a hit, or on failed saves.
    later: "Sequence[DryRun]" = ()  # Its further strikes.


def tried(session: OpenLedger, fight: Fight, state: State, line: str) -> DryRun:
    """It raises a `Refusal` if the line is illegal there, but never for want of the table's dice."""
    reader = StepReader(session, fight)
    game, declared = reader.game, reader.step(state, steps.read_label(tokens.split(tokens.cleaned(line)).tokens)[1])
    if declared.verb in game.ruleset.vocabulary.gm_lines:
        step, after, *_ = decide(game, state, fight.timeline.latest.operation.steps + 1, declared)
        dice = [(each.purpose, each.dice) for each in step.each(e.Totalled)]
        return DryRun(
            step.declaration,
            [each.contest for each in step.contests],
            Activity(declared.verb, declared.verb),
            dice,
            after=after,
        )
    past = NEW
    if state is fight.timeline.state():
        state, declared, past = where_it_goes(fight, game, declared)
    first, *later = (_probed(game, state, each, past) for each in strikes.each_alone(game, state, declared))
    return first._replace(later=later)


def _probed(game: Game, state: State, declared: Declaration, past: Past) -> DryRun:
    play = probed(game, state, declared, Probe(deep=True), past)
    assert play.probe is not None

    @cache
    def found() -> Forecast | None:
        with suppress(Refusal):
            return forecast(game, state, declared, past)
        return None

    contests = [each.contest for each in play.probe.rolls]
    return DryRun(play.declaration, contests, play.activity, play.probe.dice, found, blows=play.probe.blows)


def where_it_goes(fight: Fight, game: Game, declared: Declaration) -> tuple[State, Declaration, Past]:
    """The state that a new action would be played in, which for a reaction or an interrupt is an earlier one."""
    timeline, state = fight.timeline, fight.timeline.state()
    power = activities.reaction(game.ruleset.vocabulary, state, declared)
    if power and (found := reaction_to(timeline, game, power, declared)):
        return timeline.state_at(found[0].position), *found[1:]
    if interrupts(game, state, declared):
        return timeline.state_at(last_action(timeline).position), declared, NEW
    return state, declared, NEW
