"""`simulate`."""

from typing import Any

import click

from ledger.base.saving import check_output
from ledger.cli import output
from ledger.cli.context import json_option, opened, selection
from ledger.cli.progress import waiting
from ledger.lab.simulation import Question, planning, report, simulated
from ledger.lab.simulation.plan import AREA, ROUNDS, RUNS
from ledger.lab.simulation.script import script


@click.command()
@click.argument("path", required=False, metavar="[SCRIPT]")
@click.option("--at", metavar="STEP|start", help="Start just after a step, or before the first action.")
@click.option("--runs", default=RUNS, metavar="N", show_default=True, help="How many times to play it.")
@click.option("--rounds", default=ROUNDS, metavar="N", show_default=True, help="After so many, it is a draw.")
@click.option("--seed", default=0, metavar="N", show_default=True, help="Another gives other dice.")
@click.option(
    "--tactics",
    multiple=True,
    metavar="NAMES=VERBS",
    help="Verbs and powers in order of preference, or auto (the default), brawl, wrestle or idle. May be repeated.",
)
@click.option("--area", default=AREA, metavar="N", show_default=True, help="How many foes an area catches.")
@click.option("--rules", metavar="RULES", help="Compare with a ruleset or a house-rules file.")
@click.option("--set", "settings", multiple=True, metavar="OPTION=VALUE", help="Compare with this. May be repeated.")
@click.option("--sweep", metavar="NAME=A,B,...", help="Compare with each value of an option, or number of a monster.")
@click.option("--ruling", metavar="LINE", help="Weigh this ruling, from just after its step.")
@click.option("--workers", type=int, metavar="N", help="How many processes to use. [default: every core]")
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster instead.")
@click.option("--show-run", type=int, metavar="K", help="Print only that run of the last variant, as a script.")
@json_option
@click.option("-o", "--output", "page", metavar="REPORT.html", help="Also write a report with charts.")
def simulate(
    path: str | None,
    workers: int | None,
    scheduler: str | None,
    show_run: int | None,
    as_json: bool,
    page: str | None,
    **asked: Any,
) -> None:
    """Play a fight many times: is it too hard, and who wins?

    It plays on from the end of SCRIPT, or from the encounter as it stands, and writes nothing to the ledger. A prepared
    fight meets the party as they stand, and a finished one is played from its start. Ctrl-C gives the result so far.

    \b
    ledger simulate --sweep goblin=4,6,8
    ledger simulate --ruling "overrule 4 adv"
    ledger simulate --at start --tactics ana,bo=wrestle
    ledger simulate duel.enc --sweep attack_penalty=0,2,4 -o report.html
    """
    if show_run is not None and (as_json or page):
        raise click.UsageError("--show-run prints a script, so it does not go with --json or -o.")
    if page and page != "-":
        check_output(page)
    question = Question(**asked)
    if path:
        plan = planning.of_script(path, question, selection().encounter)
    else:
        plan = planning.planned(opened(existing=True), question)
    if show_run is not None:
        output.deliver(script(plan, show_run), None)
        return
    with waiting("Simulating") as bar:

        def progress(done: int, total: int) -> None:
            bar.done, bar.total = done, total

        found = simulated(plan, workers, scheduler, progress)
    if as_json:
        output.say_json(report.data(found))
    elif page != "-":
        output.say(report.text(found))
    if page:
        from ledger.lab.simulation.page import html

        output.deliver([html(found)], page)
