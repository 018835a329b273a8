"""A crowded fight: what twelve creatures and thirty live effects add to a step."""

from itertools import chain, cycle, islice

from ledger import Ledger
from ledger.session.opened import IN_MEMORY
from ledger.session.session import Session
from tests.benchmarks.harness import Prepared, timed_ratio

START = "encounter Melee rules=srd51 seed=1"
NAMES = ("Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lu")
# Each is given by another creature. None runs out in the longest fight, but every turn has to see whether it does.
EFFECTS = (
    "Blessed to-hit=+1d4 saves=+1d4 rounds=9000 concentrate",
    "Warded armor=+2 resist=fire rounds=9000",
    "Hunting deals=1d6 until=down",
)


# With these, each effect has a trigger that every blow has to ask, and a third of them go off in each turn.
TRIGGERS = ("when=is-hit if=fire damage=1", "when=takes-damage if=damage>=99 heal=1", "when=turn-start heal=1")


def _opening(creatures, effects, triggers=False):
    names = NAMES[:creatures]
    yield START
    yield from (f"add {name} str=14 hp=900000 ac=12 con-save=+40" for name in names)
    yield from (f"weapon {name} sword hit=+5 damage=1d8+2 type=slashing" for name in names)
    yield f"order {' '.join(names)}"
    for number in range(effects):
        bearer, source = names[number % creatures], names[(number + 1) % creatures]
        yield f"effect {bearer} {EFFECTS[number // creatures]} by={source} {TRIGGERS[number // creatures] * triggers}"
    for name in names * triggers:
        yield f"set {name} class=paladin:5"
        yield f"weapon {name} sword hit=+5 damage=1d8+2 type=slashing uses=2 per=turn"


def _turns(creatures):
    """Each in turn attacks the next, and ends its turn. A blow on someone who concentrates makes a save due."""
    names = NAMES[:creatures]
    return cycle(
        line for at, name in enumerate(names) for line in (f"{name} attack {names[(at + 1) % creatures]}", "next")
    )


def _fight(path, creatures, effects, steps, triggers=False):
    """The ledger after that many steps, and the lines that come next."""
    lines = chain(_opening(creatures, effects, triggers), _turns(creatures))
    with Session(path) as session:
        session.writing(lambda: all(session.do(line) for line in islice(lines, 1 + steps)))
        live = sum(len(each.effects) for each in session.standing().state.creatures.values())
    assert live == effects
    return path, lines


def _open_and_play(path, lines):
    """A whole turn, as two commands: each opens the file, plays durably, writes its answer and closes."""

    def job():
        for line in islice(lines, 2):
            with Ledger(path) as book:
                assert book.do(line).text

    return job


def _play_in_memory(creatures, effects):
    """Twelve turns with their answers, and no disk to hide a difference."""
    book, lines = Ledger(IN_MEMORY), _turns(creatures)
    for line in _opening(creatures, effects):
        book.do(line)
    return lambda: [book.do(line).text for line in islice(lines, 24)]


def _add_party(path, fights):
    """Each turn opens the file, adds the party to the last encounter, and takes that back."""
    with Session(path) as session:
        first = [START, *(f"add {name} class=wizard:5 hp=30 pc" for name in NAMES[:4]), "order"]
        lines = chain(first, *(["encounter Next", "add party", "order"] for _ in range(fights - 1)), ["encounter Last"])
        session.writing(lambda: all(map(session.do, lines)))

    def play(line):
        with Ledger(path) as book:
            assert book.do(line).text

    play("add party")
    return Prepared(lambda: play("undo"), lambda: play("add party"))


def measures(folder):
    duel, early, late = (
        _open_and_play(*_fight(folder / f"{creatures}-{steps}.db", creatures, effects, steps))
        for creatures, effects, steps in ((2, 0, 100), (12, 30, 100), (12, 30, 10_000))
    )
    crowd = "A turn among 12 creatures and 30 effects"
    yield timed_ratio(f"{crowd}, against a bare duel", early, duel, 2, rounds=48)
    yield timed_ratio("The same in memory, twelve turns", _play_in_memory(12, 30), _play_in_memory(2, 0), 2, rounds=21)
    yield timed_ratio(f"{crowd}: at step 10,000 against step 100", late, early, 1.5, rounds=48)
    early, late = (
        _open_and_play(*_fight(folder / f"triggers-{steps}.db", 12, 30, steps, triggers=True))
        for steps in (100, 10_000)
    )
    yield timed_ratio("The same with triggers and pools, against a bare duel", early, duel, 2, rounds=48)
    yield timed_ratio("The same with triggers and pools: at step 10,000 against step 100", late, early, 1.5, rounds=48)
    long, short = (_add_party(folder / f"campaign-{fights}.db", fights) for fights in (300, 3))
    yield timed_ratio("`add party` in a campaign of 300 fights, against one of 3", long, short, 1.2, rounds=21)
