import re
import shutil
from typing import get_args

import click
import pytest

import ledger
from ledger.cli import cli
from ledger.dice.notation import DAMAGE_TYPES
from ledger.model import phrasebook, words
from ledger.model.creature import FLAGS
from ledger.model.predicates import OF_A_CREATURE, OF_A_PAIR, OF_A_ROLL
from ledger.model.stats import ABILITIES, ALL_SKILLS, CREATURE_TYPES, SIZES
from ledger.session.rulebooks import vocabularies
from tests.docs.pages import PAGES, ROOT, agrees, examples

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def commands(group=cli, prefix=""):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        if isinstance(command, click.Group):
            yield from commands(command, f"{name} ")
        else:
            yield prefix + name, command


@each_page
def test_the_examples_print_what_the_page_says(page, run):
    shutil.copytree(ROOT / "replays", "replays")
    for typed, said, printed in examples(page.read_text("utf-8"), run):
        assert agrees(said, printed), f"{typed}\n\nThe page says:\n{said}\nIt prints:\n{printed}"


def test_a_wrong_example_is_noticed():
    assert agrees("a\n...\nd e\n", "a\nb\nc\nd\n  e\n")
    assert not agrees("a\nd\n", "a\nb\nd\n")


@each_page
def test_every_link_leads_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", linked.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()})" not in readme] == []


def test_the_lines_in_the_readme_are_the_demos():
    fight = (ROOT / "replays/srd51/ferry-crossing.enc").read_text("utf-8")
    excerpts = re.findall(r"(?ms)^```text\n(.*?)^```$", PAGES[0].read_text("utf-8"))
    assert excerpts and [each for each in excerpts if each not in fight] == []


def test_every_command_and_flag_is_in_the_reference_and_its_help_shows_a_real_call(run):
    rows = (ROOT / "docs/reference/commands.md").read_text("utf-8").splitlines()
    for name, command in commands():
        row = " ".join(line for line in rows if line.startswith("|") and re.search(rf"`{name}[ `]", line))
        assert row, name
        for option in (each for each in command.params if isinstance(each, click.Option)):
            assert any(flag in row for flag in option.opts), (name, option.opts)
        assert re.search(rf"(?m)^ +ledger .*{name}", run(*name.split(), "--help").output), name


def test_every_line_and_stat_is_on_the_language_page():
    text = (ROOT / "docs/reference/language.md").read_text("utf-8")
    gm_lines = vocabularies()[0].gm_lines
    stats = [word.name for word in gm_lines["set"].words if not word.name.endswith("-save")]
    named = (*gm_lines, *phrasebook.LINES, *(set(phrasebook.WORDS) - {"dice"}), *stats, *FLAGS)
    assert [word for word in named if not re.search(rf"[` ]{word}[ `=]", text)] == []


def test_every_word_of_an_activity_is_in_the_reference():
    pages = ("combat", "powers", "characters", "spells", "reactions", "monsters")
    text = "".join((ROOT / f"docs/reference/{name}.md").read_text("utf-8") for name in pages)
    by_ability = tuple(f"{ability}-" for ability in ABILITIES)
    facts = (*OF_A_CREATURE, *OF_A_PAIR, *OF_A_ROLL, *get_args(words.Event))
    named = {*words.EVERY, *facts} - {
        *ABILITIES,
        *SIZES,
        *DAMAGE_TYPES,
        *CREATURE_TYPES,
        *ALL_SKILLS,
        *words.SCHOOLS,
        "cost",
    }
    assert [
        each for each in named if not each.startswith(by_ability) and not re.search(rf"[`=]{each}[ `=]", text)
    ] == []


def test_every_file_that_the_architecture_names_is_there():
    text = (ROOT / "docs/development/architecture.md").read_text("utf-8")
    paths = re.findall(r"`(\w+/[\w/]+\.py)`", text)
    assert paths and [each for each in paths if not ((ROOT / "ledger" / each).exists() or (ROOT / each).exists())] == []
    listed = re.findall(r"`(\w+)/`", "".join(re.findall(r"(?m)^\| `.*?\|", text)))
    assert sorted(listed) == sorted(each.parent.name for each in (ROOT / "ledger").glob("*/__init__.py"))


def test_the_public_names_are_documented():
    text = (ROOT / "docs/programs.md").read_text("utf-8")
    public = [name for kind in (ledger.Ledger, ledger.Result) for name in vars(kind) if not name.startswith("_")]
    assert [name for name in (*ledger.__all__, *public) if not re.search(rf"[`.]{name}\b", text)] == []
