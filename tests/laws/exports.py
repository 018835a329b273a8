"""The law of exports: whatever the ledger accepted comes back, from its script and from its history."""

import re
from pathlib import Path

from ledger.model.events import Hurt
from ledger.session.session import Session
from ledger.views import data
from tests.laws.fights import state, story


def outcomes(session):
    """What a script keeps: each roll's result, each wound and the state. It may split or drop a GM line."""
    steps = [step for step in session.fight().timeline.steps() if step.result.outcome not in ("conflict", "lapsed")]
    rolls = [(step.label, data.result(step) | {"step": step.declaration.verb}) for step in steps]
    return (
        [(label, result) for label, result in rolls if result["outcome"] != "done" or result["ft"]],
        [(hurt.amount, hurt.hp) for step in session.fight().timeline.steps() for hurt in step.each(Hurt)],
        state(session) | {"conflicts": [], "disputes": [], "unsettled": []},
    )


def assert_both_exports_come_back(run):
    """Export the current encounter of `campaign.db`, and read each export into a ledger of its own."""

    def succeeds(*arguments):
        result = run(*arguments)
        assert result.exit_code == 0, result.output[:2000]

    succeeds("export", "-o", "fight.enc")
    succeeds("export", "--format", "jsonl", "-o", "fight.jsonl")
    # With another seed and table dice, any die that the script failed to write out is a refusal.
    script = Path("fight.enc").read_text(encoding="utf-8")
    script = re.sub(r"seed=-?\d+( dice=table)?", "seed=987654321 dice=table", script, count=1)
    Path("fight.enc").write_text(script, encoding="utf-8")
    succeeds("-f", "played.db", "run", "fight.enc")
    succeeds("-f", "imported.db", "import", "fight.jsonl")
    succeeds("-f", "imported.db", "verify")
    with Session("campaign.db") as original, Session("played.db") as played, Session("imported.db") as imported:
        assert outcomes(played) == outcomes(original)
        assert story(imported) == story(original)
