"""`odds` and `can`."""

from collections.abc import Sequence
from fractions import Fraction

import attrs

from ledger.base.text import listed
from ledger.model.chance import Odds
from ledger.model.choice import Choice
from ledger.model.contest import Contest, Edge, Pairing, Roll
from ledger.model.declaration import Declaration
from ledger.model.state import State
from ledger.views import phrases, rolls, status
from ledger.views.layout import columns, indented, paragraphs, titled


def percent(chance: Fraction, places: int = 1) -> str:
    """It never rounds a chance to a certainty."""
    least = Fraction(1, 100 * 10**places)
    if 0 < chance < least:
        return f"<{float(least):.{places}%}"
    return f">{float(1 - least):.{places}%}" if 1 - least < chance < 1 else f"{float(chance):.{places}%}"


def told(state: State, declared: Declaration, contest: Contest | None, odds: Odds) -> str:
    title = f"If {state.name(declared.actor or '')} tries to {phrases.deed(declared, state.name)}:"
    if contest is None:
        return f"{title}\n  It takes no roll, and is certain."
    rows = [(name, percent(chance).rjust(6), str(chance), "") for name, chance in odds.outcomes.items()]
    for stake in contest.stakes:
        what = f"{'a win' if stake.won else 'a loss'}{f' by {stake.by} or more' if stake.by else ''}"
        rows.append((stake.name, percent(odds.stakes[stake.name]).rjust(6), str(odds.stakes[stake.name]), what))
    return "\n".join([title, *indented([*terms(state, contest), *columns(rows)])])


def terms(state: State, contest: Contest) -> list[str]:
    """What each side rolls."""
    live = any(pairing.live for pairing in contest.pairings)
    own, pairings = contest.roll, contest.pairings
    if len(pairings) == 1:  # What the actor has against its one opponent, it simply has.
        own, pairings = attrs.evolve(own, edges=own.edges + pairings[0].edges), (attrs.evolve(pairings[0], edges=()),)
    lines = [f"{state.name(own.roller)} {_roll(own)}"] if live else []
    return lines + [_pairing(pairing, own, state) for pairing in pairings]


def _pairing(pairing: Pairing, own: Roll, state: State) -> str:
    if not pairing.live:
        return rolls.unrolled(pairing, own, state.name)
    who = f"{state.name(pairing.opponent)} " if pairing.opponent else ""
    edges = "".join(f"; {state.name(own.roller)} has {_edge(edge)}" for edge in pairing.edges)
    return f"vs {who}{_roll(pairing.against) if pairing.against else '(only a natural 20 will do)'}{edges}"


def _roll(roll: Roll) -> str:
    terms = [f"{each.amount:+} {each.label}" for each in roll.modifiers]
    if not roll.d20:
        terms[:1] = [f"{each.label} {each.amount}" for each in roll.modifiers[:1]]
    terms += [roll.bonus_dice if roll.bonus_dice[0] == "-" else f"+{roll.bonus_dice}"] if roll.bonus_dice else []
    edges = "".join(f", {_edge(edge)}" for edge in roll.edges)
    return " ".join(["d20"] * roll.d20 + terms) + edges


def _edge(edge: Edge) -> str:
    return f"{'' if edge.advantage else 'dis'}advantage ({edge.label})"


def can(state: State, actor: str, choices: Sequence[Choice]) -> str:
    legal: dict[str, list[str]] = {}
    for choice in choices:
        if not choice.refusal:
            needs = [word.usage for word in choice.verb.words if word.required and not choice.target]
            odds = percent(choice.odds.outcomes.get("success", Fraction()), 0) if choice.odds else ""
            parts = [state.name(choice.target) if choice.target else "", *needs, odds]
            legal.setdefault(choice.verb.name, []).append(" ".join(filter(None, parts)))
    name, notes = state.name(actor), status.notes(state, actor)
    who = f"{name} ({', '.join(notes)})" if notes else name
    rows = columns([(verb, listed(each, "or", most=12)) for verb, each in legal.items()])
    barred = _barred(state, [choice for choice in choices if choice.refusal], set(legal))
    return paragraphs(titled(f"{who} can:", rows) or [f"{who} can do nothing now."], titled("Not now:", barred))


def _barred(state: State, refused: Sequence[Choice], legal: set[str]) -> list[str]:
    """A line for each reason, with all the verbs that it bars."""
    groups: dict[str, dict[str, str]] = {}
    for choice in refused:
        assert choice.refusal
        verb = choice.verb.name
        # The target is worth naming only where the verb is open against someone else.
        aimed = f"{verb} {state.name(choice.target)}" if choice.target and verb in legal else verb
        shared = choice.refusal.message.replace(f"to {verb}.", "to do so.").replace(f"allows {verb}.", "allows it.")
        groups.setdefault(shared, {})[aimed] = str(choice.refusal)
    lines = []
    for shared, reasons in groups.items():
        first, *others = set(reasons.values())
        lines.append(f"{listed(reasons, most=30)}: {shared if others else first}")
    return lines
