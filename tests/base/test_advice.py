"""A fix stays with its row however the text is put together, and text that only looks like one has none."""

import pickle

from ledger.base.advice import Fix, advised, fixes, joined, rows, without_fix
from ledger.base.refusal import Refusal
from ledger.views.layout import paragraphs, titled

VOID = Fix("If it no longer should", "void 9", "Take step 9 out")
ROW = advised("Step 9 still stands.", VOID)


def test_a_fix_keeps_to_its_row():
    text = paragraphs(["One", "Two\nThree"], [], titled("To check:", [str(ROW), ROW]))
    assert text.split("\n")[6] == "  Step 9 still stands. If it no longer should: void 9"
    assert fixes(text) == fixes(joined(rows(text))) == {6: VOID}


def test_a_row_can_be_told_without_its_fix():
    assert without_fix(ROW) == "Step 9 still stands."
    assert without_fix(str(ROW)) == ROW


def test_a_refusal_comes_whole_from_another_process():
    refusal = pickle.loads(pickle.dumps(Refusal("Too late.", "core.due", hint="Or add force.", fix=VOID)))
    assert (refusal.cause, refusal.fix, fixes(str(refusal))) == ("Too late.", VOID, {0: VOID})
    assert str(refusal) == "Too late. If it no longer should: void 9\nOr add force. [core.due]"
