"""The public `simulate`."""

import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ledger.base.text import printable
from ledger.lab.simulation import Findings, Question, planning, report, simulated
from ledger.lab.simulation.page import html
from ledger.lab.simulation.plan import AREA, ROUNDS, RUNS
from ledger.lab.simulation.script import script
from ledger.session.api import Ledger

Path = str | os.PathLike[str]


class Simulation:
    """What `simulate` found. `runs`, `seed` and `variants` are the keys of `ledger simulate --json`."""

    def __init__(self, found: Findings) -> None:
        data = report.data(found)
        self._found = found
        self.runs: int = data["runs"]
        self.seed: int = data["seed"]
        self.variants: list[dict[str, Any]] = data["variants"]

    @property
    def text(self) -> str:
        return printable(report.text(self._found))

    @property
    def html(self) -> str:
        return html(self._found)

    def script(self, run: int) -> str:
        """That run of the last variant, counted from 1, with every die."""
        return "".join(f"{line}\n" for line in script(self._found.plan, run))

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Simulation(runs={self.runs}, variants={[each['name'] for each in self.variants]})"


def simulate(
    fight: Ledger | Path,
    *,
    at: int | str | None = None,
    runs: int = RUNS,
    rounds: int = ROUNDS,
    seed: int = 0,
    tactics: Mapping[str, str | Iterable[str]] | None = None,
    rules: Path | None = None,
    options: Mapping[str, object] | None = None,
    sweep: tuple[str, Iterable[object]] | None = None,
    ruling: str | None = None,
    area: int = AREA,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Simulation:
    """Play a `Ledger`'s encounter, or the last one of a script file, to its end many times. It writes nothing.

    The keywords are the flags of `ledger simulate`, with `options` for `--set`.
    `progress` is called with the runs done and the runs wanted. Ctrl-C gives the result so far.
    """
    question = Question(
        None if at is None else str(at),
        runs,
        rounds,
        seed,
        [f"{names}={_joined(verbs)}" for names, verbs in (tactics or {}).items()],
        None if rules is None else os.fspath(rules),
        [f"{name}={_typed(value)}" for name, value in (options or {}).items()],
        f"{sweep[0]}={_joined(sweep[1])}" if sweep else None,
        ruling,
        area,
    )
    if isinstance(fight, Ledger):
        plan = planning.planned(fight._session, question)
    else:
        plan = planning.of_script(os.fspath(fight), question)
    return Simulation(simulated(plan, workers, scheduler, progress))


def _joined(values: Iterable[object]) -> str:
    return values if isinstance(values, str) else ",".join(map(_typed, values))


def _typed(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)
