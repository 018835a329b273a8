"""Trying a line in some state of a fight, with nothing written, to learn what it would call for."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from ledger.base.refusal import Refusal
from ledger.engine.decide import decide, interrupts, probed
from ledger.engine.odds import forecast
from ledger.engine.probe import Probe
from ledger.history.edits import last_action
from ledger.history.fight import Fight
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
    forecast: Forecast | None = None
    after: State | None = None  # What a GM line leaves.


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
    if state is fight.timeline.state() and interrupts(game, state, declared):
        state = fight.timeline.state_at(last_action(fight.timeline).position)
    play, found = probed(game, state, declared, Probe(deep=True)), None
    assert play.probe is not None
    with suppress(Refusal):
        found = forecast(game, state, declared)
    return DryRun(play.declaration, [each.contest for each in play.probe.rolls], play.activity, play.probe.dice, found)
