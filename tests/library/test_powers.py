"""Every entry of the library, whatever its kind."""

import re

import pytest

from ledger import Refusal
from ledger.base.names import key
from ledger.language import steps
from ledger.library import CREDIT
from ledger.library import powers as library
from ledger.library.editions import EDITIONS
from ledger.model.activity import Activity
from ledger.model.stats import items
from ledger.session.rulebooks import lexicon_of, vocabularies
from tests.docs.pages import ROOT
from tests.docs.tables import left_out
from tests.scale import SCALE

PAGE = ROOT / "docs/reference/powers.md"
LONG = SCALE > 1
FIGHTS = [(each.name, "", each.edition.year) for each in vocabularies()]
FIGHTS += [(each.name, "edition=2024", 2024) for each in vocabularies() if "edition" in each.options]
SCENE = [
    "add Ana level=17 wis=16 hp=100 maxhp=300 slots=9/9/9/9/9/9/9/9/9 pc", "weapon ana club",
    "add Bo hp=90 maxhp=900 slots=9", "order ana bo",
]  # fmt: skip
LACKS = "needs|no .* to answer|holds no die|has spent no|comes with a short rest"
CAUSES = {
    "is-hit": "bo attack ana force hits for=3",
    "takes-damage": "bo attack ana force hits for=3",
    "casts": "bo cast bless bo force",
    "fails-save": "ana save wis dc=30 2",
    "rolls": "ana check athletics dc=15 9",
}


@pytest.mark.parametrize("typed", ["Hunter's Mark", "hunter’s mark", "HUNTERSMARK"])
def test_an_entry_is_found_however_its_whole_name_is_typed(typed):
    assert library.find(typed).name == "Hunter's Mark"


def test_part_of_a_name_finds_nothing():
    assert library.find("fire") is None


def test_cutting_the_files_at_their_headings_finds_each_entry_once():
    files = [path.relative_to(library.FOLDER) for path in (library.FOLDER / "data").rglob("*.toml")]
    entries = [each for file in files for table in library.read_toml(str(file)).values() for each in table.items()]
    names = [each for name, entry in entries for each in (name, *entry.get("also", ()))]
    assert sorted(names) == library.names(also=True)
    assert len(set(map(key, names))) == len(names)


def test_an_entry_of_one_edition_is_not_listed_in_the_other_but_plays_there():
    old, new = (each.library for each in EDITIONS)
    assert "hex" in list(new) and "hex" not in list(old)
    assert old["hex"] == new["hex"]


@pytest.mark.parametrize("rules", ["srd51", "srd52"])
def test_the_librarys_words_mean_what_they_would_on_a_line(rules):
    lexicon = lexicon_of(rules)
    for entry in library.listings(lexicon.vocabulary.edition.year):
        for written in (entry.written, *entry.choices.values()):
            assert library.words_of(written) == steps.read_words(lexicon, written), entry.name
        words = library.words_of(entry.written)
        known = [*items(words.get("choices")), *(f"level {each}" for each in items(words.get("tiers")))]
        assert set(entry.choices) <= set(known), entry.name


def _lines(entry, choice):
    """Those that use it, of which the last is its own."""
    words = library.words_of(entry.written) | library.words_of(entry.choices.get(choice, ""))
    power, name = Activity(entry.name, entry.verb, words), f'"{entry.name}"'
    if power.is_passive or words.get("makes") or words.get("amends"):
        return [f"power ana {name}", CAUSES["is-hit"], "ana attack bo hits"]
    if not power.stands_alone:
        return [f"ana attack bo hits using={name}"]
    line = f"ana {entry.verb} {name}" + " bo" * (power.needs_a_target or bool(power.area))
    line += " bo" * bool(words.get("prepares") and not power.needs_a_target)
    line += f' choice="{choice}"' * bool(choice) + " into=wolf" * bool(words.get("shape"))
    line += " summons=wolf" * bool(words.get("form") and not words.get("shape"))
    if words.get("prepares"):
        return [f"ana cast {name}", "next", "next", line]
    return [CAUSES[power.answers], line] if power.answers else [line]


@pytest.mark.parametrize(("rules", "option", "year"), FIGHTS)
def test_every_entry_plays_and_follows_a_ruling(book, rules, option, year):
    """A spell must play. A feature may lack something that it needs, and must then say what."""
    for line in (f"encounter Stock rules={rules} seed=1 {option}", *SCENE):
        book.do(line)
    start = book.state()["creatures"]
    for entry in library.listings(year)[
        slice(None) if LONG else slice(7 * FIGHTS.index((rules, option, year)), None, 59)
    ]:
        for choice in ["", *(each for each in entry.choices if LONG and not each.startswith("level "))]:
            for _ in range(_play(book, entry, choice)):
                book.do("undo")
            assert book.state()["creatures"] == start, entry.name


def _play(book, entry, choice):
    """It gives how many lines there are to undo."""
    *before, line = _lines(entry, choice)
    is_a_spell, level = entry.verb == "cast" and entry.classes, library.words_of(entry.written).get("level")
    for each in before:
        book.do(each)
    try:
        told = book.do(line).text
    except Refusal as refusal:
        assert not is_a_spell and re.search(LACKS, str(refusal)), line
        return len(before)
    assert not (is_a_spell and level) or book.state()["creatures"]["Ana"]["pools"][f"slot{level}"]["left"] == 8, told
    for more in ("next", "next", "show bo"):
        book.do(more)
    played = book.state()["creatures"]
    book.do("overrule 1 wis=20")
    book.do("undo")
    assert book.state()["creatures"] == played, line
    return len(before) + 3


def test_dice_that_are_typed_are_all_of_a_spells_dice(book):
    for line in ("encounter Stock rules=srd51", *SCENE, "ana cast fireball bo level=5 damage=10d1 vs fails"):
        book.do(line)
    book.do("expect bo hp=80")


@pytest.mark.parametrize("year", library.YEARS)
def test_at_least_95_in_100_are_wholly_applied(year):
    everything = [each for (_, own), entries in left_out().items() if own == year for each in entries]
    for entries in (everything, left_out()["Spells", year]):
        assert 20 * sum(entries) <= len(entries)


def test_help_tells_an_entry_in_plain_words(book):
    book.do("encounter Library rules=srd52")
    for entry in library.listings(2024)[:: 1 if LONG else 9]:
        told = book.do(f'help "{entry.name}"').text
        assert entry.about in told or key(entry.name) in lexicon_of("srd52").words, entry.name
        assert "Also:" not in told or entry.verb != "cast", told


def test_the_page_has_the_credit():
    assert CREDIT in " ".join(PAGE.read_text("utf-8").split())
