"""A bestiary entry as lines of the language, and the lines with which a GM corrects one."""

import attrs

from ledger import rulesets
from ledger.base import names
from ledger.base.refusal import Refusal
from ledger.base.text import listed
from ledger.engine.decide import decide
from ledger.engine.play import Game
from ledger.language import steps, tokens, writing
from ledger.language.lexicon import Lexicon
from ledger.language.resolver import NameResolver
from ledger.language.tokens import Token
from ledger.library import monsters
from ledger.model.creature import FLAGS, Creature
from ledger.model.edition import Edition
from ledger.model.entry import Correction, Entry
from ledger.model.ids import CreatureId
from ledger.model.operations import Shelved
from ledger.model.state import State
from ledger.model.stats import Value
from ledger.session import bestiary
from ledger.session.opened import OpenLedger
from ledger.session.rulebooks import lexicon_of
from ledger.views import bestiary as view

_VERBS = ("set", "weapon", "power")
_EXAMPLE = "ledger bestiary correct weapon crocodile bite grab=13"
# What befalls a creature in a fight is no part of its stat block.
_OF_A_FIGHT = {"temp", "init", "mount", "prone", "incapacitated"}
_LONGEST_NAME = 8  # In words, for a name that is typed without its quotes.


def _lexicon() -> Lexicon:
    """These lines are the same under every ruleset."""
    return lexicon_of(rulesets.names()[0])


def lines(sheet: Creature) -> dict[tuple[str, str], str]:
    """The line that would give it each weapon and power, under that line's verb and the name."""
    weapons = {("weapon", each.name): writing.weapon_line([sheet.name], each, _lexicon()) for each in sheet.weapons}
    return weapons | {("power", each.name): writing.power_line([sheet.name], each, _lexicon()) for each in sheet.powers}


def shown(session: OpenLedger, typed: str, year: int | None = None) -> str:
    edition = bestiary.edition_of(session, year)
    entry = bestiary.entry(session.encounters, typed, edition)
    entry = attrs.evolve(entry, sheet=monsters.in_edition(entry.sheet, edition))
    return view.shown(
        entry, None if monsters.is_built_in(entry) or entry.source == monsters.HOUSE else lines(entry.sheet)
    )


def correct(session: OpenLedger, line: str, year: int | None = None) -> str:
    edition = bestiary.edition_of(session, year)
    typed = tokens.split(tokens.cleaned(line)).tokens
    if len(typed) < 3 or typed[0].word not in _VERBS:
        raise Refusal(f"A correction is a {listed(_VERBS, 'or')} line that names an entry, as in: {_EXAMPLE}")
    name, rest = _name(bestiary.every_name(session.encounters, edition), typed[1:])
    # Planned once before the write, so that a refusal makes no ledger.
    _corrected(bestiary.entry(session.encounters, name, edition), typed[0], rest, edition)

    def write() -> Entry:
        entry = _corrected(bestiary.entry(session.encounters, name, edition), typed[0], rest, edition)
        session.encounters.campaign.append([Shelved(entry)])
        return entry

    entry = session.writing(write)
    return view.corrected(entry, lines(monsters.in_edition(entry.sheet, edition)))


def forget(session: OpenLedger, typed: str, year: int | None = None) -> str:
    edition = bestiary.edition_of(session, year)

    def write() -> None:
        session.encounters.campaign.append([Shelved(bestiary.entry(session.encounters, typed, edition).corrected(()))])

    entry = bestiary.entry(session.encounters, typed, edition)
    if not entry.corrections:
        raise Refusal(f"{entry.sheet.name} has no corrections.")
    session.writing(write)
    return f"{entry.sheet.name} is again as {entry.source} has it."


def _name(known: list[str], typed: list[Token]) -> tuple[str, list[Token]]:
    """The longest run of words that is an entry's whole name, or else the first word; and the words after it."""
    shelf = set(map(names.key, known))
    for count in range(min(len(typed) - 1, _LONGEST_NAME), 1, -1):
        if names.key(name := " ".join(each.text for each in typed[:count])) in shelf:
            return name, typed[count:]
    return typed[0].text, typed[1:]


def _corrected(entry: Entry, verb: Token, rest: list[Token], edition: Edition) -> Entry:
    """The line is read, and then played on the entry alone, so it is held to all that a fight would hold it to."""
    if entry.source == monsters.HOUSE:
        raise Refusal(f"{entry.sheet.name} is in the house rules, so mend it in that file.")
    lexicon, subject = _lexicon(), CreatureId("1.1")
    state = State(creatures={subject: attrs.evolve(entry.sheet, id=subject)}, vocabulary=lexicon.vocabulary)
    declared = steps.read_step(NameResolver(state, lexicon), [verb, Token(((entry.sheet.name, True),)), *rest])
    words, held = dict(declared.words), entry.sheet.weapons if verb.word == "weapon" else entry.sheet.powers
    naming = "weapon" if verb.word == "weapon" else "name"
    name = str(words.pop(naming, ""))
    if len(found := names.matches(name, [each.name for each in held])) == 1 and not _is_whole(words):
        name = found[0]
    if verb.word == "set":
        _require_stats(words)
    elif not words:
        raise Refusal(f"Give the words to change too, as in: {_EXAMPLE}")
    corrected = bestiary.corrected(entry, [*entry.corrections, Correction(verb.word, name, words)])
    for (kind, each), line in lines(monsters.in_edition(corrected.sheet, edition)).items():
        if kind == verb.word and names.key(each) == names.key(name):
            declared = steps.read_step(NameResolver(state, lexicon), tokens.split(line).tokens)
    if words.get("off"):
        declared = attrs.evolve(declared, words={naming: name, "off": True})
    decide(Game(rulesets.get(lexicon.vocabulary.name), 0), state, 2, declared)
    return corrected


def _is_whole(words: dict[str, Value]) -> bool:
    """Whether they make an attack or a power by themselves, so that `Tail` may be new beside `Tail Spike`."""
    return {"hit", "damage"} <= words.keys() or {"save", "dc"} <= words.keys()


def _require_stats(words: dict[str, Value]) -> None:
    passing = [
        word for word, value in words.items() if word in _OF_A_FIGHT or (isinstance(value, bool) and word not in FLAGS)
    ]
    if passing:
        raise Refusal(
            f"{listed(passing)} belongs to a fight, and not to a stat block. Give it when you add the creature."
        )
    if derived := [word for word in words if word in ("class", "subclass", "level", "slots", "exhaustion")]:
        raise Refusal(f"Much follows from {listed(derived)}, so give it when you add the creature, or mend its file.")
    if 0 in (words.get("hp"), words.get("maxhp")):
        raise Refusal("An entry with 0 HP would join a fight already down. Give it at least 1.")
