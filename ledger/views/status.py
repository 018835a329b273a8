"""How a fight stands, and a creature's sheet."""

from ledger.base.advice import advised
from ledger.base.english import an
from ledger.base.names import key
from ledger.base.text import listed
from ledger.history.fight import Standing
from ledger.model.activity import Activity
from ledger.model.conditions import FATES
from ledger.model.creature import Creature, Pool
from ledger.model.operations import Setup
from ledger.model.state import State
from ledger.model.stats import ABILITIES, SKILLS
from ledger.model.vocabulary import Vocabulary
from ledger.views import effects, grips, happenings, loose_ends, phrases
from ledger.views.dialect import for_typists
from ledger.views.fixes import looking
from ledger.views.layout import columns, indented, paragraphs
from ledger.views.words import Namer, pool_name, stat, stats

_IN_SUMMARY = ("size", *ABILITIES, *SKILLS, "hp", "maxhp", "temp", "ac", "speed")


def started(number: int, setup: Setup, vocabulary: Vocabulary) -> str:
    changed = {name: value for name, value in setup.options.items() if value != vocabulary.defaults.get(name)}
    rules = f"{setup.house} ({setup.rules})" if setup.house else f"the {setup.rules} rules"
    lines = [f"Encounter {number}: {setup.name}, under {rules}{', with table dice' * setup.table_dice}."]
    return "\n".join(
        lines
        + ([f"   Options: {stats(changed)}"] if changed else [])
        + ["   It is secret until: reveal"] * setup.secret
    )


def shown(standing: Standing, after: int | None = None) -> str:
    state = standing.state
    when = f"round {state.round}" if state.round else "no turn order yet"
    when += f", {state.name(state.turn)}'s turn" if state.turn else ""
    title = f"{standing.name} ({standing.rules}){f', after step {after}' if after else ''}: {when}"
    rows = [
        (
            ">" if each.id == state.turn else " ",
            each.name,
            hit_points(each),
            f"AC {each.armor_class}",
            ", ".join(notes(state, each.id)),
        )
        for each in in_order(state)
    ]
    business = []
    if state.conflicts:
        fix = looking("Try", min(state.conflicts))
        business.append(advised(f"In conflict, with no effect: {_steps(state.conflicts)}.", fix))
    if standing.disputes:
        business.append(f"In dispute: {_steps(standing.disputes)}. Settle it with uphold or overrule.")
    table = columns(rows) or ["Nobody is here yet. Add someone, as in: add Ana str=16 hp=24"]
    lasting = [
        f"{each.name}: {effects.told(effect, each.id, state.name, state.round)}."
        for each in in_order(state)
        for effect in each.effects
        if effect.role != "summoned"
        and (effect.by != each.id or effects.terms(effect, each.id, state.name, state.round))
    ]
    return paragraphs(
        [title + " (secret)" * state.secret],
        table,
        [*grips.standing(state), *lasting, *offers(state), *dues(state), *business],
        loose_ends.listing(standing.loose_ends, state),
    )


def in_brief(state: State, creature: str) -> str:
    found = state.creatures[creature]
    return f"{found.name}: {', '.join(filter(None, [hit_points(found), *notes(state, creature)])) or 'as before'}."


def in_order(state: State) -> list[Creature]:
    return [state.creatures[each] for each in state.order or state.creatures]


def hit_points(creature: Creature) -> str:
    return (
        ""
        if creature.hp is None
        else f"HP {creature.hp}/{creature.maxhp}" + (f" +{creature.temp}" if creature.temp else "")
    )


def notes(state: State, creature: str, pools: bool = True) -> list[str]:
    """Its conditions, its tags, and whatever else about its place in the fight a GM must remember."""
    found = state.creatures[creature]
    hidden = {key(each.name) for each in found.effects if each.secret}
    return [
        *([f"as {an(found.shape)}"] if found.shape else []),
        *_conditions(state, found),
        *(name + " (secret)" * (key(name) in hidden) for name in effects.names(found)),
        *([f"concentrating on {spell}"] if (spell := state.concentrating(creature)) else []),
        *(tag + " (secret)" * (key(tag) in found.secret_tags) for tag in found.tags),
        *(
            f"has {happenings.marked(state, mark)}"
            for mark in state.marks.get(creature, {})
            if not mark.startswith("_")
        ),
        *(pool(each) for each in found.pools if pools and each.left < each.max),
        *([f"exhaustion {found.exhaustion}"] if found.exhaustion else []),
        *([f"{found.altitude} ft up"] if found.altitude else []),
        *([f"riding {state.name(found.mount)}"] if found.mount else []),
        *(flag for flag in ("underwater", "surprised", "secret", "object", "lair") if found.has(flag)),
    ]


def _conditions(state: State, creature: Creature) -> list[str]:
    """Without those that a graver one makes plain."""
    found = state.conditions(creature.id)
    if creature.fate:
        count = f" ({effects.death_saves(creature.successes, creature.failures)})"
        fate = creature.fate + count * bool(creature.fate == "dying" and (creature.successes or creature.failures))
        return [fate, *(each for each in found if each not in ("incapacitated", *FATES[creature.fate]))]
    implied = {name for effect in creature.effects for name in effect.conditions[1:]}
    return [each for each in found if each not in implied or creature.hp == 0]


def offers(state: State) -> list[str]:
    return [f"Open: {phrases.offered(offer, state.name, state.vocabulary)}." for offer in state.offers]


def dues(state: State) -> list[str]:
    return [f"Due: {listed((effects.due(each, state.name) for each in state.due), most=8)}."] if state.due else []


def sheet(state: State, creature: str) -> str:
    found = state.creatures[creature]
    scores = ", ".join(f"{name.capitalize()} {found.score(name)}" for name in ABILITIES)
    now = notes(state, creature)
    lines = [
        *sheet_lines(found, state.name, scores=False),
        scores,
        *([f"Now: {', '.join(now)}"] if now else []),
        *(f"{effects.told(each, creature, state.name, state.round)}." for each in found.effects),
    ]
    return "\n".join([found.name, *indented(lines)])


def sheet_lines(creature: Creature, name: Namer = str, scores: bool = True) -> list[str]:
    """What matters to a grapple, then whatever else is not a default, and then the weapons."""
    parts = [creature.current_size.capitalize()]
    parts += [f"{each.capitalize()} {creature.score(each)}" for each in ("str", "dex") if scores]
    parts += [f"{each.capitalize()} {creature.bonus(each):+}" for each in SKILLS]
    parts += [f"AC {creature.armor_class}", hit_points(creature)]
    parts += [f"speed {creature.pace}"] if creature.pace != 30 or not scores else []
    rest = {key: value for key, value in creature.stats().items() if key not in _IN_SUMMARY}
    parts += [stat(key, value, name) for key, value in rest.items()]
    weapons = [f"Weapons: {'; '.join(map(weapon, creature.weapons))}"] if creature.weapons else []
    # The words of a class's features, or a stat block's, go without saying, until its whole sheet is asked for.
    is_known = creature.classes or creature.cr
    told = [each.name if is_known and scores else power(each) for each in creature.powers]
    powers = [f"Powers: {'; '.join(told)}"] if told else []
    if creature.classes and told:
        from ledger.views import features  # Few lines need the library.

        powers = [f"Powers: {'; '.join(features.grouped(told))}"] if scores else list(features.lines(creature))
    pools = [f"Pools: {', '.join(map(pool, creature.pools))}"] if creature.pools else []
    return [", ".join(filter(None, parts)), *weapons, *powers, *pools]


def weapon(held: Activity) -> str:
    bonus, ranged = "" if held.hit is None else f"{held.hit:+}", "ranged" * bool(held.words.get("ranged"))
    return " ".join(filter(None, (held.name, bonus, held.dice, ranged, stats(held.other_words))))


def power(held: Activity) -> str:
    return f"{held.name} ({stats(held.words)})" if held.words else held.name


def pool(held: Pool) -> str:
    return f"{for_typists(held.name, pool_name(held.name))} {held.left}/{held.max}"


def _steps(numbers: tuple[int, ...]) -> str:
    return f"step{'s' * (len(numbers) > 1)} {listed(map(str, sorted(numbers)), most=12)}"
