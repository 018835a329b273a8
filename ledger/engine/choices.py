"""What a creature may do, and with what odds, found by trying the real rules."""

from collections.abc import Collection, Iterator
from contextlib import suppress

from ledger.base.refusal import Refusal
from ledger.engine import activities
from ledger.engine.actions import candidates
from ledger.engine.decide import probed
from ledger.engine.odds import overall
from ledger.engine.play import Game, Play
from ledger.engine.probe import Probe
from ledger.engine.tray import Tray
from ledger.model.chance import odds_of
from ledger.model.choice import Choice, Stage
from ledger.model.creature import Creature
from ledger.model.declaration import Declaration
from ledger.model.state import State
from ledger.model.stats import Value
from ledger.model.vocabulary import Verb
from ledger.model.words import Word

# The usual use of a verb whose words are all optional.
_USUAL: dict[str, dict[str, Value]] = {"save": {"ability": "con", "dc": 1}, "check": {"dc": 1}}


def choices(
    game: Game, state: State, actor: str, among: Collection[str] | None = None, weapons: bool = False
) -> Iterator[Choice]:
    """Every verb and power, against each creature that could be its target, or only those `among` some.

    With `weapons`, an attack is listed once for each of the actor's.
    """
    creature = state.creatures[actor]
    play = Play(game, state, Declaration("", creature.id), Tray(game.source, 0))

    def wanted(found: list[Creature]) -> list[Creature | None]:
        return [each for each in found if among is None or each.id in among] if found else [None]

    for action in game.ruleset.actions.values():
        if action.is_rare and action.is_for and not action.is_for(state, creature):
            continue
        verb = action.verb
        words = {word.name: _least(word) for word in verb.words if word.required} | _USUAL.get(verb.name, {})
        # A word that is still to be given, such as a DC or a spell's level, may move the odds.
        settled = not words or all(word.kind == "text" for word in verb.words)
        is_aimed = verb.target in ("needed", "implied") or (verb.target == "list" and not verb.has_late_target)
        arms = (
            [each.name for each in creature.weapons]
            if weapons and any(each.name == "with" for each in verb.words)
            else []
        )
        for target in wanted(candidates(play, action, creature) if is_aimed else []):
            for weapon in arms or [""]:
                declared = Declaration(
                    verb.name,
                    creature.id,
                    target.id if target else None,
                    words=words | ({"with": weapon} if weapon else {}),
                )
                yield _tried(game, state, verb, declared, settled)._replace(weapon=weapon or None)
    others = [each for each in state.creatures.values() if each is not creature]
    for power in (*creature.powers, *game.ruleset.vocabulary.powers.values()):
        if power.stands_alone and not power.answers:
            for target in wanted(others if power.is_aimed or power.words.get("grip") else []):
                declared = activities.declared(power, creature, (target,) if target else ())
                yield _tried(game, state, game.ruleset.actions[power.verb].verb, declared, True)._replace(
                    power=power.name
                )


def _tried(game: Game, state: State, verb: Verb, declared: Declaration, settled: bool) -> Choice:
    choice = Choice(verb, next(iter(declared.targets), None))
    try:
        probe = probed(game, state, declared, Probe(deep=verb.target == "list")).probe
    except Refusal as refusal:
        return choice._replace(refusal=refusal)
    with suppress(Refusal):  # It is legal, even if it has too many dice for odds.
        if probe and probe.rolls and settled:
            return choice._replace(odds=overall([Stage(each, odds_of(each, known)) for each, known, _ in probe.rolls]))
    return choice


def _least(word: Word) -> Value:
    """A stand-in for a required word that is as likely as any to be legal."""
    return word.choices[0] if word.choices else word.name if word.kind == "text" else word.least or 1
