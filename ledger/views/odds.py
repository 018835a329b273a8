"""`odds` and `can`."""

import re
from collections.abc import Sequence
from fractions import Fraction

import attrs

from ledger.base.refusal import Barred
from ledger.base.text import listed
from ledger.model.activity import Activity
from ledger.model.choice import Choice, Forecast
from ledger.model.contest import Contest, Edge, Pairing, Roll
from ledger.model.state import State
from ledger.views import effects, phrases, powers, rolls, status
from ledger.views.layout import columns, indented, paragraphs, titled

# What the usual use of these takes, although none of it is required.
_NEEDS = {"save": ["str|dex|con|int|wis|cha dc=N"], "check": ["SKILL dc=N"]}


def percent(chance: Fraction, places: int = 1) -> str:
    """It never rounds a chance to a certainty."""
    least = Fraction(1, 100 * 10**places)
    if 0 < chance < least:
        return f"<{float(least):.{places}%}"
    return f">{float(1 - least):.{places}%}" if 1 - least < chance < 1 else f"{float(chance):.{places}%}"


def told(state: State, forecast: Forecast) -> str:
    declared, odds, stages = forecast.declaration, forecast.odds, forecast.stages
    title = f"If {state.name(declared.actor or '')} tries to {phrases.deed(declared, state.name, state.vocabulary)}:"
    if not stages:
        return f"{title}\n  It takes no roll, and is certain."
    rows = [_row(name, chance) for name, chance in odds.outcomes.items()]
    for stake in (stake for stage in stages for stake in stage.contest.stakes):
        what = f"{'a win' if stake.won else 'a loss'}{f' by {stake.by} or more' if stake.by else ''}"
        rows.append(_row(stake.name, odds.stakes[stake.name], what))
    rows += [_row("critical", forecast.critical)] if forecast.critical else []
    for stage in stages if len(stages) > 1 else ():
        who = state.name(stage.contest.roll.roller)
        what = {"save": f"{who} saves", "casting": "it is cast"}.get(stage.contest.role, "")
        rows += (
            [
                _row(
                    what,
                    stage.success,
                    "if it comes to that" * (stage.contest.role == "save" and stages[0].contest.role != "save"),
                )
            ]
            if what
            else []
        )
    lines = [*(line for stage in stages for line in _stage(state, stage.contest)), *columns(rows)]
    guards = [each for target in declared.targets for each in state.creatures[target].in_force()]
    if before := [each.name for each in guards if each.values("images") or each.values("wards")]:
        lines.append(f"That is if it gets past {listed(before)}.")
    return "\n".join([title, *indented(lines)])


def _stage(state: State, contest: Contest) -> list[str]:
    return ["  ".join(terms(state, contest))] if contest.role == "save" else terms(state, contest)


def _row(name: str, chance: Fraction, note: str = "") -> tuple[str, ...]:
    return name, percent(chance).rjust(6), str(chance), note


def means(state: State, forecast: Forecast) -> list[str]:
    each = [f"{float(mean):.1f} to {state.name(creature)}" for creature, mean in forecast.damage.items()]
    return indented([f"Mean damage, counting misses and saves: {listed(each, most=12)}."] if each else [])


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
    if pairing.kind == "open":
        return "for the record"
    who = f"{state.name(pairing.opponent)} " if pairing.opponent else ""
    edges = "".join(f"; {state.name(own.roller)} has {_edge(edge)}" for edge in pairing.edges)
    return f"vs {who}{_roll(pairing.against) if pairing.against else '(only a natural 20 will do)'}{edges}"


def _roll(roll: Roll) -> str:
    terms = [f"{each.amount:+} {each.text}" for each in roll.modifiers]
    if not roll.d20:
        terms[:1] = [f"{each.text} {each.amount}" for each in roll.modifiers[:1]]
    terms += [f"{'' if each.dice[0] == '-' else '+'}{each.dice} {each.text}" for each in roll.boons]
    terms += [roll.bonus_dice if roll.bonus_dice[0] == "-" else f"+{roll.bonus_dice}"] if roll.bonus_dice else []
    edges = "".join(f", {_edge(edge)}" for edge in roll.edges) + ", flat" * roll.single
    return " ".join(["d20"] * roll.d20 + terms) + edges


def _edge(edge: Edge) -> str:
    return f"{'' if edge.advantage else 'dis'}advantage ({edge.text})"


def can(state: State, actor: str, choices: Sequence[Choice], spells: Sequence[Activity] = ()) -> str:
    """Those of its `spells` that have no odds to show are only listed."""
    known = {each.name for each in spells}
    choices = [each for each in choices if each.odds or each.power not in known]
    spells = [each for each in spells if all(each.name != choice.power for choice in choices)]
    legal: dict[str, list[str]] = {}
    for choice in choices:
        if not choice.refusal:
            needs = [word.usage for word in choice.verb.words if word.required and not (choice.target or choice.power)]
            needs = _NEEDS.get(choice.verb.name, needs)
            odds = percent(choice.odds.outcomes.get("success", Fraction()), 0) if choice.odds else ""
            parts = [state.name(choice.target) if choice.target else "", *needs, odds]
            legal.setdefault(choice.power or choice.verb.name, []).append(" ".join(filter(None, parts)))
    name, notes = state.name(actor), status.notes(state, actor)
    who = f"{name} ({', '.join(notes)})" if notes else name
    rows = columns([(verb, listed(each, "or", most=12)) for verb, each in legal.items()])
    barred = _barred(state, [choice for choice in choices if choice.refusal], set(legal))
    owed = [f"Due: {effects.due(each, state.name)}." for each in state.due if each.to == actor]
    return paragraphs(
        titled(f"{who} can:", rows) or [f"{who} can do nothing now."],
        _spells(state, actor, spells),
        owed,
        titled("Not now:", barred),
    )


def _spells(state: State, actor: str, spells: Sequence[Activity]) -> list[str]:
    """Those that it has a slot or a use left for."""
    creature = state.creatures[actor]
    slots = {each.name: each.left for each in creature.pools if re.fullmatch("slot[1-9]|pact", each.name)}
    top = max(
        (9 if name == "pact" else int(name[4:]) for name, left in slots.items() if left), default=0 if slots else 9
    )

    def is_left(spell: Activity) -> bool:
        own, has_a_slot = creature.pool_for(spell), (spell.level or 0) <= top
        return bool(own.left or (slots and has_a_slot)) if own else has_a_slot or "spends" in spell.words

    return titled("Spells:", columns(powers.by_level(filter(is_left, spells))))


def _barred(state: State, refused: Sequence[Choice], legal: set[str]) -> list[str]:
    """A line for each reason, with all the verbs that it bars."""
    groups: dict[str, dict[str, str]] = {}
    for choice in refused:
        assert choice.refusal
        verb = choice.power or choice.verb.name
        # The target is worth naming only where the verb is open against someone else.
        aimed = f"{verb} {state.name(choice.target)}" if choice.target and verb in legal else verb
        shared = choice.refusal.general if isinstance(choice.refusal, Barred) else choice.refusal.message
        groups.setdefault(shared, {})[aimed] = str(choice.refusal)
    lines = []
    for shared, reasons in groups.items():
        first, *others = set(reasons.values())
        lines.append(f"{listed(reasons, most=30)}: {shared if others else first}")
    return lines
