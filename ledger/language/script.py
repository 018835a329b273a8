"""Writing stored steps as a script that plays the same under any seed."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import itemgetter

import attrs

from ledger.base.names import key
from ledger.base.text import quoted, shortened
from ledger.language import secrecy, tokens, writing
from ledger.language.lexicon import AMOUNTS, STAND_IN, Lexicon
from ledger.model import events as e
from ledger.model.activity import Activity
from ledger.model.contest import Sum
from ledger.model.creature import Creature
from ledger.model.declaration import RESULTS, Side
from ledger.model.evolve import folded
from ledger.model.state import State
from ledger.model.stats import Value, items
from ledger.model.step import Step, cause_first
from ledger.model.vocabulary import Verb


def script_lines(steps: Iterable[tuple[Step, State]], lexicon: Lexicon) -> Iterator[str]:
    """The script for these steps, each given with the state before it. A line that is too long is continued."""
    numbers: dict[int, int] = {}  # What each step's number will be when the script is played.
    count = 0
    told = list(cause_first(steps, itemgetter(0)))
    answered = {step.declaration.reacts_to for step, _ in told if not step.is_idle}
    for step, before in told:
        for line in step_lines(step, before, lexicon, numbers, step.number in answered):
            if line.startswith("#"):
                yield shortened(line, 1000)
                continue
            count += 1
            if step.declaration.actor or step.number not in numbers:
                numbers[step.number] = count
            yield from tokens.continued(line)


def step_lines(
    step: Step, before: State, lexicon: Lexicon, numbers: Mapping[int, int] = {}, is_answered: bool = False
) -> Iterator[str]:
    """The step with every die written out. It gets `after=` if its cause is among the `numbers`.

    It may take several lines, as when a creature that came by `from=` brings weapons and powers.
    """
    writer = _Writer(step, before, lexicon, numbers)
    writer.is_answered = is_answered
    declared, lent = step.declaration, step.first(e.Lent)
    if declared.borrows and lent:
        at = step.events.index(lent)
        yield from writer.passing(step.events[:at])
        writer.before, writer.events = folded(before, step.events[:at]), step.events[at:]
    if conflict := step.first(e.Conflicted):
        yield f"# Conflict: {writer.line()}" + (f" ({conflict.rule})" if conflict.rule else "")
    elif step.is_idle:
        yield f"# Lapsed: {writer.line()}"
        yield from writer.passing(step.events)
    elif declared.party:
        yield from _party_lines(folded(before, step.events), step, lexicon)
    elif writer.did_nothing():
        yield f"# Nothing came of this: {writer.line()}"
    elif declared.sheet and declared.actor:
        yield from _with_its_sheet(writer, declared.sheet, lexicon)
    else:
        yield writer.line()
        joined = [event.creature for event in step.each(e.Joined)]
        for sheet in joined[:1] if declared.verb == "add" else ():  # Whoever else joins comes of a rule.
            yield from writing.gear_lines([each.name for each in joined], sheet, lexicon)


def _with_its_sheet(writer: "_Writer", sheet: Creature, lexicon: Lexicon) -> Iterator[str]:
    """A shape or a summons, after a hidden stand-in that comes and goes, so that the script needs no bestiary."""
    yield from _stand_in(sheet, lexicon)
    yield writer.line()


def _stand_in(sheet: Creature, lexicon: Lexicon) -> Iterator[str]:
    name = f"{sheet.name}{STAND_IN}"
    words = {"name": name, **writing.stats_of(sheet), "secret": True}
    yield " ".join(["add", *writing.words(lexicon.vocabulary.gm_lines["add"], words)])
    yield from writing.gear_lines([name], sheet, lexicon)
    yield f"remove {writing.name_word(name, lexicon)}"


def _party_lines(after: State, step: Step, lexicon: Lexicon) -> Iterator[str]:
    """Each member written out, so that the script needs no other fight."""
    members = [after.creatures[each.creature.id] for each in step.each(e.Joined)]
    for place, sheet in enumerate(map(Creature.in_true_form, members)):
        words = {"name": sheet.name, **writing.stats_of(sheet), **({"stable": True} if sheet.fate == "stable" else {})}
        label = [f"@{step.label}"] if step.label and not place else []
        yield " ".join([*label, "add", *writing.words(lexicon.vocabulary.gm_lines["add"], words)])
        yield from writing.gear_lines([sheet.name], sheet, lexicon)
        yield from (writing.tag_line(sheet, tag, lexicon) for tag in sheet.tags)
    yield from _shape_lines(after, members, lexicon)
    for sheet in members:
        yield from (writing.effect_line(after, sheet, each, lexicon) for each in sheet.effects if each.role != "shape")


def _shape_lines(state: State, members: Sequence[Creature], lexicon: Lexicon) -> Iterator[str]:
    """Each shape is taken again, for nothing. Those that one spell keeps up share a line."""
    given = [(each, effect) for each in members for effect in each.effects if effect.role == "shape"]
    for source in dict.fromkeys((effect.by, effect.name) for _, effect in given):
        own = [(each, effect) for each, effect in given if (effect.by, effect.name) == source]
        (first, effect), names = own[0], [writing.name_word(each.name, lexicon) for each, _ in own]
        power = effect.activity or Activity(effect.name)
        yield from _stand_in(attrs.evolve(first, name=first.shape or ""), lexicon)
        words: dict[str, Value] = {
            "into": f"{first.shape}{STAND_IN}", "spends": None, "hours": None, "concentrate": bool(effect.spell),
            "rounds": effect.timers[0].round - (state.round or 1) if effect.timers else None,
            **({"level": effect.level} if effect.level else {}),
        }  # fmt: skip
        start = [writing.name_word(state.name(effect.by), lexicon), "act", quoted(power.name), ",".join(names), "force"]
        willing = [f"vs {name} willing" for name in names if power.save]
        yield " ".join([*start, *writing.words(lexicon.vocabulary.actions["act"], words), *willing])
        for name, (each, _) in zip(names, own, strict=True):
            yield f"set {name} temp={each.temp}" + (f" hp={each.hp} maxhp={each.maxhp}" if each.hp else "")


def retyped(step: Step, before: State, lexicon: Lexicon, with_dice: bool) -> str:
    """A step in conflict, as a line for `replace`. That keeps its dice, but table dice must be given again."""
    writer, faces = _Writer(step, before, lexicon, {}), dict[str, list[str]]()
    for die in step.each(e.Rolled) if with_dice else ():
        if die.purpose == "d20":
            faces.setdefault(die.roller, []).append(str(die.face))
    writer.idle_dice = {roller: ",".join(each) for roller, each in faces.items()}
    return writer.line().removeprefix(f"@{step.label} ")


class _Writer:
    def __init__(self, step: Step, before: State, lexicon: Lexicon, numbers: Mapping[int, int]) -> None:
        self.step, self.declared, self.events = step, step.declaration, step.events
        self.before, self.lexicon, self.numbers = before, lexicon, numbers
        self.idle_dice: dict[str, str] = {}
        self.is_answered = False  # Until its reaction is played, it may call for dice that it never used.
        vocabulary = lexicon.vocabulary
        self.verb: Verb = vocabulary.gm_lines.get(self.declared.verb) or vocabulary.actions[self.declared.verb]

    def name(self, creature: str) -> str:
        here = self.before.creatures.get(creature)
        return writing.name_word(here.name if here else self.declared.names.get(creature, "someone"), self.lexicon)

    def did_nothing(self) -> bool:
        """Whether a ruling has made the step pointless. Typed anew, it would be refused or do more."""
        declared, verb = self.declared, self.verb.name
        if verb == "conceal" and not declared.subjects:
            return self.before.secret
        idle = all(
            isinstance(each, e.Declared | e.Resolved | e.Remarked | e.Rolled | e.Spare | e.Lent) for each in self.events
        )
        return idle and (verb == "next" or (verb in ("weapon", "power", "effect") and bool(declared.words.get("off"))))

    def passing(self, events: Sequence[e.Event]) -> Iterator[str]:
        """A `next` that passes the turns in these events, if there are any."""
        if turns := [each for each in events if isinstance(each, e.TurnStarted)]:
            words = writing.words(self.lexicon.vocabulary.gm_lines["next"], _round_word(turns))
            yield " ".join(["next", self.name(turns[-1].creature), *words, *_rolled(events, False)])

    def line(self) -> str:
        declared, verb, label = self.declared, self.verb, self.step.label
        words = self._words()
        if verb.word("secret") and any(secrecy.is_labelled(each) for each in words.values() if isinstance(each, str)):
            words = {"secret": False, **words}
        parts = [f"@{label}"] if label else []
        parts += [self.name(declared.actor), verb.name] if declared.actor else [verb.name]
        creatures = [self.name(declared.target)] if declared.target else self._subjects()
        written = writing.words(verb, words, self.name)
        if declared.force:  # After an amount, it could be taken for the damage type.
            after_amount = written and written[-1].partition("=")[0] in AMOUNTS
            amounts = (place for place, each in enumerate(written) if each.partition("=")[0] in AMOUNTS)
            written.insert(next(amounts) if after_amount else len(written), "force")
        parts += [*written[:1], *creatures, *written[1:]] if verb.has_late_target else [*creatures, *written]
        parts += [
            f"{self.name(each)}={init}" for each, init in declared.initiatives.items() if each in self.before.creatures
        ]
        parts += ["reaction"] * declared.reaction
        parts += [f"outcome={declared.outcome}"] if declared.outcome else []
        parts += writing.options(declared.options)
        cause = declared.reacts_to or (declared.tie.step if declared.tie and not declared.tie.is_strike else 0)
        parts += [f"after={self.numbers[cause]}"] if cause in self.numbers else []
        own, versus = self._sides()
        rolled = _rolled(self.events, verb.name == "order", self.is_answered)
        return " ".join([*parts, *own, *writing.placed_words(words), *versus, *rolled])

    def _subjects(self) -> list[str]:
        declared, step = self.declared, self.step
        subjects = [each for each in declared.subjects if step.is_idle or each in self.before.creatures]
        turns = [each for each in self.events if isinstance(each, e.TurnStarted)]
        if (order := step.first(e.OrderSet)) and declared.subjects and not subjects:
            subjects = list(order.order)
        elif self.verb.name == "next" and turns and (subjects or declared.reaches or len(turns) > 1):
            subjects = [turns[-1].creature]
        elif self.verb.name in ("weapon", "power") and not step.is_idle:
            subjects = [each.creature for each in self.events if isinstance(each, e.Armed | e.Empowered)]
        is_list = "list" in (self.verb.subjects, self.verb.target)
        return [("," if is_list else " ").join(map(self.name, subjects))] if subjects else []

    def _words(self) -> Mapping[str, Value]:
        declared, step, words = self.declared, self.step, dict(self.declared.words)
        turns = [each for each in self.events if isinstance(each, e.TurnStarted)]
        if declared.sheet and declared.actor:
            count = str(words.get("summons", "")).partition(":")[2]
            word = "summons" if step.first(e.Joined) else "into"
            return words | {word: f"{declared.sheet.name}{STAND_IN}{f':{count}' * bool(count)}"}
        if declared.verb == "add" and (joined := step.first(e.Joined)):
            stats = writing.stats_of(joined.creature)
            own = ("name", "count", "first")
            kept = {
                name: value for name, value in words.items() if name in own or (value is True and name not in stats)
            }
            return kept | stats
        if (armed := step.first(e.Armed)) and armed.on and declared.library:
            return {"weapon": armed.weapon.name, **armed.weapon.words}
        if self.verb.name in ("next", "remove", "order", "delay") and turns:
            further = self.verb.name != "next" and len(turns) > 1
            further |= self.verb.name == "remove" and self.before.turn not in declared.subjects
            return _round_word(turns) | ({"next": turns[-1].creature} if further else {})
        if self.verb.name == "recharge":
            return words
        if answered := next(
            (each.due for each in self.events if isinstance(each, e.DueClosed) and each.how == "answered"), None
        ):
            alike = [due for due in self.before.due if due.to == answered.to and key(due.about) == key(answered.about)]
            words = {name: value for name, value in words.items() if name not in ("ability", "which")}
            return (
                words | {"about": answered.about} | ({"which": place + 1} if (place := alike.index(answered)) else {})
            )
        lost = [each.detail for each in step.each(e.Remarked) if each.about == "no-power"]
        if words.get("name") in lost:
            return {"name": f"{words['name']} (a power that is gone)"} | {
                name: words[name] for name in ("cost", "interrupt", "in-place") if name in words
            }
        if "using" in words and lost:
            words["using"] = ",".join(each for each in items(words["using"]) if each not in lost) or None
        own_roll = step.own_contest
        if declared.outcome and own_roll and own_roll.contest.pairings[0].kind == "ac" and not step.result.critical:
            words |= {"crit": False} if own_roll.verdicts[0].own and own_roll.verdicts[0].own.kept == 20 else {}
        return words

    def _dice(self, total: Sum | None) -> str | None:
        if total is None:
            return None
        total = total.first or total
        if total.called or not total.faces:
            return f"t{total.total}" if total.called else None
        return "n" * (self.before.options.get("numbers") == "totals") + ",".join(map(str, total.faces))

    def _sides(self) -> tuple[list[str], list[str]]:
        declared = self.declared
        theirs: dict[str, list[str | None]] = {roller: [dice] for roller, dice in self.idle_dice.items()}
        own = theirs.pop(declared.actor or "", [])
        attacked = None
        for contested in [each for each in self.events if isinstance(each, e.Contested)] if declared.actor else ():
            contest, verdicts = contested.contest, contested.verdicts
            if not contest.roll.purpose.startswith("d20"):  # Its die is in rolled=.
                continue
            dice = next(filter(None, (self._dice(each.own) for each in verdicts)), None)
            (theirs.setdefault(contest.roll.roller, []) if contest.role in ("save", "blow") else own).append(dice)
            for pairing, verdict in zip(contest.pairings, verdicts, strict=True):
                if pairing.kind == "ac":
                    attacked = pairing.opponent
                elif pairing.opponent:
                    theirs.setdefault(pairing.opponent, []).append(self._dice(verdict.against))
        sides = {side.creature or "": side for side in declared.versus}
        versus = []
        for opponent in dict.fromkeys([*sides, *theirs]):
            side = sides.get(opponent, Side())
            if opponent == attacked and opponent not in theirs:  # It made no save, so the flags of a save go.
                side = Side(flags=tuple(flag for flag in side.flags if flag not in (*RESULTS, "willing", "flat")))
            words = writing.side(side, _groups(theirs.get(opponent, [])))
            if words and (opponent in theirs or opponent == attacked or self.step.is_idle):
                versus += [
                    "vs",
                    *(
                        [self.name(opponent)]
                        if len(theirs) > 1 or len(declared.subjects) > 1 or self.step.is_idle
                        else []
                    ),
                    *words,
                ]
        rolls = own or self.step.is_idle or self.verb.target != "list"
        return writing.side(declared.own, _groups(own)) if rolls else [], versus


def _round_word(turns: Sequence[e.TurnStarted]) -> dict[str, Value]:
    """`round=`, if the last creature had more than one of these turns."""
    again = any(each.creature == turns[-1].creature for each in turns[:-1])
    return {"round": turns[-1].round} if again else {}


def _groups(dice: Sequence[str | None]) -> str | None:
    return "/".join(each or "?" for each in dice) if any(dice) else None


def _rolled(events: Sequence[e.Event], initiative: bool, open_ended: bool = False) -> list[str]:
    """The `rolled=` word for these events. It leaves out the bonus dice of a called total, which includes them."""
    called = {each.roller for each in events if isinstance(each, e.Called) and each.used}
    dice = [each for each in events if isinstance(each, e.Rolled) and each.used]
    dice = [
        die for die in dice if (initiative or not die.is_d20) and not (die.purpose == "bonus" and die.roller in called)
    ]
    faces = [*(str(die.face) for die in dice), *"?" * open_ended]
    return [f"rolled={','.join(faces)}"] if faces else []
