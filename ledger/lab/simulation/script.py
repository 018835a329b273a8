"""One run as a script, with every die."""

from ledger.base.refusal import Refusal
from ledger.history import rerun
from ledger.lab.simulation.moves import Repertoire
from ledger.lab.simulation.plan import Plan
from ledger.lab.simulation.run import Run
from ledger.language.script import script_lines
from ledger.session.house_rules import first_lines
from ledger.session.rulebooks import lexicon_for


def script(plan: Plan, number: int) -> list[str]:
    """That run of the last variant, after the steps that lead to its start."""
    question, variant = plan.question, plan.variants[-1]
    if not 1 <= number <= question.runs:
        raise Refusal(f"There is no run {number}. They go from 1 to {question.runs:,}, which --runs sets.")
    start, lexicon = variant.start, lexicon_for(variant.start.setup)
    prelude = rerun.as_stored(start.setup.start(lexicon.vocabulary), variant.prelude)
    run = Run(Repertoire(start), question.seed, number)
    played = rerun.Playthrough(start.state, [decision for _, decision in run.steps(question.rounds)])
    steps = [(each.step, before) for part in (prelude, played) for before, each in part.frames()]
    # They are written together, since a reaction names its cause by the number that it will have.
    lines, run_begins = (
        list(script_lines(steps, lexicon)),
        len(list(script_lines(steps[: len(variant.prelude)], lexicon))),
    )
    lines[run_begins:run_begins] = ["", f"# Run {number} with seed {question.seed}: {variant.name}."]
    end = f"# The win goes to {run.winner}." if run.winner else "# It is a draw."
    return [*first_lines(start.setup, plan.title), *lines, end]
