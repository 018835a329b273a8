"""Seeded hostile input for the line and dice parsers, and a cap on the time that one input may take."""

import signal
import time
from contextlib import contextmanager

from ledger.base.limits import LINE_LENGTH
from ledger.library import powers as library
from ledger.session.rulebooks import lexicon_of, vocabularies

CAP = 2.0  # Seconds of CPU. Ordinary input takes a thousandth of that, so only a blow-up reaches it.

DICE = [
    "1d6", "d4", "2d20kh1", "4d6kl3", "d%", "700d2", "1000d1000", "1d1", "3", "0", "999999", "str", "spell", "pb",
    "+", "+", "+", "-", "−", "*2", "*999", "/2", "/7", "*", "/", "(", "(", ")", ")", "!", "kh699", "kl", "min3", "mi",
    "ro1", "ro<=2", "rr1", "r1", "<", "[fire]", " [cold] ", "[holy]", "[", "]", " ", "d", "²",
]  # fmt: skip
NAMES = ["ana", "bo", "goblin", "goblin 1", "goblin2", "the ogre", '"Sister Maren"', "goblin*", "ana,bo", "ana and bo"]
ODDS_AND_ENDS = [
    "14", "14,9", "13/17,4", "?", "t17", "0", "21", "-1", "+2", "1000001", "٣", "none", "no", "last", "7", "@x", "then",
    "vs", "self", "with", "for", "the", "and", "at", "damage", "fire", "dc", "nat", "to hit", "hits", "takes", "heals",
    "is", "save", "death", "30ft", "x3", "because", '"a b"', '""', '"', "“", "#", ",", ".", ":", "=", "*", "[", "(",
    "secret", "(secret)", "secretly", "hidden", "gm only:", "force",
]  # fmt: skip
VERBS = [verb for each in vocabularies() for verb in (*each.actions.values(), *each.gm_lines.values())]
KEYS = sorted({name for verb in VERBS for name in (*verb.shared, *(word.name for word in verb.words))})
WORDS = sorted({word for each in vocabularies() for word in lexicon_of(each.name).words})
POWERS = [entry.name.lower() for entry in library.listings()]
FRAMES = ["odds", "then", "overrule 7", "overrule last", "insert last", "replace last", "expect", "help", "why"]


@contextmanager
def capped(what):
    """Fails if the block takes more than `CAP`. Where there are timers, it also stops one that would never end."""

    def fail(*_):
        raise AssertionError(f"over {CAP} s on {what[:200]!r} ({len(what)} characters)")

    timed, start = hasattr(signal, "setitimer"), time.process_time()
    if timed:
        before = signal.signal(signal.SIGPROF, fail)
        signal.setitimer(signal.ITIMER_PROF, 2 * CAP)
    try:
        yield
    except Exception as error:
        error.add_note(f"The input was {what[:400]!r}")
        raise
    finally:
        if timed:
            signal.setitimer(signal.ITIMER_PROF, 0)
            signal.signal(signal.SIGPROF, before)
    if time.process_time() - start > CAP:
        fail()


def stretched(random, pieces, gap):
    """Now and then, one run of the pieces is repeated up to the limit on a line."""
    if random.random() < 0.06:
        at = random.randrange(len(pieces))
        run = gap.join(pieces[at : at + random.randint(1, 3)]) + random.choice([gap, gap, "", ","])
        times = random.choice([20, 90, (LINE_LENGTH - 300) // max(len(run), 1)])
        pieces = [*pieces[:at], run * times, *pieces[at:]]
    return gap.join(pieces)


def dice(random):
    if random.random() < 0.5:
        return stretched(random, random.choices(DICE, k=random.randint(1, 9)), "")
    return stretched(random, [_term(random, 3) + random.choice("++-") for _ in range(random.randint(1, 4))], "")[:-1]


def _term(random, depth):
    if depth and random.random() < 0.25:
        term = f"({_term(random, depth - 1)}{random.choice('+-')}{_term(random, depth - 1)})"
    else:
        term = random.choice(DICE[:14])
        term += random.choice(["", "", "!", "ro1", "rr<=2", "min2", "kh1"]) if "d" in term else ""
    return term + random.choice(["", "", "", "*2", "/2", "*3/2"]) + random.choice(["", "", "[fire]", "[cold]"])


def line(random):
    start = random.choice(
        [
            random.choice(VERBS).example.split(),
            [random.choice(NAMES), random.choice(VERBS).name],
            [random.choice(VERBS).name, random.choice(NAMES)],
            [random.choice(NAMES), random.choice(["cast", "uses", ""]), random.choice(POWERS), random.choice(NAMES)],
            [random.choice(NAMES)],
        ]
    )
    start += ["free"] * (random.random() < 0.4)  # Or nearly every action would be refused for its turn.
    frame = [random.choice(FRAMES)] if random.random() < 0.2 else []
    return stretched(random, [*frame, *start, *(_word(random) for _ in range(random.choice([0, 1, 1, 2, 3, 6])))], " ")


def _word(random):
    kind = random.randrange(8)
    if kind < 2:
        return f"{random.choice(KEYS)}={dice(random) if kind else random.choice(ODDS_AND_ENDS + NAMES + POWERS)}"
    return random.choice([ODDS_AND_ENDS, ODDS_AND_ENDS, ODDS_AND_ENDS, NAMES, WORDS, KEYS][kind - 2])
