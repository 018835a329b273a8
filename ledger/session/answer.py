"""What a line gives back to a front."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from ledger.base.advice import joined
from ledger.base.refusal import Refusal
from ledger.history.difference import Difference
from ledger.history.edits import Edit
from ledger.history.fight import Standing
from ledger.model.operations import RULINGS
from ledger.views import data

if TYPE_CHECKING:  # A step has no odds, and starts sooner without their code.
    from ledger.model.chance import Odds
    from ledger.model.choice import Forecast


class Answer(NamedTuple):
    """The result of one line.

    `facts` writes the text only if someone wants it. It never reads the file, so it may be called late.

    `hints` are advice. A script's transcript leaves them out, so that new advice changes nobody's snapshots. `standing`
    is the encounter afterwards, and `edit` what the line wrote or, in a preview, would write. A script's refused line
    has a `refusal`.
    """

    facts: Callable[[], str]
    standing: Standing | None = None
    edit: Edit | None = None
    odds: "Odds | None" = None
    refusal: Refusal | None = None
    forecast: "Forecast | None" = None
    hints: Callable[[], list[str]] = list

    def tell(self) -> str:
        return joined([self.facts(), *self.hints()])

    @property
    def ruled(self) -> Difference | None:
        """What a ruling or an interrupt changed."""
        return self.edit.difference if self.edit and self.edit.operation.kind in (*RULINGS, "interrupt") else None

    @property
    def changed(self) -> list[int]:
        return self.ruled.changed if self.ruled else []

    def json(self, line: int = 1, state: bool = True, news: bool = True) -> dict[str, Any]:
        step, refusal = self.edit.decided if self.edit else None, self.refusal
        return {
            "line": line,
            "ok": refusal is None,
            "error": refusal.message if refusal else None,
            "rule": refusal.rule if refusal else None,
            **data.result(step),
            "changed": self.changed,
            **(data.news(self.ruled) if self.ruled and news else {}),
            **(data.odds(self.odds) if self.odds else {}),
            **(data.forecast(self.forecast, self.standing.state) if self.forecast and self.standing else {}),
            **({"state": data.state(self.standing) if self.standing else None} if state else {}),
        }


Plan = Callable[[], Answer]  # A line that has passed every check. Calling it does the writing.


def saying(text: str) -> Answer:
    return Answer(lambda: text)
