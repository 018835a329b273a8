import re
import subprocess
import sys

import pytest

from ledger import rulesets
from tests.docs.pages import PAGES, ROOT, examples
from tests.docs.tables import refreshed


def test_the_tables_say_what_the_rulesets_declare():
    stale = [page.name for page in PAGES if refreshed(page.read_text("utf-8")) != page.read_text("utf-8")]
    assert not stale, "run: python -m tests.docs.tables"


@pytest.mark.parametrize("name", rulesets.names())
def test_every_ruleset_has_its_tables_and_its_credit(name):
    text = " ".join(" ".join(page.read_text("utf-8").split()) for page in PAGES)
    assert f"<!-- rules: {name} -->" in text and f"<!-- options: {name} -->" in text
    assert rulesets.get(name).credit in text


def test_the_ruleset_on_the_page_about_adding_one_plays(run, tmp_path):
    text = (ROOT / "docs/adding-a-ruleset.md").read_text("utf-8")
    list(examples(text, run))
    (script,) = re.findall(r'title="(.*\.enc)"', text)
    # In a process of its own, as if the folder were in the package.
    program = (
        "import sys, ledger.rulesets, ledger.cli;ledger.rulesets.__path__.append(sys.argv.pop(1)); ledger.cli.main()"
    )
    command = [sys.executable, "-I", "-c", program, tmp_path / "ledger/rulesets", "test", script]
    done = subprocess.run(command, capture_output=True, text=True)
    assert "(3 checks)" in done.stdout and done.returncode == 0, done.stderr
