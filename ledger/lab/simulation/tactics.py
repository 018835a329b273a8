"""Reading `--tactics NAMES=VERBS` into each creature's list, under each variant's games."""

from collections import deque
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import attrs

from ledger.base import limits, names
from ledger.base.refusal import Refusal, Unknown
from ledger.base.text import listed, shortened
from ledger.engine.play import Game
from ledger.lab.simulation.auto import spell_lists
from ledger.lab.simulation.plan import AUTO, BRAWL, Auto, Tactic
from ledger.lab.simulation.variants import Prelude
from ledger.language import tokens
from ledger.language.resolver import NameResolver
from ledger.model.creature import Creature
from ledger.model.state import State
from ledger.session.rulebooks import game_under, lexicon_for

_EXAMPLE = "as in --tactics ana,bo=grapple,attack"


class Lists(NamedTuple):
    """One variant's, by id. Those in `auto` have the default tactics, after any that are `listed`."""

    listed: dict[str, Sequence[Tactic]]
    auto: dict[str, Auto]


def read(typed: Sequence[str], preludes: Sequence[Prelude]) -> tuple[list[Lists], dict[str, str]]:
    """Each variant's lists, by id; and each creature's as it was typed, by name. A later flag beats an earlier."""
    everyone = {key: each for prelude in preludes[::-1] for key, each in prelude.state.creatures.items()}
    resolver = NameResolver(attrs.evolve(preludes[0].state, creatures=everyone), lexicon_for(preludes[0].setup))
    games = [game_under(prelude.setup) for prelude in preludes]
    chosen = {key: [AUTO] for key in everyone}
    for flag in typed:
        who, sign, verbs = flag.rpartition("=")
        items = [" ".join(item.split()).strip('"') for item in verbs.split(",") if item.strip()]
        if not (sign and who.strip() and items):
            raise Refusal(f"--tactics takes NAMES=VERBS, {_EXAMPLE}; not {shortened(flag)}.")
        creatures = [everyone[each] for each in _named(resolver, who)]
        for item in items:
            # One that only some variants know is fine, since that is how a new maneuver is tried.
            if not any(_meant(item, each, under) is not None for each in creatures for under in games):
                raise _unknown(item, creatures, games)
        chosen |= {each.id: items for each in creatures}
    lists = [_lists(chosen, prelude.state, under) for prelude, under in zip(preludes, games, strict=True)]
    return lists, {
        each.name: ",".join(chosen[key]) for prelude in preludes for key, each in prelude.state.creatures.items()
    }


def _lists(chosen: Mapping[str, Sequence[str]], state: State, game: Game) -> Lists:
    found, edition = Lists({}, {}), game.ruleset.vocabulary.edition_under(state.options)
    for key, creature in state.creatures.items():
        if creature.team or creature.has("lair"):
            found.listed[key] = own = _list(chosen[key], creature, game)
            if AUTO in map(str.lower, chosen[key]):
                spells = spell_lists.assumed(creature.in_true_form(), edition)
                found.auto[key] = Auto(frozenset(names.key(each.name) for each in own), spells)
    return found


def _named(resolver: NameResolver, who: str) -> list[str]:
    """Names as a line takes them. A side stands for all who are on it."""
    creatures, found = resolver.state.creatures.values(), list[str]()
    sides = {names.key(each.team) for each in creatures if each.team} - {names.key(each.name) for each in creatures}
    items = who.split(",")
    found += [each.id for each in creatures if names.key(each.team or "") in sides & set(map(names.key, items))]
    rest = ",".join(item for item in items if names.key(item) not in sides)
    words = deque(tokens.split(tokens.cleaned(rest)).tokens)
    while words:
        found += resolver.take_list(words)
    if not found:
        raise Refusal(f"--tactics needs names before the = sign, {_EXAMPLE}.")
    return found


def _list(items: Sequence[str], creature: Creature, game: Game) -> list[Tactic]:
    """Of two mentions of one verb, the first counts."""
    found: dict[str, Tactic] = {}
    for item in items:
        for tactic in _meant(item, creature, game) or ():
            found.setdefault(tactic.name, tactic)
    return list(found.values())


def _meant(item: str, creature: Creature, game: Game) -> list[Tactic] | None:
    name, uses = _limited(item)
    if (verbs := _presets(game).get(name.lower())) is not None:
        if uses is not None:
            raise Refusal(
                f"{name} is a whole list, so :{uses} cannot limit it.", hint="Name the verb, as in grapple:1."
            )
        return [Tactic(verb) for verb in verbs]
    if verb := game.ruleset.vocabulary.action(name.lower()):
        if needed := [word.usage for word in verb.words if word.required]:
            hint = "Name the power itself." if verb.target == "list" else "Leave it out."
            raise Refusal(f"{verb.name} needs {listed(needed)}, which a tactic cannot give. {hint}")
        return [Tactic(verb.name, uses)]
    if power := creature.power(name) or game.ruleset.vocabulary.power(name):
        if (power.cost.interrupt or power.answers) and uses != 0:
            cause = f"{power.name} is a reaction to another's action, which a list cannot foresee."
            raise Refusal(cause, hint=f"{AUTO} uses it, unless you add {power.name}:0.")
        return [Tactic(power.name, uses, power)]
    return None


def _limited(item: str) -> tuple[str, int | None]:
    name, colon, count = (part.strip() for part in item.rpartition(":"))
    return (name, limits.bounded(count)) if colon and count.isascii() and count.isdigit() else (item, None)


def _presets(game: Game) -> dict[str, Sequence[str]]:
    return {AUTO: (), "brawl": BRAWL, "wrestle": game.ruleset.wrestle, "idle": ()}


def _unknown(item: str, creatures: Sequence[Creature], games: Sequence[Game]) -> Refusal:
    name, _ = _limited(item)
    vocabularies = [each.ruleset.vocabulary for each in games]
    verbs = [verb for each in vocabularies for verb in each.actions.values()]
    known = [*_presets(games[0]), *(verb.name for verb in verbs if not any(word.required for word in verb.words))]
    known += [power.name for each in creatures for power in each.powers]
    known += [power.name for each in vocabularies for power in each.powers.values()]
    return Unknown(
        f"{shortened(item)} is not a verb or a power of {listed((each.name for each in creatures), 'or', most=4)}."
        f"{names.did_you_mean(name, known)} "
        f"Tactics may be {listed(dict.fromkeys(known), 'or', most=30)}.",
        hint="A limit on uses reads fireball:1.",
    )
