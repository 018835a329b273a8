import pytest

from ledger.base.names import key
from ledger.language import steps
from ledger.library import CREDIT
from ledger.library import powers as library
from ledger.session.rulebooks import lexicon_of, vocabularies
from tests.docs.pages import ROOT

PAGE = ROOT / "docs/reference/powers.md"
UNSEEN = {"bonus", "free", "reaction", "dashes", "frees", "save", "surges", "spends", "by-the-point", "spares"}
SCENE = ["add Ana wis=16 hp=100 maxhp=300", "add Bo hp=200 maxhp=300", "order ana bo", "bo attack ana 1 free"]


@pytest.mark.parametrize("typed", ["Hunter's Mark", "hunter’s mark", "HUNTERSMARK"])
def test_an_entry_is_found_however_its_whole_name_is_typed(typed):
    assert library.find(typed).name == "Hunter's Mark"


def test_part_of_a_name_finds_nothing():
    assert library.find("fire") is None


def test_no_name_is_used_twice():
    names = [key(name) for name in library.names(also=True)]
    assert len(set(names)) == len(names) >= 80


@pytest.mark.parametrize("rules", ["srd51", "srd52"])
def test_the_librarys_words_mean_what_they_would_on_a_line(rules):
    lexicon = lexicon_of(rules)
    edition = lexicon.vocabulary.edition
    for entry in library.listings():
        typed = steps.read_words(lexicon, entry.words_by_year[edition.year])
        assert edition.library[key(entry.name)].words == typed, entry.name


def test_each_edition_has_its_own_numbers():
    word = library.find("healing word")
    assert "heal=1d4+spell" in word.words(2014) and "heal=2d4+spell" in word.words(2024)


@pytest.mark.parametrize("rules", [each.name for each in vocabularies()])
def test_every_entry_plays_and_does_something_unless_it_says_otherwise(book, rules):
    for line in (f"encounter Stock rules={rules} seed=1", *SCENE):
        book.do(line)
    for entry in library.listings():
        written = entry.words(2024 if rules == "srd52" else 2014).split()
        words = {word.partition("=")[0] for word in written if word not in ("heal=0", 'points"')}
        if "always" in words:
            continue
        aimed = "targeted" in entry.words_by_year[2014] or words & {"save", "damage", "ranged", "hit"}
        line = f'ana {entry.verb} "{entry.name}"' + " bo" * bool(aimed)
        line = f'ana attack bo using="{entry.name}"' if "extra" in words else line
        line += " outcome=success" * bool(words & {"ranged", "hit", "extra"}) + " vs fails" * ("save" in words)
        before = book.state()["creatures"]
        told = book.do(line).text
        spent_at_once = words >= {"interrupt", "once"} and "lessens" not in words
        changes = not spent_at_once and words - UNSEEN
        assert entry.name in told
        assert (book.state()["creatures"] != before) == bool(changes), line
        book.do("undo")


def test_dice_that_are_typed_are_all_of_a_spells_dice(book):
    for line in ("encounter Stock rules=srd51", *SCENE, "ana cast fireball bo level=5 damage=10d1 vs fails"):
        book.do(line)
    book.do("expect bo hp=190")


@pytest.mark.parametrize(
    ("lines", "check"),
    [
        (["bo attack ana 15 for=9 force", "ana uncanny dodge"], "ana hp=96 effects=none"),
        (["bo attack ana 8 for=9 force", "ana cutting words bo"], "ana hp=100"),
        (["ana attack bo 15 damage=2 with stunning strike vs 1"], "bo hp=198 stunned"),
        (["set bo resist=piercing", "ana attack bo 15 damage=2 type=piercing with sneak attack rolled=4"], "bo hp=197"),
        (["ana lay on hands bo for=5"], "bo hp=205"),
        (["ana cast hex bo", "ana attack bo 15 damage=2 rolled=5"], "bo hp=193"),
        (["ana cast moonbeam bo vs 20", "ana cast moonbeam bo free vs 20"], "ana concentrating=Moonbeam"),
        (["ana cast web bo vs 1", "add Cy", "ana cast web cy free vs 1"], "cy restrained"),
    ],
)
def test_the_entries_that_hang_on_another_step_do_what_the_srd_says(book, lines, check):
    for line in ("encounter Stock rules=srd51 seed=1", *SCENE, *lines):
        book.do(line)
    book.do(f"expect {check}")


def test_help_gives_every_entrys_words_and_notes(book):
    book.do("encounter Library rules=srd51")
    for entry in library.listings():
        told = book.do(f'help "{entry.name}"').text
        assert entry.about in told and entry.words(2014) in told, entry.name


def test_the_page_has_the_credit():
    assert CREDIT in " ".join(PAGE.read_text("utf-8").split())
