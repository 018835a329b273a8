"""A recap and the players' view cost in proportion to the fight, its secrets and its rulings."""

from functools import partial

from ledger import players, recap
from ledger.session.session import Session
from tests.benchmarks import ledgers
from tests.benchmarks.harness import tenfold


def played(path, lines):
    with Session(path) as session:
        session.do(ledgers.START)
        session.writing(lambda: all(session.do(line) for line in lines))
    return path


def secrets(count):
    """Each lurker has a name of its own, is in a note, and is then revealed and takes a blow."""
    names = ["Lurker " + "".join("abcdefghij"[int(digit)] for digit in f"{each:03}").title() for each in range(count)]
    yield from ("add Ana hp=900000 pc", *(f'add "{name}" hp=9 secret' for name in names), "order ana")
    for name in names:
        yield from (f'note "{name} stirs."', f'reveal "{name}"', f'ana attack "{name}" 15 force')


def rulings(count):
    """They all come at the end, oldest step first, so each re-runs all that follows it and changes all the HP."""
    yield from ledgers.CAST
    yield from (f"@blow{each} ana attack bo 9 damage=3 force" for each in range(count))
    yield from (f"overrule blow{each} damage=4 because of the high ground" for each in range(count))


def write(path, form, player=False):
    with Session(path) as session:
        assert recap.of(session.fight(), form, player=player)


def look(path):
    with Session(path) as session:
        assert players.shown(session.fight()) != players.NOTHING_YET


def measures(folder):
    """Open the file and tell it, against the same with a tenth as much; the fastest of five turns each."""
    fights = [ledgers.long_fight(folder / f"{steps}.db", steps) for steps in (5_000, 500)]
    for form in ("md", "html", "discord"):
        jobs = (partial(write, path, form) for path in fights)
        yield tenfold(f"A recap of ten times the steps ({form})", *jobs, 11)
    fights = [played(folder / f"secrets-{count}.db", secrets(count)) for count in (490, 49)]
    yield tenfold("The players' view of ten times the secrets", *(partial(look, path) for path in fights), 11)
    jobs = (partial(write, path, "md", True) for path in fights)
    yield tenfold("The players' recap of ten times the secrets", *jobs, 11)
    fights = [played(folder / f"rulings-{count}.db", rulings(count)) for count in (200, 20)]
    for whose, player in (("A", False), ("The players'", True)):
        jobs = (partial(write, path, "md", player) for path in fights)
        yield tenfold(f"{whose} recap of ten times the rulings", *jobs, 11)
