"""Going back may hide, and never shows. The answer gives the line that does."""

import re
from random import Random

import pytest

from ledger import players
from ledger.lab import scripts
from tests.laws.brawls import RULES, brawl
from tests.players.outputs import FIGHT, START, Table, everything
from tests.scale import either, seeds

EEL = "@it add Eel hp=9 secret"
NOTE = '@it note "The duke did it." secret'
CASES = {
    "undo conceal": ("Eel", ["add Eel", "conceal eel", "undo"]),
    "rewind conceal": ("Eel", ["add Eel", "@it set eel secret", "eel walk ft=5 force", "rewind it"]),
    "restore before conceal": ("Eel", ["add Eel", "bookmark here", "conceal eel", "restore here"]),
    "void conceal": ("Eel", ["add Eel", "@it conceal eel", "eel walk ft=5 force", "void it"]),
    "replace conceal": ("Eel", ["add Eel", "@it conceal eel", "replace it eel walk ft=5 force"]),
    "conceal lapses": ("Eel", ["add Eel", "@it ana escape 19 vs 2", "then conceal eel", "overrule it 1 vs 19"]),
    "replace add": ("Eel", [EEL, "replace it add Eel hp=20"]),
    "replace add with more": ("Eel 1", [EEL, "replace it add Eel count=2"]),
    "undo overrule": ("Eel", ["@it add Eel", "overrule it secret", "undo"]),
    "restore open add": ("Eel", ["add Eel", "bookmark here", "undo", EEL, "restore here"]),
    "restore open note": ("duke", ['note "The duke did it."', "bookmark here", "undo", NOTE, "restore here"]),
    "redo reveal": ("Eel", [EEL, "reveal eel", "undo", "redo"]),
    "undo rewind of reveal": ("Eel", [EEL, "@seen reveal eel", "rewind seen", "undo"]),
    "undo void of reveal": ("Eel", [EEL, "@seen reveal eel", "void seen", "undo"]),
    "restore reveal": ("Eel", [EEL, "reveal eel", "bookmark here", "undo", "restore here"]),
    "void rename": ("Eel", [EEL, "@mask rename eel Monk", "reveal monk", "void mask"]),
    "replace note": ("duke", [NOTE, 'replace it note "The duke did it all."']),
    "replace note twice": ("duke", [NOTE, 'replace it note "The duke."', 'replace it note "The duke did it."']),
    "undo secret note": ("duke", ['@it note "The duke did it."', "overrule it secret", "undo"]),
    "redo shown note": ("duke", [NOTE, "overrule it secret=no", "undo", "redo"]),
    "replace roll": ("ambush", ['@it roll d20 "ambush" secret', 'replace it roll d12 "ambush"']),
    "replace tag": ("cursed", ["@it tag ana cursed secret", "replace it tag ogre cursed"]),
    "undo secret tag": ("cursed", ["tag ana cursed", "tag ana cursed secret", "undo"]),
    "replace effect": (
        "Decay",
        ["@it effect ogre Decay secret", "next", "replace it effect ogre Decay ongoing=1 rounds=3"],
    ),
    "undo concealed fight": ("Ogre", ["conceal", "undo"]),
    "redo revealed fight": ("Ogre", ["conceal", "reveal", "undo", "redo"]),
}


@pytest.mark.parametrize(("secret", "lines"), CASES.values(), ids=CASES)
def test_a_secret_stays_until_it_is_shown_on_purpose(table, secret, lines):
    table.play(*FIGHT)
    answer = [told for told in map(table.play, lines) if "stays hidden" in told][-1]
    assert not table.sees(secret)
    table.obey(answer)
    assert table.sees(secret)


@pytest.mark.parametrize("case", ["undo conceal", "replace add", "redo reveal", "replace note", "undo concealed fight"])
def test_it_stays_secret_in_an_exported_script(run, case):
    secret, lines = CASES[case]
    run("run", "-", input="\n".join([*FIGHT, *lines]))
    assert "stays hidden" in run("show").stdout and "stays hidden" not in run("show", "--player").stdout
    with scripts.scratch() as session:
        copy = Table(session)
        copy.play(*run("export").stdout.splitlines())
        assert secret in copy.play("show") + str(session.fight().frames) and not copy.sees(secret)


@pytest.mark.parametrize(("secret", "line"), [("Dragon", "void 4"), ("Ogre", "void 5"), ("Ogre", "replace 5 note Hm")])
def test_a_ruling_on_the_prep_does_not_unmask_anyone(table, secret, line):
    answer = table.play(*START, "add Dragon", "remove dragon", "rename ogre Guard", "order", line)
    assert not table.sees(secret)
    table.obey(answer)
    assert table.sees(secret)


def test_what_a_creature_did_in_hiding_stays_hidden_after_it_is_revealed(table):
    table.play(*FIGHT, "add Eel", "@it conceal eel", "eel act Burrow force", "reveal eel", "void it")
    assert table.sees("Eel") and not table.sees("Burrow")


@pytest.mark.parametrize(
    ("secret", "lines"),
    [
        ("duke", ['note "The duke did it."', "undo"]),
        ("duke", ['@it note "The duke did it."', 'replace it note "Someone did it."']),
        ("cursed", ["@it tag ana cursed", "void it"]),
        ("Eel", [EEL, "@seen reveal eel", "eel attack ana 19 force", "rewind seen"]),
        ("Hag", ["@it rename ogre Hag", "hag attack ana 19 force", "rewind it"]),
    ],
    ids=lambda each: each[-1] if isinstance(each, list) else "",
)
def test_words_and_names_that_were_taken_back_are_not_in_the_players_log(table, secret, lines):
    table.play(*FIGHT, *lines)
    assert not table.sees(secret)


def test_a_line_that_is_typed_afresh_shows_what_it_says(table):
    table.play(*FIGHT, EEL, "undo", "add Eel", NOTE, "undo", 'note "The duke did it."')
    assert table.sees("Eel") and table.sees("duke")


HIDING = (
    ["add Zyx hp=90", "conceal zyx"],
    ["add Zyx hp=90 secret", "reveal zyx", "undo"],
    ["zyx attack {who} force", "rename zyx Qoph", "qoph grapple {who} force"],
    ['note "hushhush"', "overrule {last} secret"],
    ["tag {who} hushhush secret", "effect {who} Hushhush ongoing=1 rounds=2 save=con dc=15 repeat secret"],
)
GOING_BACK = (
    "undo", "undo", "redo", "rewind {step}", "restore {operation}", "void {step}", "overrule {step} bonus=+3",
    "insert {step} order", "replace {step} next",
)  # fmt: skip


@pytest.mark.parametrize("seed", [each + 1 for each in seeds(1)])
def test_no_run_of_history_lines_shows_a_secret(table, seed):
    random, session = Random(seed), table.session

    def attempt(line):
        latest, cast = session.fight().timeline.latest, session.standing().state.creatures.values()
        last = latest.operation.steps
        step, operation = random.randint(max(last - 8, 1), last + 1), max(latest.number - random.randrange(12), 1)
        who = random.choice([each.name for each in cast] or ["nobody"])
        session.attempt(line.format(who=f'"{who}"', last=last, step=step, operation=operation))

    opening, *lines = brawl(seed, RULES[seed % len(RULES)], length=either(12, 25), rulings=0)
    session.do(opening)
    for line in lines:
        session.attempt(line)
        for each in random.choice(HIDING) if random.random() < 0.4 else ():
            attempt(each)
        for each in random.choices(GOING_BACK, k=3) if random.random() < 0.4 else ():
            attempt(each)
            assert not re.search("zyx|qoph|hushhush", players.shown(session.fight()), re.I), each
    for text in everything(session).values():
        assert not (found := re.search(".{0,99}(zyx|qoph|hushhush)", text, re.I)), found[0]
