"""A simulation's findings, as sentences, tables and JSON."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from ledger.base.text import counted, listed
from ledger.lab.simulation.findings import Fate, Finding, Findings, Moved, Party, Use
from ledger.lab.simulation.intervals import Estimate, difference_of
from ledger.lab.simulation.plan import PARTY
from ledger.lab.simulation.variants import stem
from ledger.views.layout import columns, paragraphs, titled

Rows = list[list[str]]

_BAR = 40  # The cells that 100% takes.


def data(found: Findings) -> dict[str, Any]:
    def each(entries: Mapping[str, Estimate | Fate | Use]) -> dict[str, Any]:
        return {name: entry._asdict() for name, entry in entries.items()}

    variants = [
        {
            "name": variant.name,
            "draws": variant.draws,
            "rounds": variant.rounds,
            "wins": each(variant.wins),
            "difference": None if variant.difference is None else each(variant.difference),
            "creatures": each(variant.creatures),
            "verbs": each(variant.verbs),
            "party": variant.party
            and variant.party._asdict() | each({"drops": variant.party.drops, "dies": variant.party.dies}),
            "moved": [one._asdict() | each({"change": one.change}) for one in variant.moved],
        }
        for variant in found.variants
    ]
    return {"runs": found.runs, "seed": found.plan.question.seed, "variants": variants}


def text(found: Findings) -> str:
    first, *others = found.variants
    shown = [first, *others[-1:]]
    heading = [f"In one run, {first.name} -> {shown[-1].name}:" if others else "In one run:"]
    return paragraphs(
        [f"{found.plan.title}: {scope(found)}"],
        sentences(found),
        _bars(party_chart(first)) if leads_with_the_party(found) else [],
        columns(wins_table(found)) if others else [],
        columns(party_table(found)) if others and leads_with_the_party(found) else [],
        [*heading, *columns(creatures_table(found, shown))],
        titled(f"What each used in one run{', as played' * bool(others)}:", columns(uses_table(first))),
        [*small_print(found), "--area and --tactics change those assumptions."],
    )


def scope(found: Findings) -> str:
    plan = found.plan
    runs = (
        f"stopped after {found.runs:,} of {plan.question.runs:,} runs" if found.stopped else counted(found.runs, "run")
    )
    return f"{runs} from {plan.where}, with seed {plan.question.seed}."


def leads_with_the_party(found: Findings) -> bool:
    """The question about a prepared fight is whether it is too hard."""
    return found.plan.is_prep and found.variants[0].party is not None


def sentences(found: Findings) -> list[str]:
    """The answer: what a ruling moves, how it goes as played, and what each variant does to that."""
    first, *others = found.variants
    swept = [each for each in others if each.kind == "sweep"]
    return [
        *(sentence for each in others if each.kind == "ruling" for sentence in _weight(each)),
        *(_how_hard(found, first) if leads_with_the_party(found) else _as_played(found, first)),
        *(_changed(found, each) for each in others if each.kind != "sweep"),
        *(_swept(found, swept) if swept else ()),
        *found.plan.notes,
    ]


def small_print(found: Findings) -> list[str]:
    question, start = found.plan.question, found.plan.variants[0].start
    rounds = counted(question.rounds, "round")
    told = [
        f"Each range in brackets is a 95% interval. A run with no winner after {rounds} is a draw.",
        "There is no map: all are within reach of all, and each attacks the weakest foe. "
        f"An area catches {counted(question.area, 'foe')} and no friend.",
    ]
    powers = (power for each in start.auto for power in start.state.creatures[each].powers)
    if any(each.adds_to_a_hit or each.is_situational for each in powers):
        told.append("Sneak Attack always applies, Pack Tactics while a friend stands, and a charge in the first turn.")
    if found.variants[0].party:
        told.append("The party holds nothing back, and if it is beaten, someone dies.")
    return told


def _weight(ruled: Finding) -> Iterator[str]:
    def told(moved: Moved) -> str:
        return f"{moved.what} goes from {percent(moved.before)} to {percent(moved.after)}"

    if not ruled.moved:
        yield "The ruling makes no clear difference to who wins, who goes down or who dies."
        return
    most, *rest = ruled.moved
    yield f"With the ruling, {told(most)}: a change of {points(most.change)} points."
    if rest:
        yield f"Besides that, {listed(map(told, rest[:3]))}."


def verdict(variant: Finding, party: Party) -> str:
    if variant.wins[PARTY].share < 0.5:
        return "too hard" if variant.draws < 0.5 else "endless"
    if party.dies.share >= 0.1:
        return "deadly"
    return "hard" if party.drops.share >= 0.4 else "fair" if party.hp_spent >= 0.2 else "easy"


def _how_hard(found: Findings, first: Finding) -> list[str]:
    party, wins = first.party, first.wins[PARTY]
    assert party
    looks = "As played, it looks" if found.variants[1:] else "It looks"
    slots = "" if party.slots_spent is None else f" and {party.slots_spent:.0%} of its slots"
    draws = f" {percent(first.draws)} are draws." * bool(first.draws)
    return [
        f"{looks} {verdict(first, party)}. The party wins {percent(wins.share)} of runs ({_range(wins)}).{draws}",
        f"Someone drops in {percent(party.drops.share)}, and someone dies in {percent(party.dies.share)}.",
        f"It takes {first.rounds:.1f} rounds on average, and the party spends {party.hp_spent:.0%} of its HP{slots}.",
    ]


def party_chart(variant: Finding) -> dict[str, float]:
    """Each bar's label and share."""
    party = variant.party
    if party is None:
        return {}
    chances = {"The party wins": variant.wins[PARTY], "Someone drops": party.drops, "Someone dies": party.dies}
    spent = {"HP spent": party.hp_spent} | ({} if party.slots_spent is None else {"Slots spent": party.slots_spent})
    return {label: each.share for label, each in chances.items()} | spent


def _bars(shares: Mapping[str, float]) -> list[str]:
    return columns(
        [[label, ("#" * round(_BAR * each)).ljust(_BAR, "."), percent(each)] for label, each in shares.items()]
    )


def _as_played(found: Findings, first: Finding) -> list[str]:
    (side, best), *rest = sorted(first.wins.items(), key=lambda pair: -pair[1].share)
    others = (f"{with_range(share)} to {name}" for name, share in rest)
    wins = listed([f"{percent(best.share)} of runs ({_range(best)}) go to {side}", *others])
    draws = f" {percent(first.draws)} are draws."
    lead = difference_of(round(best.share * found.runs), round(rest[0][1].share * found.runs), found.runs)
    close = best.share and lead.could_be_zero
    return [
        f"As played, {wins}.{draws * bool(first.draws)}{' That is too close to call.' * bool(close)}",
        f"It takes {first.rounds:.1f} rounds on average.",
    ]


def _changed(found: Findings, variant: Finding) -> str:
    name = "the ruling" if variant.kind == "ruling" else variant.name
    if not variant.turned:
        return f"With {name}, every run has the same winner."
    assert variant.difference is not None
    clear = [side for side, change in variant.difference.items() if not change.could_be_zero]
    side = (clear or found.plan.sides)[0]
    change = variant.difference[side]
    if not clear:
        return (
            f"With {name}, the difference is too small to tell from chance: "
            f"{points(change)} points for {side}. More runs would narrow that."
        )
    return (
        f"With {name}, {percent(variant.wins[side].share)} go to {side}: a change of {points(change)} points. "
        f"The result turns in {variant.turned:,} of {counted(found.runs, 'run')}."
    )


def _swept(found: Findings, swept: Sequence[Finding]) -> list[str]:
    if len(swept) == 1:
        return [_changed(found, swept[0])]
    side = found.plan.sides[0]
    least, most = (pick(swept, key=lambda each: each.wins[side].share) for pick in (min, max))
    if not any(each.turned for each in swept):
        return [f"With {listed((each.name for each in swept), 'or')}, every run has the same winner."]
    told = [
        f"Over the sweep, from {percent(least.wins[side].share)} ({least.name}) "
        f"to {percent(most.wins[side].share)} ({most.name}) go to {side}."
    ]
    unclear = [
        each.name
        for each in swept
        if each.turned and each.difference and all(change.could_be_zero for change in each.difference.values())
    ]
    if unclear:
        told.append(f"With {listed(unclear, 'or')}, the difference is too small to tell from chance.")

    def leads(variant: Finding) -> bool:
        return variant.wins[side].share > max(share.share for name, share in variant.wins.items() if name != side)

    crossings = [f"{one.name} and {other.name}" for one, other in pairwise(swept) if leads(one) != leads(other)]
    return told + [f"The sides break even between {each}." for each in crossings if len(crossings) == 1]


def wins_table(found: Findings) -> Rows:
    sides = found.plan.sides
    rows = [["Variant", *sides, "Draws", "Rounds", f"Change for {sides[0]}"]]
    for each in found.variants:
        change = points(each.difference[sides[0]]) if each.difference else ""
        shares = [with_range(each.wins[side]) for side in sides]
        rows.append([each.name, *shares, percent(each.draws), f"{each.rounds:.1f}", change])
    return rows if len(found.variants) > 1 else [row[:-1] for row in rows]


def party_table(found: Findings) -> Rows:
    labels = list(party_chart(found.variants[0]))[1:]
    rows = [["Variant", "It looks", *labels]]
    for each in found.variants:
        if each.party:
            shares = party_chart(each)
            looks = verdict(each, each.party)
            rows.append([each.name, looks, *(percent(shares.get(label, 0)) for label in labels)])
    return rows


def uses_table(variant: Finding) -> Rows:
    """Numbered creatures of one name share their rows, which give the mean for one of them."""
    groups: dict[str, dict[str, Fate]] = {}
    for name, fate in variant.creatures.items():
        groups.setdefault(stem(name), {})[name] = fate
    rows = []
    for name, group in groups.items():
        used: Counter[str] = Counter()
        for fate in group.values():
            used.update(fate.used)
        unchosen = dict.fromkeys(each for fate in group.values() for each in fate.never_chose if each not in used)
        barred: dict[str, dict[str, None]] = {}
        for each, why in (pair for fate in group.values() for pair in fate.never_could.items() if pair[0] not in used):
            barred.setdefault(why, {})[each] = None
        told = [", ".join(f"{each} {_mean(count / len(group))}" for each, count in used.most_common()) or "nothing"]
        told += [f"never chose {listed(unchosen, 'or')}"] * bool(unchosen)
        told += [f"never could use {listed(each, 'or')}: {why}" for why, each in barred.items()]
        label = f"Each {name}" if len(group) > 1 else next(iter(group))
        rows += [[label * (not place), each] for place, each in enumerate(told)]
    return rows


def creatures_table(found: Findings, shown: Sequence[Finding]) -> Rows:
    rows = [["Creature", "Tactics", "Drops", "Deals", "Takes", "Rounds held"]]
    for name in dict.fromkeys(name for each in shown for name in each.creatures):
        fates = [fate[:4] if (fate := each.creatures.get(name)) else None for each in shown]
        rows.append([name, found.plan.tactics[name], *_cells(fates, percent, _mean, _mean, _mean)])
    return rows


def verbs_table(variant: Finding) -> Rows:
    return [["Verb", "Tried", "Won"], *([verb, *map(_mean, use)] for verb, use in variant.verbs.items())]


def _cells(figures: Sequence[Sequence[float] | None], *formats: Callable[[float], str]) -> list[str]:
    """A cell for each figure, with its value in each variant where they differ."""
    return [
        " -> ".join(dict.fromkeys(written(each[place]) if each else "absent" for each in figures))
        for place, written in enumerate(formats)
    ]


def percent(share: float) -> str:
    """Only never and always are shown as 0% and 100%."""
    if share in (0, 1):
        return f"{share:.0%}"
    return "<0.1%" if share < 0.0005 else ">99.9%" if share >= 0.9995 else f"{share:.1%}"


def with_range(estimate: Estimate) -> str:
    return f"{percent(estimate.share)} ({_range(estimate)})"


def points(change: Estimate) -> str:
    return f"{100 * change.share:+.1f} ({100 * change.low:+.1f} to {100 * change.high:+.1f})" if any(change) else "0"


def _range(estimate: Estimate) -> str:
    return f"{100 * estimate.low:.1f} to {100 * estimate.high:.1f}"


def _mean(value: float) -> str:
    return "<0.1" if 0 < value < 0.05 else f"{value:.1f}"
