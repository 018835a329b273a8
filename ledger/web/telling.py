"""What the GM's page says of a step."""

from typing import Any

from ledger.history.fight import Frame
from ledger.views import happenings, phrases, rolls


def told(frame: Frame) -> dict[str, Any]:
    return {
        "number": frame.step.number,
        "verb": frame.step.declaration.verb,
        "outcome": frame.step.result.outcome,
        "headline": phrases.headline(frame),
        "details": details(frame),
    }


def details(frame: Frame) -> list[str]:
    totals = rolls.totals(frame)
    return [*[f"{totals}."] * bool(totals), *happenings.of(frame)]
