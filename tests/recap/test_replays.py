"""The recap of every fight in `replays/`, for reading as a player would."""

import json
from pathlib import Path

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from ledger import recap
from ledger.lab import scripts

REPLAYS = sorted((Path(__file__).parents[2] / "replays").glob("*/*.enc"))


class Markdown(SingleFileSnapshotExtension):
    file_extension = "md"
    _write_mode = WriteMode.TEXT


@pytest.fixture(scope="module")
def fights():
    with scripts.scratch() as session:
        for path in REPLAYS:
            scripts.run_through(session, scripts.load(str(path)))
        yield dict(zip(REPLAYS, session.encounters.fights(), strict=True))


@pytest.mark.parametrize("path", REPLAYS, ids=lambda path: path.stem)
def test_recap(fights, path, snapshot):
    assert recap.of(fights[path]) + "\n" == snapshot(extension_class=Markdown)


def test_the_campaign_adds_up_its_encounters(fights, snapshot):
    told = json.loads(recap.of_many(fights.values(), "json"))
    assert len(told["encounters"]) == len(REPLAYS)
    for key in ("maneuvers_tried", "escapes_won", "damage_taken", "rounds_held", "d20s"):
        each = sum(row[key] for encounter in told["encounters"] for row in encounter["figures"])
        assert sum(row[key] for row in told["totals"]) == each > 0
    assert "".join(f"- {each['kind']}: {each['text']}\n" for each in told["records"]) == snapshot(
        extension_class=Markdown
    )
