"""What rulings have left to settle: a sentence for each, and the line that settles it."""

from collections.abc import Sequence

from ledger.base.advice import Fix, advised
from ledger.base.text import listed, shortened, typed
from ledger.model.events import CRITICAL
from ledger.model.operations import DICE, SPLIT, LooseEnd
from ledger.model.state import State
from ledger.model.stats import ABILITIES
from ledger.views import effects, fixes, phrases
from ledger.views.layout import titled
from ledger.views.words import Namer

_MOST = 8
ALL_STAND = Fix("To let things stand as they are", "uphold all", "Let them all stand")


def listing(items: Sequence[LooseEnd], state: State) -> list[str]:
    return titled("Left to settle:", [*told(items, state), advised("", ALL_STAND)] if items else [])


def told(items: Sequence[LooseEnd], state: State) -> list[str]:
    """A line has the fix for the first of its items."""
    groups = _grouped(items)
    shown, rest = groups[:_MOST], groups[_MOST:]
    lines = [advised(sentence(group[0], state, group[1:]), fix(group[0], state)) for group in shown]
    later = dict.fromkeys(str(each.step) for group in rest for each in group)
    return lines + [f"After those come step{'s' * (len(later) > 1)} {listed(later, most=12)}."] * bool(later)


def _grouped(items: Sequence[LooseEnd]) -> list[list[LooseEnd]]:
    """The blows at one who is down share a line. So do a creature's turns, and those of others passed with them."""
    turns: dict[str, tuple[tuple[int, int], ...]] = {}
    for each in items:
        if each.kind == "turn":
            turns[each.creature] = (*turns.get(each.creature, ()), (each.step, each.round))
    groups: dict[object, list[LooseEnd]] = {}
    for each in items:
        key = turns[each.creature] if each.kind == "turn" else each.creature if each.kind == "down" else each
        groups.setdefault(key, []).append(each)
    return list(groups.values())


def sentence(item: LooseEnd, state: State, alike: Sequence[LooseEnd] = ()) -> str:
    who, step = state.name(item.creature), item.step
    deed = f"Step {step} ({state.name(item.by)}'s {item.about})" if item.by else f"Step {step} ({item.about} {who})"
    match item.kind:
        case "turn":
            whose = listed(dict.fromkeys(state.name(each.creature) for each in (item, *alike)), most=6)
            rounds = list(dict.fromkeys(str(each.round) for each in (item, *alike)))
            when = f"round{'s' * bool(rounds[1:])} {listed(rounds, most=6)}"
            return f"{whose}'s turns in {when} are unplayed." if alike else f"{who}'s turn in {when} is unplayed."
        case "due" | "save":
            went = f"{'passes' if item.passed else 'fails'}, {item.total} against {item.dc}"
            return f"The ledger rolled {who}'s {save_name(item.about)} in step {step}, and it {went}."
        case "recharge":
            went = "recharges" if item.passed else "does not recharge"
            return f"The ledger rolled a {item.total} for {who}'s {item.about} in step {step}, and it {went}."
        case "number":
            return f"{who} called {_called(item)} in step {step}, {_miscounted(item)}."
        case "offer" if item.offer:
            return f"After step {item.cause}, {phrases.offered(item.offer, state.name, state.vocabulary)}."
        case "up":
            return f"{deed} was for when {who} was down, and {who} no longer is."
        case "down" if alike:
            numbers = listed((str(each.step) for each in (item, *alike)), most=6)
            return f"Steps {numbers} are aimed at {who}, who is already down."
        case "down":
            return f"{deed} is aimed at {who}, who is already down."
        case "cured":
            return f"{deed} has nothing to end on {who}."
    verb, _, first = item.about.partition(" ")
    cause = f"step {item.cause}, which" if item.cause else "a grip or a condition that"
    return f"Step {step} ({shortened(f'{verb} {who} {first}'.strip())}) may rest on {cause} has changed."


def save_name(about: str) -> str:
    return f"{about.capitalize()} save".strip() if about in (*ABILITIES, "") else effects.save_for(about)


def _called(item: LooseEnd) -> str:
    return f"{item.total} damage" if item.about == "damage" else f"a total of {item.total}"


def _miscounted(item: LooseEnd) -> str:
    if DICE in item.now:
        return "which cannot follow this change"
    if SPLIT in item.now:
        return "and how much is of each type now matters"
    gone, come = (
        listed("a critical" if each == CRITICAL else each for each in one if each not in (*other, DICE, SPLIT))
        for one, other in ((item.was, item.now), (item.now, item.was))
    )
    parts = [f"no longer counts {gone}"] * bool(gone) + [f"now counts {come}"] * bool(come)
    return f"which {' and '.join(parts)}" if parts else "and what it counts has changed"


def fix(item: LooseEnd, state: State) -> Fix:
    """The line that settles it, other than by letting it stand."""
    found = _blank_line(item, lambda creature: typed(state.name(creature)))
    return fixes.filling_in(*found, item.step) if found else fixes.voiding("If it should go", item.step)


def _blank_line(item: LooseEnd, name: Namer) -> tuple[str, str] | None:
    """What leads up to it, and a line that the table has yet to finish."""
    who, step = name(item.creature), item.step
    side = f"vs {who} " if item.by and (item.by != item.creature or item.kind == "save") else ""
    match item.kind:
        case "turn":
            return "To play it", f"insert {step} {who} ACTION{' force' * item.forced}"
        case "due":
            which = f" which={item.which}" * (item.which > 1)
            return "For the table's die", f"insert {step} {who} save {typed(item.about)}{which} FACES"
        case "recharge":
            return "For the table's die", f"insert {step} {who} recharge {typed(item.about)} FACE"
        case "save":
            return "For the table's die", f"overrule {step} {side}{'?/' * (item.which - 1)}FACES"
        case "number" if DICE in item.now:
            return "It needs the dice", f"overrule {step} {side}FACES"
        case "number":
            word = "for=N[TYPE]+N[TYPE]" if SPLIT in item.now else "for=N" if item.about == "damage" else f"{side}tN"
            return "To correct it", f"overrule {step} {word}"
        case "offer" if item.offer:
            return "To take that", f"insert {step} {who} {item.offer.verb} {name(item.offer.target)}"
        case "down" | "cured" | "up" if item.by:
            return "Void it, or to do something else", f"replace {step} {name(item.by)} ACTION"
        case "up" if item.shared:
            return "To leave it out", f"replace {step} {item.about} NAMES"
    return None
