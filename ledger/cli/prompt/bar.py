"""The prompt and the status bar under it. Names go in as `Text`, so none is ever read as markup."""

from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from ledger.base.names import key
from ledger.base.text import listed, printable
from ledger.history.fight import Standing
from ledger.language.resolver import NameResolver
from ledger.library import powers as library
from ledger.model import phrasebook
from ledger.model.creature import Creature
from ledger.model.state import State
from ledger.views import effects, grips, phrases, status

_LONGEST_NAME = 24
_WORDS_LOOKED_AT = 8
_ROOM_FOR_NOTES = 36
_GAP = " | "


def prompt(standing: Standing | None) -> str:
    if standing is None:
        return "rules> "
    state = standing.state
    return f"Round {state.round}, {_short(state.name(state.turn))}> " if state.turn else f"{_short(standing.name)}> "


def rows(standing: Standing, width: int) -> list[Text]:
    """At most eight, however large the fight."""
    state = standing.state

    def name(creature: str) -> str:
        return _short(state.name(creature))

    pairs = sorted(grips.pairs(state.grips), key=lambda pair: state.turn not in pair)
    held = [Text(grips.between(state, *pair, name)) for pair in pairs]
    offers = [Text(phrases.offered(offer, name, state.vocabulary), "bold cyan") for offer in state.offers]
    due = [Text(f"Due: {_short(effects.due(each, name), width - 15)}", "bold magenta") for each in state.due]
    left = tuple({each.step for each in standing.loose_ends})
    business = {"In dispute": standing.disputes, "In conflict": state.conflicts, "To settle (see show)": left}
    unsettled = [
        Text(f"{what}: step{'s' * (len(steps) > 1)} {listed(map(str, sorted(steps)), most=4)}", "yellow")
        for what, steps in business.items()
        if steps
    ]
    return [
        *_packed([_creature(state, each) for each in _most_pressing_first(state)], width, 2),
        *_packed(held, width, 2),
        *_packed(offers, width, 2),
        *_packed(due, width, 1),
        *_packed(unsettled, width, 1),
    ]


def usage(resolver: NameResolver, line: str, width: int) -> str:
    """The grammar of the line being typed, with an example if there is room; or what its library power does."""
    vocabulary, words = resolver.lexicon.vocabulary, line.lower().replace('"', " ").split()[:_WORDS_LOOKED_AT]
    for at, word in enumerate(words[:4]):
        known = vocabulary.verb(word) or phrasebook.LINES.get(word)
        names_a_power = not known or word in ("cast", "casts", "item", "act")
        if names_a_power and (from_library := _in_the_library(resolver, words[at + bool(known) :])):
            return from_library
        if known:
            both = f"{known.usage}    As in: {known.example}"
            return both if len(both) <= width and known.example != known.usage else known.usage
    return ""


def _in_the_library(resolver: NameResolver, words: list[str]) -> str:
    """The library's words for the name that these start with, unless someone's own power may be meant."""
    state, vocabulary = resolver.state, resolver.lexicon.vocabulary
    for length in range(len(words), 0, -1):
        name = key(" ".join(words[:length]))
        if entry := library.find(name, vocabulary.edition_under(state.options).year):
            own = any(key(power.name) == name for each in state.creatures.values() for power in each.powers)
            hidden = own or name in vocabulary.powers or name in map(key, resolver.ids)
            return "" if hidden else f"{entry.name}: {entry.words or entry.about}"
    return ""


def first_steps(state: State) -> str:
    """What to type next, until the first turn has passed."""
    if len(state.creatures) < 2:
        return f"Add {'another' if state.creatures else 'a'} creature: add Bo str=14 hp=11 pc, or add 2 goblins hp=7"
    if state.round is None:
        return "When everyone is in, type order to roll initiative, or order ana=18 bo=12"
    if state.round == 1 and state.turn == state.order[0]:
        return "An action is as short as: attack bo 14 for 7. Also try: can, next, undo"
    return ""


def _short(name: str, most: int = _LONGEST_NAME) -> str:
    """Cut in the middle, since the number at the end tells two of a kind apart."""
    name = printable(name)
    return name if cell_len(name) <= most else f"{set_cell_size(name, most - 7).rstrip()}...{name[-4:].lstrip()}"


def _most_pressing_first(state: State) -> list[Creature]:
    """In turn order from whoever's turn it is, with the dying and those in a grip brought forward in a crowd."""
    order = status.in_order(state)
    at = next((at for at, each in enumerate(order) if each.id == state.turn), 0)
    order = order[at:] + order[:at]
    pressing = {each for grip in state.grips for each in (grip.by, grip.on)}
    pressing |= {each.id for each in order if each.fate == "dying"}
    return order[:2] + sorted(order[2:], key=lambda each: len(order) > 8 and each.id not in pressing)


def _creature(state: State, creature: Creature) -> Text:
    text = Text.assemble((_short(creature.name), "bold" if creature.id == state.turn else ""))
    if creature.hp is not None:
        low = 2 * creature.hp <= (creature.maxhp or 0)
        text.append(f" {creature.hp}/{creature.maxhp}", "red" if low else "green")
    if creature.temp:
        text.append(f"+{creature.temp}", "cyan")
    # The row of grips tells what they confer.
    conferred = {condition for grip in state.grips_on(creature.id) for condition in grip.conditions}
    notes = [_brief(note, creature) for note in status.notes(state, creature.id) if note not in conferred]
    if notes:
        text.append(f" {_first_of(notes)}", "bold red" if creature.fate == "dying" else "yellow")
    return text


def _brief(note: str, creature: Creature) -> str:
    if note.startswith("dying ("):
        return f"dying +{creature.successes} -{creature.failures}"
    return "concentrating" if note.startswith("concentrating on ") else note


def _first_of(notes: list[str]) -> str:
    """As many whole notes as fit, and a count of the rest."""
    shown = [_short(notes[0], _ROOM_FOR_NOTES)]
    while len(shown) < len(notes) and cell_len(", ".join(notes[: len(shown) + 1])) <= _ROOM_FOR_NOTES:
        shown.append(printable(notes[len(shown)]))
    return ", ".join(shown + [f"+{len(notes) - len(shown)}"] * (len(shown) < len(notes)))


def _packed(items: Sequence[Text], width: int, most: int) -> list[Text]:
    """As many as fit in that many rows, and a count of the rest."""
    lines: list[Text] = []
    for at, item in enumerate(items):
        rest = f"{_GAP}+{len(items) - at - 1} more" if at + 1 < len(items) else ""
        room = width - len(rest) * (len(lines) == most)
        if lines and lines[-1].cell_len + len(_GAP) + item.cell_len <= room:
            lines[-1].append(_GAP, "dim").append(item)
        elif len(lines) < most:
            lines.append(Text.assemble(item))
            lines[-1].truncate(max(width - len(rest) * (len(lines) == most), 1))
        else:
            lines[-1].append(f"{_GAP}+{len(items) - at} more", "dim")
            break
    return lines
