"""What the words of a table's maneuvers and powers mean under its base, and the ruleset that they make."""

import re
from collections.abc import Iterator, Mapping

from ledger import stock
from ledger.base import limits
from ledger.base.names import did_you_mean, key, slip_for
from ledger.base.refusal import Refusal
from ledger.base.text import listed, shortened
from ledger.engine import powers
from ledger.engine.play import Game, Play
from ledger.engine.ruleset import Ruleset
from ledger.engine.tray import Tray
from ledger.house.maneuvers import COSTS, NEEDS, Consequence, Maneuver
from ledger.house.tables import RESULT, under
from ledger.language import steps, values
from ledger.language.lexicon import Lexicon
from ledger.model import words as w
from ledger.model.contest import Stake
from ledger.model.creature import Power, Value, items
from ledger.model.declaration import Declaration
from ledger.model.house import HouseText
from ledger.model.payload import Payload
from ledger.model.state import State
from ledger.model.vocabulary import Rule, Word

_NAME = re.compile(r"[^\W\d_][\w-]{0,39}")
_COST = Word("cost", "choice", COSTS)
_VERBS = ("cast", "item", "act")
_TOLD = ("actor", "target")
_TACTICS = ("brawl", "wrestle", "idle")


def extended(base: Ruleset, lexicon: Lexicon, text: HouseText) -> Ruleset:
    """It raises a `Refusal` that names the key, if any of them makes no sense."""
    reader = _Reader(base, lexicon)
    maneuvers = [reader.maneuver(name, keys) for name, keys in text.maneuvers.items()]
    rules = [_rule(each, text.maneuvers[each.name]) for each in maneuvers]
    own = [reader.power(name, words) for name, words in text.powers.items()]
    return base.extended([each.action(base) for each in maneuvers], rules, own)


def require_free_names(lexicon: Lexicon, text: HouseText) -> None:
    """For a new encounter alone. One that is stored keeps its names, whatever words a later release adds."""
    vocabulary = lexicon.vocabulary

    def require_free(name: str, is_a_word: bool) -> None:
        if (verb := vocabulary.verb(name.lower())) or is_a_word:
            what = f"the verb {verb.name}" if verb else "a word"
            raise Refusal(f"{name} is already {what} of the {vocabulary.name} rules. Choose another name.")

    for name in text.maneuvers:
        with under("maneuvers", name):
            if not _NAME.fullmatch(name):
                raise Refusal("a maneuver's name is a verb, so it is one short word, such as suplex or arm-bar.")
            require_free(name, name in (*lexicon.words, *vocabulary.options, *_TACTICS) or lexicon.beats_name(name))
    for name in text.powers:
        with under("powers", name):
            if not 0 < len(name) <= 80 or "," in name:
                raise Refusal("a power's name has from 1 to 80 characters, and no comma.")
            if key(name) in text.maneuvers:
                raise Refusal(f"{name} is a maneuver too. Choose another name.")
            require_free(name, False)


def require_no_slips(lexicon: Lexicon, text: HouseText) -> None:
    """Any name may be an effect's, so a misspelt condition would load, and then do nothing in play."""
    lines: list[tuple[tuple[str, ...], dict[str, Value]]] = [
        (("maneuvers", name, result), steps.read_words(lexicon, line))
        for name, keys in text.maneuvers.items()
        for result in filter(RESULT.fullmatch, keys)
        for line in str(keys[result]).splitlines()
    ]
    lines += [
        (("powers", name), steps.read_words(lexicon, rest, lexicon.vocabulary.actions[verb].words[1:]))
        for name, line in text.powers.items()
        for verb, rest in [_verb_and_rest(line)]
    ]
    named = [
        (place, word.removeprefix(w.SELF), name)
        for place, words in lines
        for word, value in words.items()
        if word.removeprefix(w.SELF) in ("gives", "ends", "using")
        for name in items(value)
    ]
    conditions = list(lexicon.vocabulary.condition_names)
    powers = [*text.powers, *(name for each in stock.everything() for name in (each.name, *each.also))] if named else []
    effects = [*conditions, *text.maneuvers, *powers, *(name for _, word, name in named if word == "gives")]
    known = {"gives": conditions, "ends": effects, "using": powers}
    exact = {"gives": {*map(key, conditions), *map(key, powers)}, "ends": set(map(key, effects))}
    exact["using"] = set(map(key, powers))
    doubtful = {(word, name): place for place, word, name in named if key(name) not in exact[word]}
    limits.check_count(len(doubtful), limits.HOUSE_ENTRIES, "named effects", "it")
    for (word, name), place in doubtful.items():
        if meant := _meant(name, known[word]):
            with under(*place):
                raise Refusal(
                    f"{word}={shortened(name)} would do nothing. Did you mean {meant}? "
                    "If the name is your own, start it with a capital, and make it less like that one."
                )
    for name, keys in text.maneuvers.items():
        for field in re.findall(r"\{(\w{1,20})\}", str(keys.get("told", ""))):
            if field not in _TOLD and (meant := slip_for(field, _TOLD)):
                with under("maneuvers", name, "told"):
                    raise Refusal(f"{{{field}}} stands for nobody. Did you mean {{{meant}}}?")


def _meant(name: str, known: list[str]) -> str | None:
    """A capital marks a name as deliberate, so `Charged` passes, though `Charmd` does not."""
    if name[0].isupper():
        return slip_for(name, known, 0.88)
    cut_short = (each for each in known if len(name) > 3 and each.startswith(name))
    return slip_for(name, known, 0.8) or next(cut_short, None)


def _verb_and_rest(line: str) -> tuple[str, str]:
    first, _, rest = line.partition(" ")
    return (first.lower(), rest) if first.lower() in _VERBS else ("act", line)


def _rule(maneuver: Maneuver, keys: Mapping[str, Value]) -> Rule:
    said = {name: "; ".join(str(value).splitlines()) for name, value in keys.items()}
    told = [f"It is rolled as a grapple is. Cost: {maneuver.cost}."]
    told += [f"Needs: {listed(maneuver.needs)}."] if maneuver.needs else []
    told += [] if maneuver.upto is None else [f"Largest target: its own size {maneuver.upto:+}."]
    told += [
        f"On a {name.replace('lose', 'loss').replace('_', ' ')}: {said[name]}."
        for name in said
        if RESULT.fullmatch(name)
    ]
    return Rule(maneuver.rule, maneuver.name.capitalize(), said.get("about", ""), " ".join(told))


class _Reader:
    def __init__(self, base: Ruleset, lexicon: Lexicon) -> None:
        self.base, self.lexicon = base, lexicon
        game = Game(base, 0)
        self.play = Play(game, State(), Declaration(""), Tray(game.source, 0))  # For the engine's checks on words.

    def maneuver(self, name: str, keys: Mapping[str, Value]) -> Maneuver:
        with under("maneuvers", name, "needs"):
            needs = self._needs(str(keys.get("needs", "")).splitlines())
        with under("maneuvers", name, "cost"):
            cost = str(values.read(_COST, str(keys.get("cost", "action"))))
        consequences: list[Consequence] = []
        for result, lines in keys.items():
            if found := RESULT.fullmatch(result):
                with under("maneuvers", name, result):
                    stake = Stake(result, found[1] == "win", limits.bounded(found[2] or "0"))
                    consequences += self._consequences(name, stake, str(lines))
        upto = keys.get("upto", self.base.size_limit)
        return Maneuver(
            name,
            str(keys.get("about") or "A maneuver of this table's own."),
            str(keys.get("told", "")),
            needs,
            upto if isinstance(upto, int) else None,
            cost,
            sorted(consequences, key=lambda each: each.stake.by),
        )

    def power(self, name: str, line: str) -> Power:
        with under("powers", name):
            verb, line = _verb_and_rest(line)
            words = steps.read_words(self.lexicon, line, self.base.actions[verb].verb.words[1:])
            if key(name) in map(key, items(words.get("using"))):
                raise Refusal("it uses itself. Take it out of using=.")
            powers.sensible(self.play, words, name)
        return Power(name, verb, words)

    def _needs(self, needs: list[str]) -> list[str]:
        known = [*NEEDS, *self.lexicon.vocabulary.condition_names]
        for need in needs:
            if need not in known:
                raise Refusal(
                    f"{shortened(need)} is not a need.{did_you_mean(need, known)} "
                    f"Use {', '.join(NEEDS)}, or a condition of the target."
                )
        if {"grip", "no-grip"} <= set(needs):
            raise Refusal("grip and no-grip cannot both hold. Keep one.")
        return needs

    def _consequences(self, name: str, stake: Stake, lines: str) -> Iterator[Consequence]:
        for line in lines.splitlines():
            words = steps.read_words(self.lexicon, line)
            own = w.on_self(words)
            aimed = {word: value for word, value in words.items() if not word.startswith(w.SELF)}
            yield Consequence(stake, self._payload(name, aimed), self._payload(name, own))

    def _payload(self, name: str, words: dict[str, Value]) -> Payload | None:
        for word, value in words.items():
            if word not in w.UNROLLED:
                typed = value if word == "cost" else word
                raise Refusal(f"{typed} cannot follow from a maneuver. Use words that need no further d20.")
        if "for" in words:
            words = {**words, "damage": None if words["for"] is None else str(words["for"]), "for": None}
        return powers.sensible(self.play, words, name.capitalize()) if words else None
