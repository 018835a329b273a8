"""What the words of a table's maneuvers and powers mean under its base, and the ruleset that they make."""

import re
from collections.abc import Mapping
from functools import partial

from ledger.base import limits
from ledger.base.names import did_you_mean, key, slip_for
from ledger.base.refusal import Refusal
from ledger.base.text import listed, shortened
from ledger.engine.activities import require_sense
from ledger.engine.play import ActionRule
from ledger.engine.ruleset import Ruleset
from ledger.engine.verbs.maneuvers import verb_for
from ledger.house import monsters
from ledger.house.tables import RESULT, parsed, under
from ledger.language import steps, values
from ledger.language.lexicon import Lexicon
from ledger.library.powers import names as library_names
from ledger.model import words as w
from ledger.model.activity import Activity
from ledger.model.edition import Homebrew
from ledger.model.house import HouseText
from ledger.model.stats import Value, items
from ledger.model.vocabulary import Rule
from ledger.model.words import Word

_NAME = re.compile(r"[^\W\d_][\w-]{0,39}")
_COST = Word("cost", "choice", ("action", "attack", "bonus", "reaction", "free"))
# Each need of a maneuver, as a predicate has it. Any other is a condition of the target.
_NEEDS = {"grip": "grip", "no-grip": "not-grip", "held": "held", "free-hand": "free-hand", "standing": "standing"}
_VERBS = ("cast", "item", "act")
_NOT_KEPT = ("weapon", "off", "from")
_TOLD = ("actor", "target")
_TACTICS = ("brawl", "wrestle", "idle")


def extended(base: Ruleset, lexicon: Lexicon, text: HouseText) -> Ruleset:
    """It raises a `Refusal` that names the key, if any of them makes no sense."""
    maneuvers = [_maneuver(base, lexicon, name, keys) for name, keys in text.maneuvers.items()]
    own = [_power(base, lexicon, name, words) for name, words in text.powers.items()]
    read = partial(steps.read_words, lexicon)
    readers = read, partial(_weapon_words, lexicon), partial(monsters.stats, lexicon)
    homebrew = Homebrew(parsed(text), {key(each.name): each for each in own}, *readers)
    return base.extended([verb for verb, _ in maneuvers], [rule for _, rule in maneuvers], homebrew)


def _weapon_words(lexicon: Lexicon, line: str) -> dict[str, Value]:
    allowed = [each for each in lexicon.vocabulary.gm_lines["weapon"].every_word if each.name not in _NOT_KEPT]
    words = steps.read_words(lexicon, line, allowed)
    if wrong := [name for name in words if name == w.bare(name) and all(name != each.name for each in allowed)]:
        raise Refusal(f"{wrong[0]} is for a power, and not for a weapon.")
    return words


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
        (place, w.bare(word), name)
        for place, words in lines
        for word, value in words.items()
        if w.bare(word) in ("gives", "ends", "using")
        for name in items(value)
    ]
    conditions = list(lexicon.vocabulary.condition_names)
    powers = [*text.powers, *library_names(also=True)] if named else []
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


def _maneuver(base: Ruleset, lexicon: Lexicon, name: str, keys: Mapping[str, Value]) -> tuple[ActionRule, Rule]:
    with under("maneuvers", name, "needs"):
        needs = _needs(lexicon, str(keys.get("needs", "")).splitlines())
    with under("maneuvers", name, "cost"):
        cost = str(values.read(_COST, str(keys.get("cost", "action"))))
    words: dict[str, Value] = {"needs": ",".join(_NEEDS.get(each, f"other-{each}") for each in needs)}
    words |= {} if cost in ("action", "attack") else {"cost": cost}
    results = []
    for result in keys:
        if found := RESULT.fullmatch(result):
            with under("maneuvers", name, result):
                results.append((limits.bounded(found[2] or "0"), found[1], result))
    for margin, kind, result in sorted(results, key=lambda each: each[0]):
        with under("maneuvers", name, result):
            for line in str(keys[result]).splitlines():
                _add_result(base, name, words, w.Clause(kind, str(margin)), steps.read_words(lexicon, line))
    upto = keys.get("upto", base.size_limit)
    larger, about = upto if isinstance(upto, int) else None, str(keys.get("about") or "")
    activity = Activity(name.capitalize(), name, words)
    summary, told = about or "A maneuver of this table's own.", str(keys.get("told", ""))
    reading = [f"It is rolled as a grapple is. Cost: {cost}."]
    reading += [f"Needs: {listed(needs)}."] if needs else []
    reading += [] if larger is None else [f"Largest target: its own size {larger:+}."]
    reading += [
        f"On a {result.replace('lose', 'loss').replace('_', ' ')}: {'; '.join(str(keys[result]).splitlines())}."
        for _, _, result in results
    ]
    verb = verb_for(base, name, activity, summary, told, cost == "attack", larger)
    return verb, Rule(verb.verb.rule, activity.name, about, " ".join(reading))


def _add_result(base: Ruleset, name: str, words: dict[str, Value], clause: w.Clause, line: Mapping[str, Value]) -> None:
    """Put one line of a win or a loss among a maneuver's words."""
    for word, value in line.items():
        if word.removeprefix(w.SELF) not in w.UNROLLED:
            typed = value if word == "cost" else word.removeprefix(w.SELF).split()[0]
            raise Refusal(f"{typed} cannot follow from a maneuver. Use words that need no further d20.")
    require_sense(base, Activity(name.capitalize(), "act", dict(line)))
    places = {own: w.Place(own).opening(clause.kind, clause.about, words) for own in (False, True)}
    for word, value in line.items():
        bare, place = word.removeprefix(w.SELF), places[word.startswith(w.SELF)]
        words[place.key("damage" if bare == "for" else bare)] = str(value) if bare == "for" and value else value


def _power(base: Ruleset, lexicon: Lexicon, name: str, line: str) -> Activity:
    with under("powers", name):
        verb, line = _verb_and_rest(line)
        power = Activity(name, verb, steps.read_words(lexicon, line, base.actions[verb].verb.words[1:]))
        if key(name) in map(key, power.using):
            raise Refusal("it uses itself. Take it out of using=.")
        require_sense(base, power)
    return power


def _needs(lexicon: Lexicon, needs: list[str]) -> list[str]:
    known = [*_NEEDS, *lexicon.vocabulary.condition_names]
    for need in needs:
        if need not in known:
            raise Refusal(
                f"{shortened(need)} is not a need.{did_you_mean(need, known)} "
                f"Use {', '.join(_NEEDS)}, or a condition of the target."
            )
    if {"grip", "no-grip"} <= set(needs):
        raise Refusal("grip and no-grip cannot both hold. Keep one.")
    return needs
