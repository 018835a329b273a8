"""A simulation that the GM's page has asked for. It runs on a thread of its own, so play goes on meanwhile."""

import threading
from collections.abc import Iterator
from typing import Any

from ledger.base.refusal import Refusal
from ledger.base.text import quoted
from ledger.lab import simulation
from ledger.lab.simulation import page, report
from ledger.lab.simulation.plan import AREA
from ledger.session.session import Session
from ledger.web import advice

_MOST_MOVED = 3


class Job:
    """`head` is that of the fight as it was asked about."""

    def __init__(self, number: int, plan: simulation.Plan, head: str) -> None:
        self.number, self.head, self.stop = number, head, threading.Event()
        self._done, self._total = 0, plan.question.runs
        self._found: simulation.Findings | None = None
        self._refusal = "The simulation stopped on a fault, which the server's window shows."
        self._thread = threading.Thread(target=self._run, args=(plan,), daemon=True)
        self._thread.start()

    def _run(self, plan: simulation.Plan) -> None:
        try:
            self._found = simulation.simulated(plan, progress=self._count, stop=self.stop)
        except Refusal as refusal:
            self._refusal = advice.for_a_form(refusal)

    def _count(self, done: int, total: int) -> None:
        self._done, self._total = done, total

    def end(self) -> None:
        self.stop.set()
        self._thread.join()

    def json(self) -> dict[str, Any]:
        told = {"id": self.number, "running": self._thread.is_alive(), "done": self._done, "total": self._total}
        if told["running"]:
            return told
        if self._found is None:
            return told | {"text": self._refusal}
        found = self._found
        result = {
            "head": self.head,
            "sentences": [f"It {report.scope(found)}"] * found.stopped + report.sentences(found),
            "charts": [{"title": title, "bars": bars} for title, bars in _charts(found)],
            "uses": report.uses_table(found.variants[0]),
            "smallPrint": [report.scope(found)] * (not found.stopped) + report.small_print(found),
        }
        return told | {"result": result}

    def report(self) -> str:
        if self._found is None:
            raise Refusal("That simulation has no result yet.")
        return page.html(self._found)


def _charts(found: simulation.Findings) -> Iterator[tuple[str, list[dict[str, Any]]]]:
    """The page has no other variant than a ruling's."""

    def bar(label: str, share: float) -> dict[str, Any]:
        return {"label": label, "share": share, "text": report.percent(share)}

    first, *ruled = found.variants
    for moved in (each for variant in ruled for each in variant.moved[:_MOST_MOVED]):
        title = moved.what[0].upper() + moved.what[1:]
        yield title, [bar("As played", moved.before), bar("With the ruling", moved.after)]
    if report.leads_with_the_party(found) and not ruled:
        yield "The party's chances", [bar(*each) for each in report.party_chart(first).items()]
        return
    for title, variant in zip(("Who wins as played", "Who wins with the ruling"), found.variants, strict=False):
        wins = [bar(side, each.share) for side, each in variant.wins.items()]
        yield title if ruled else "Who wins", wins


class Simulations:
    """One at a time, since each uses every core."""

    def __init__(self) -> None:
        self._latest: Job | None = None

    def start(self, session: Session, sent: dict[str, Any]) -> dict[str, Any]:
        """`tactics` are by creature."""
        ruling, runs, tactics, at = sent.get("ruling"), sent.get("runs"), sent.get("tactics", {}), sent.get("at")
        area = sent.get("area", AREA)
        if not (isinstance(runs, int) and isinstance(area, int) and isinstance(tactics, dict)):
            raise Refusal("A simulation needs a number of runs.")
        state = session.fight().timeline.state()
        lists = tuple(f"{quoted(state.name(each))}={verbs}" for each, verbs in tactics.items() if verbs)
        question = simulation.Question(
            runs=runs, tactics=lists, ruling=str(ruling) if ruling else None, at=str(at) if at else None, area=area
        )
        try:
            plan = simulation.planned(session, question)
        except Refusal as refusal:
            raise Refusal(advice.for_a_form(refusal)) from None
        if self._latest:
            self._latest.stop.set()
        self._latest = Job(self._latest.number + 1 if self._latest else 1, plan, session.head())
        return self._latest.json()

    def close(self) -> None:
        if self._latest:
            self._latest.end()

    def find(self, number: object) -> Job:
        if self._latest is None or str(self._latest.number) != str(number):
            raise Refusal("Another simulation has taken the place of this one.")
        return self._latest
