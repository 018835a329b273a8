"""Writing stored steps back as lines that play the same under any seed."""

from collections.abc import Callable, Iterator, Mapping

from ledger.base.text import quoted
from ledger.language.lexicon import Lexicon
from ledger.model import events as e
from ledger.model.creature import Creature, Value, Weapon
from ledger.model.declaration import Declaration, Side
from ledger.model.operations import Setup
from ledger.model.state import State
from ledger.model.step import Step
from ledger.model.vocabulary import Verb, Word


def name_word(name: str, lexicon: Lexicon) -> str:
    """A creature's name as a line must give it."""
    plain = name.replace("'", "").replace("-", "").isalpha() and name.lower() not in ("none", "last")
    return name if plain and name.lower() not in lexicon.words and not lexicon.needs_quotes(name) else quoted(name)


def encounter_line(setup: Setup, name: str) -> str:
    words = ["encounter", quoted(name), f"rules={setup.rules}", f"seed={setup.seed}"]
    return " ".join([*words, *(["dice=table"] * setup.table_dice), *_options(setup.options)])


def step_lines(step: Step, before: State, lexicon: Lexicon) -> Iterator[str]:
    """The step with every die written out. A creature that came by `from=` brings `weapon` lines too."""
    declared, vocabulary = step.declaration, lexicon.vocabulary
    verb = vocabulary.gm_lines.get(declared.verb) or vocabulary.actions[declared.verb]
    conflict = step.first(e.Conflicted)

    def name(creature: str) -> str:
        here = before.creatures.get(creature)
        return name_word(here.name if here else declared.names.get(creature, "someone"), lexicon)

    subjects = [each for each in declared.subjects if conflict or each in before.creatures]
    if (order := step.first(e.OrderSet)) and declared.subjects and not subjects:
        subjects = list(order.order)
    joined = [event.creature for event in step.each(e.Joined)]
    words = declared.words
    if joined:
        words = {key: words[key] for key in ("name", "count") if key in words} | joined[0].stats()
    parts = [f"@{step.label}"] if step.label else []
    parts += [name(declared.actor)] if declared.actor else []
    parts += [verb.name, *([name(declared.target)] if declared.target else [])]
    parts += [("," if verb.subjects == "list" else " ").join(map(name, subjects))] if subjects else []
    parts += _words(verb, words, name)
    parts += _rolls(step, name)
    parts += ["force"] * declared.force + ["reaction"] * declared.reaction
    parts += [f"outcome={declared.outcome}"] if declared.outcome else []
    parts += _options(declared.options)
    if conflict:
        yield f"# Conflict: {' '.join(parts)} ({' '.join(conflict.reason.split())})"
        return
    yield " ".join(parts)
    for weapon in joined[0].weapons if joined else ():
        yield _weapon_line(joined, weapon, lexicon)


def _weapon_line(owners: list[Creature], weapon: Weapon, lexicon: Lexicon) -> str:
    given: dict[str, Value] = {"weapon": weapon.name, "hit": weapon.hit, "damage": weapon.damage}
    given |= {"kind": weapon.kind, "ranged": weapon.ranged or None}
    words = _words(lexicon.vocabulary.gm_lines["weapon"], {k: v for k, v in given.items() if v is not None}, str)
    return " ".join(["weapon", ",".join(name_word(each.name, lexicon) for each in owners), *words])


def _words(verb: Verb, given: Mapping[str, Value], name: Callable[[str], str]) -> list[str]:
    return [_word(word, given[word.name], name) for word in verb.words if word.name in given]


def _word(word: Word, value: Value, name: Callable[[str], str]) -> str:
    if word.kind == "flag":
        return word.name if value else f"{word.name}=no"
    if value is None or value == "":
        text = "none"
    elif word.kind == "creature":
        text = name(str(value))
    elif word.kind == "text":
        text = quoted(str(value))
    else:
        text = f"{value:+}" if word.kind == "bonus" else str(value)
    return text if word.bare else f"{word.name}={text}"


def _options(options: Mapping[str, Value]) -> list[str]:
    return [f"{name}={value}" for name, value in options.items()]


def _rolls(step: Step, name: Callable[[str], str]) -> list[str]:
    declared: Declaration = step.declaration
    dice: dict[str, str] = {}
    called, opponents = set(), []
    for contested in step.each(e.Contested):
        for pairing, verdict in zip(contested.contest.pairings, contested.verdicts, strict=True):
            opponents.append(pairing.opponent)
            for roller, total in ((declared.actor or "", verdict.own), (pairing.opponent, verdict.against)):
                if total and total.called:
                    dice[roller] = f"t{total.total}"
                    called.add(roller)
                elif total and total.faces:
                    dice[roller] = ",".join(map(str, total.faces))
    parts = _side(declared.own, dice.get(declared.actor or ""))
    sides = {side.creature or "": side for side in declared.versus}
    for opponent in dict.fromkeys([*sides, *opponents]):
        words = _side(sides.get(opponent, Side()), dice.get(opponent))
        if words and (opponent in opponents or not opponents):
            parts += ["vs", *([name(opponent)] if len(opponents) != 1 else []), *words]
    # A called total has its bonus dice in it already.
    totals = [each for each in step.each(e.Totalled) if each.purpose != "bonus" or each.roller not in called]
    faces = [str(face) for each in totals for face in each.faces]
    return [*parts, f"rolled={','.join(faces)}"] if faces else parts


def _side(side: Side, dice: str | None) -> list[str]:
    words = [dice, "adv" if side.adv else None, "dis" if side.dis else None, side.skill, *side.flags]
    if side.bonus:
        words.append(f"bonus={side.bonus if side.bonus.startswith('-') else '+' + side.bonus}")
    return [word for word in words if word]
