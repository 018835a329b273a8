"""Every format gives the same creature, however its file was saved."""

import json
import unicodedata

import pytest

from ledger.base.refusal import Refusal
from tests.bestiary.samples import DATABASE, FILES, RECORDS, SAVED_AS, WRESTLER, changed, only, problem, reading

SAVED = {
    "clean": str.encode,
    **SAVED_AS,
    "blank lines": lambda text: ("\n \n" + text.replace("\n", "\n\n")).encode(),
    "code fence": lambda text: f"```text\n{text}\n```\n".encode(),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("kind", FILES)
def test_a_file_reads_the_same_however_it_was_saved(kind, saved):
    entry = only(SAVED[saved](FILES[kind]))
    assert (entry.sheet, entry.assumed) == (WRESTLER, ())


@pytest.mark.parametrize("case", [str.upper, str.lower])
@pytest.mark.parametrize("kind", FILES)
def test_letter_case_changes_only_the_names(kind, case):
    sheet = only(case(FILES[kind])).sheet
    assert (sheet.name, sheet.stats()) == (case("Bog Wrestler"), WRESTLER.stats())
    assert [(w.kind, w.hit, w.dice) for w in sheet.weapons] == [
        ("natural", 7, "2d6+4"),
        ("other", 4, "1d4+1"),
    ]


@pytest.mark.parametrize("kind", [kind for kind in FILES if kind != "fight-club"])
def test_accents_are_composed_and_tags_come_off_a_name(kind):
    typed = unicodedata.normalize("NFD", "Écu’s <i>Bog")
    name = only(FILES[kind].replace("Bog Wrestler", typed)).sheet.name
    assert name == "Écu’s Bog"


def test_a_name_cannot_carry_controls():
    name = "\x1b[31mBog\x00\n\u202eWrestle\u0301r\ud800"
    assert only(changed(DATABASE, {"name": name})).sheet.name == "Bog Wrestlér"


@pytest.mark.parametrize("kind", RECORDS)
@pytest.mark.parametrize(
    "wrapped",
    [
        lambda record: json.dumps([record, record]),
        lambda record: json.dumps({"count": 2, "results": [record, record]}),
        lambda record: "{0}\n{0}\n".format(json.dumps(record)),
        lambda record: '{{"Bog": {0}, "Bog": {0}}}'.format(json.dumps(record)),
        lambda record: "// saved by hand\n[{0}, /* again */ {0},]".format(json.dumps(record)),
    ],
)
def test_records_are_found_in_any_wrapper_and_a_repeated_name_is_numbered(kind, wrapped):
    result = reading(wrapped(RECORDS[kind]))
    assert [entry.sheet.name for entry in result.entries] == ["Bog Wrestler", "Bog Wrestler 2"]
    assert "Bog Wrestler 2" in result.notes[-1]


def test_a_numbered_name_avoids_one_that_the_file_has():
    names = ["Rat", "RAT", "Rat 2", "Rat"]
    entries = reading([changed(DATABASE, {"name": name}) for name in names]).entries
    assert [entry.sheet.name for entry in entries] == ["Rat", "RAT 3", "Rat 2", "Rat 4"]


def test_json_survives_a_word_processor():
    text = json.dumps(changed(RECORDS["open5e-1"], {"wisdom_save": -1})).replace(": -1", ": −1")
    parts = text.split('"')
    curly = "".join(part + "“”"[at % 2] for at, part in enumerate(parts[:-1])) + parts[-1]
    assert only(curly).sheet == WRESTLER.with_stats({"wis-save": -1})


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"strength": "lots"}, 'strength is "lots", which is not a whole number'),
        ({"strength": 18.5}, "strength is 18.5"),
        ({"strength": True}, "strength is true"),
        ({"strength": None}, "strength is missing"),
        ({"strength": "+4"}, "reads as a modifier"),
        ({"dexterity": 10**40}, "not between 0 and 50"),
        ({"hit_points": -3}, "hit_points is -3"),
        ({"hit_points": float("nan")}, "hit_points is NaN"),
        ({"hit_points": "1 35"}, 'hit_points is "1 35"'),
        ({"size": "Colossal"}, 'size is "Colossal"'),
        ({"speed": {"walk": "brisk"}}, 'speed.walk is "brisk"'),
        ({"armor_class": [{"value": "hard"}]}, 'armor_class is "hard"'),
        ({"proficiencies": "many"}, 'proficiencies is "many"'),
    ],
)
def test_a_damaged_record_is_named_with_its_field_and_the_others_load(change, said):
    result = reading([DATABASE, changed(DATABASE, {"name": "Broken", **change})])
    assert [entry.sheet for entry in result.entries] == [WRESTLER]
    assert result.problems[0].startswith("file, record 2: Broken was not loaded: ")
    assert said in result.problems[0]


@pytest.mark.parametrize("stranger", [{"name": "Fireball", "level": 3}, None, 7, "Ogre"])
def test_what_stands_among_stat_blocks_is_not_dropped_in_silence(stranger):
    assert "record 2" in problem([DATABASE, stranger])


def test_a_record_needs_a_name():
    assert "name is missing" in problem(changed(DATABASE, {"name": ""}))


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (" \n", "is empty"),
        ("Dear diary,\ntoday we fought an ogre.", "no stat blocks in a known format"),
        ('{"count": 1, "results": [{"index": "rat", "name": "Rat", "url": "/rat"}]}', "known format"),
        ("[]", "known format"),
        ("item,price\nrope,1\n", "known format"),
        ('[\n{"name": "Rat" "size": 1}]', "line 2, column 16: this is not valid JSON"),
        (FILES["database"][:200], "ends too soon"),
        ("[" * 101 + "]" * 101, "100 levels"),
        ('{"a":' * 100_000, "100 levels"),
        ("name,ac,hp\n", "no creatures"),
        ("size,ac,hp,str\nLarge,1,2,3\n", "no column is called Name"),
        ("Name,AC,HP,Fort,Ref,Will\nOrc,13,6,3,0,-1\n", "another game system"),
        ("Orc CR 1\nhp 6\nFort +3, Ref +0, Will -1\n", "another game system"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_with_no_creatures_is_refused_with_the_cause(content, said):
    with pytest.raises(Refusal, match=said):
        reading(content)
