"""What a ruling prints."""

import pytest

PIT = ("encounter Pit rules=levels seed=1", "add Ana athletics=+5 hp=20", "add Bo athletics=+3 hp=20", "order ana bo")


@pytest.mark.parametrize(
    "lines",
    [
        pytest.param(
            ("ana grapple bo 14 vs 9", "follow 12 vs 4", "damage bo 5", "next", "overrule 4 vs bonus=+20"),
            id="a conflict, a lapsed offer and damage to check",
        ),
        pytest.param(("ana grapple bo 5 vs 9", "overrule 4 adv because she had help"), id="a new die"),
        pytest.param(("ana grapple bo t15 vs 9", "overrule 4 dis"), id="a called total that needs its dice"),
        pytest.param(("ana grapple bo 14 vs 9", "replace 4 ana trip bo"), id="replace"),
        pytest.param(("ana trip bo 9 vs 10", "preview insert 4 set bo athletics=+9"), id="a preview of insert"),
        pytest.param(("ana trip bo 14 vs 9", "void 2"), id="a voided creature"),
        pytest.param(("ana trip bo 14 vs 9", "overrule 2 hp=30 size=large"), id="a GM line"),
        pytest.param(("ana grapple bo 14 vs 9", "next", "rewind 4"), id="rewind"),
        pytest.param(("ana grapple bo 14 vs 9", "overrule 4 2", "undo"), id="undo of a ruling"),
    ],
)
def test_it_can_be_read_aloud(book, lines, snapshot):
    assert [book.do(line) for line in (*PIT, *lines)][-1].text == snapshot
