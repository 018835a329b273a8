"""What the players may see of one step: whether they noticed it, and which of its words and events.

A word or an event that is not listed here stays hidden.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Self

import attrs

from ledger.base.names import key
from ledger.history.fight import Frame
from ledger.model import events as e
from ledger.model.activity import Activity
from ledger.model.contest import Role, Roll, Sum
from ledger.model.declaration import Declaration
from ledger.model.effect import Due
from ledger.model.ids import NOBODY
from ledger.model.state import Grip, State
from ledger.model.step import Step
from ledger.players.known import SEEN_FLAGS, SOMETHING, Known, is_secret

_SEEN_STATS = ("size", "altitude", "mount", *SEEN_FLAGS)
_SEEN_WORDS = ("ft", "hold", "off", "ability", "against", "cost", "limb", "by", "length", "unit")
_SEEN_TEXTS = ("text", "name", "label", "weapon", "using", "choice")
_FOR_ALL = ("note", "roll", "houserule", "end", "wait")  # They name no creature, so they need touch nobody.
_PAIRED = ("impose", "separate", "fall")  # They make no sense without each of their creatures.
_OWN_DC = ("save", "check")  # Any other DC is made of some creature's bonuses.
_UNFELT = (e.Marked, e.OfferClosed, e.TurnStarted, e.DueClosed, e.DueOpened)


@attrs.frozen
class SeenContest(e.Event):
    """A contest without its terms or its margin: whom the roller beat, and the pcs' own rolls.

    `beaten` is by opponent, and a plain DC has the key "". A `resister` made its failed save pass, for all to see.
    """

    roller: str
    role: Role
    about: str
    beaten: dict[str, bool]
    rolls: dict[str, Sum]
    ruled: bool
    willing: bool
    attack: bool
    resister: str

    @classmethod
    def of(cls, event: e.Contested, about: str, rolls: Iterable[tuple[str, Sum]]) -> Self:
        contest, roller = event.contest, event.contest.roll.roller
        pairs = list(zip(contest.pairings, event.verdicts, strict=True))
        resisted = (each for each, went in pairs if went.resisted)
        return cls(
            roller,
            contest.role,
            about,
            {each.opponent: went.won for each, went in pairs},
            dict(rolls),
            any(went.ruled for went in event.verdicts),
            any(each.label == "willing" for each in contest.pairings),
            any(each.kind == "ac" for each in contest.pairings),
            next((each.opponent if each.against and each.against.is_save else roller for each in resisted), ""),
        )


@attrs.frozen
class Revealed(e.Event):
    creature: str


@attrs.frozen
class InRound(e.Event):
    """The true round of a secret creature's deed, when the players' turn has already moved on to the next."""

    round: int


def parties(step: Step) -> set[str]:
    """Everyone with a part in it."""
    found: set[str | None] = set(step.declaration.names)
    for event in step.events:
        match event:
            case e.Contested(contest):
                found.update([contest.roll.roller, *(each.opponent for each in contest.pairings)])
            case e.Joined(creature):
                found.add(creature.id)
            case e.Hurt() | e.Fell() | e.Healed():
                found.update([event.creature, event.by])
            case e.GripSet(Grip(by, on)) | e.GripEnded(by, on):
                found.update([by, on])
    return {each for each in found if each}


def at_last_turn(events: Sequence[e.Event]) -> tuple[Sequence[e.Event], e.TurnStarted | None, Sequence[e.Event]]:
    """Those before the last turn started, its start, and those after."""
    for place, event in reversed(list(enumerate(events))):
        if isinstance(event, e.TurnStarted):
            return events[:place], event, events[place + 1 :]
    return events, None, ()


class StepFilter:
    """One step, with what the players knew before and after it. Whoever is known at either time is known in it."""

    def __init__(self, frame: Frame, before: Known, after: Known) -> None:
        self.frame, self.before, self.after = frame, before, after
        self.declared = frame.step.declaration

    def knows(self, creature: str | None) -> bool:
        return creature in self.after.creatures or creature in self.before.creatures

    def is_pc(self, creature: str | None) -> bool:
        return self.after.is_pc(creature) if creature in self.after.creatures else self.before.is_pc(creature)

    def has_stranger(self) -> bool:
        """Whether someone has a part in it whom the players do not know of."""
        return not all(map(self.knows, parties(self.frame.step)))

    def touches_a_secret(self) -> bool:
        sheets = filter(None, map(self.frame.before.creatures.get, parties(self.frame.step)))
        return self.has_stranger() or any(effect.secret for sheet in sheets for effect in sheet.effects)

    def seen(self, before: State, after: State) -> Frame | None:
        """The step as the table saw it, between those states of theirs. If it saw only a turn pass, it is a `next`."""
        step, result = self.frame.step, self.frame.step.result
        effects = self.events()
        started = [(each.round, each.creature) for each in effects if isinstance(each, e.TurnStarted)]
        if after.turn and step.each(e.TurnStarted) and started[-1:] != [(after.round, after.turn)]:
            # It stands where the secret creature's turn began, so that what that brings seems to come with it.
            brought = [seen for event in at_last_turn(step.events)[2] for seen in self._effects(event)]
            effects.insert(len(effects) - len(brought), e.TurnStarted(after.turn, after.round or 1))
        if not self._noticed(effects):
            if not (effects and step.each(e.TurnStarted)):
                return None
            passing = (e.Declared(Declaration("next"), 0), *effects, e.Resolved("done"))
            return Frame(Step(step.number, step.op, passing), before, after)
        if self.declared.actor and not self.knows(self.declared.actor) and self.frame.before.round != before.round:
            effects.insert(0, InRound(self.frame.before.round or 0))
        label = step.label if step.label and not self._names_a_secret() else None
        margin = result.margin if step.own_contest and step.own_contest in effects else None
        weapon = result.weapon if self.knows(self.declared.actor) else None
        ending = e.Resolved(result.outcome, margin, result.ft, weapon=weapon, critical=result.critical)
        return Frame(Step(step.number, step.op, (e.Declared(self._words(), 0, label), *effects, ending)), before, after)

    def _names_a_secret(self) -> bool:
        return self.declared.verb != "order" and self.has_stranger()

    def _noticed(self, effects: list[e.Event]) -> bool:
        declared, step = self.declared, self.frame.step
        if declared.words.get("secret") and declared.verb in ("tag", "effect", "note", "roll"):
            return False
        if declared.answers and (step.is_idle or is_secret(declared.answers, self.frame.before)):
            return False
        if declared.verb == "recharge":
            return self.is_pc(declared.actor)
        if step.is_idle:
            return self.knows(declared.actor)
        if declared.verb in _FOR_ALL or (declared.verb == "rest" and not declared.subjects):
            return True
        if declared.verb == "next" or (declared.verb == "delay" and not self._delay_is_seen()):
            return False
        if declared.actor is None:
            return any(not isinstance(event, e.TurnStarted) for event in effects) and self._own_part_is_seen(effects)
        felt = any(not isinstance(event, _UNFELT) for event in effects)
        return felt or any(map(self.knows, (declared.actor, *declared.targets)))

    def _own_part_is_seen(self, effects: list[e.Event]) -> bool:
        """A secret creature's `remove` may start a known one's turn, and what that brings belongs to the turn."""
        return self.declared.verb != "remove" or any(isinstance(each, e.Left | e.GripEnded) for each in effects)

    def _words(self) -> Declaration:
        declared, given = self.declared, self.declared.words
        verb = self.frame.after.vocabulary.actions.get(declared.verb)
        plain = [word.name for word in verb.words if word.kind in ("flag", "choice")] if verb else []
        words = {name: given[name] for name in (*_SEEN_WORDS, *plain) if name in given}
        if declared.verb == "wait":
            words["amount"] = given["amount"]
        if declared.verb in _OWN_DC and "dc" in given:
            words["dc"] = given["dc"]
        if "with" not in given and given.keys() & {"for", "type"}:
            words["for"] = None  # So that the blow is not told as an unarmed strike.
        if self.knows(declared.actor) if declared.actor else not given.get("secret"):
            words |= {name: given[name] for name in _SEEN_TEXTS if name in given}
        if "area" in given and any(isinstance(each, e.EffectGiven | e.EffectEnded) for each in self.events()):
            words["area"] = given["area"]
        subjects = declared.subjects
        if declared.verb not in _PAIRED:
            shown = self.is_pc if declared.verb in ("weapon", "power", "pool") else self.knows
            subjects = tuple(filter(shown, subjects)) or subjects[:1]
        named = filter(None, (declared.actor, declared.target, *subjects))
        return Declaration(
            declared.verb,
            declared.actor,
            declared.target,
            subjects,
            words,
            options=declared.options,
            force=declared.force,
            reaction=declared.reaction,
            names={each: self._name(each) for each in named},
            reacts_to=declared.reacts_to,
            strike=declared.strike,
            answers=declared.answers and self.before.due(declared.answers, self.frame.before),
        )

    def _name(self, creature: str) -> str:
        sheet = self.before.creatures.get(creature) or self.after.creatures.get(creature)
        return sheet.name if sheet else SOMETHING

    def events(self) -> list[e.Event]:
        return [seen for event in self.frame.step.events for seen in self._effects(event)]

    def _delay_is_seen(self) -> bool:
        return all(map(self.knows, (self.frame.before.turn, *self.declared.subjects)))

    def _effects(self, event: e.Event) -> Iterator[e.Event]:
        knows, known = self.knows, self.after
        match event:
            case e.Contested():
                yield from self._contest(event)
            case e.Totalled(total=total) if self.declared.verb == "roll":
                yield e.Totalled(NOBODY, event.purpose, "", (), total)
            case e.GripSet(grip, rule) if knows(grip.by) or knows(grip.on):
                yield e.GripSet(known.grip(grip), rule)
            case e.GripEnded(by, on) if knows(by) or knows(on):
                yield event
            case e.OfferOpened(offer) if (self.is_pc if offer.power else knows)(offer.to):
                yield event
            case e.OfferClosed(offer, True):
                yield event
            case e.OrderSet(order) if self.declared.verb in ("order", "delay") and any(map(knows, order)):
                if self.declared.verb == "order" or self._delay_is_seen():
                    yield e.OrderSet(tuple(filter(knows, order)))
            case e.Joined(creature) if creature.id in known.creatures:
                yield e.Joined(known.creatures[creature.id])
            case e.DueOpened(due) if seen := known.due(due, self.frame.after):
                yield e.DueOpened(seen)
            case _ if isinstance(whose := getattr(event, "creature", None), str) and knows(whose):
                yield from self._befell(event, whose)

    def _befell(self, event: e.Event, creature: str) -> Iterator[e.Event]:
        """Of an event that is about a known creature."""
        pc, known = self.is_pc(creature), self.after
        match event:
            case e.StatsSet():
                yield from self._stats(event)
            case e.Armed(weapon=weapon) if pc:
                yield e.Armed(event.creature, Activity(weapon.name, "attack"), event.on)
            case e.Empowered(power=power) if pc:
                yield e.Empowered(event.creature, Activity(power.name), event.on)
            case e.Tagged(tag=tag) if not (event.secret or (not event.on and self._is_secret_tag(creature, tag))):
                yield e.Tagged(event.creature, tag, event.on)
            case e.Hurt(_, amount, hp, cause, by):
                open_effect = event.effect and not self._is_secret_source(event.effect)
                name = event.effect if open_effect else None
                by = by if open_effect or not event.effect else None
                parts = () if event.effect and not open_effect else self._parts(event)
                left = hp if pc or hp == 0 else None
                yield e.Hurt(event.creature, amount, left, cause, by, event.absorbed * pc, parts, name, event.shed * pc)
            case e.Healed(_, amount, hp, by):
                hidden = event.effect and self._is_secret_source(event.effect)
                source = (None, None) if hidden else (by, event.effect)
                yield e.Healed(event.creature, amount, hp if pc else None, *source)
            case e.PoolChanged() | e.Recharged() if pc:
                yield event
            case e.Shifted() if creature in known.creatures:
                hp = event.sheet.hp if pc or event.sheet.hp == 0 else None  # As it was then, before any blow to come.
                yield e.Shifted(event.creature, attrs.evolve(known.creatures[creature], shape=event.sheet.shape, hp=hp))
            case e.Fated(_, fate):
                yield event if pc else e.Fated(event.creature, fate)
            case e.EffectGiven(_, effect) if not (effect.secret or effect.step):
                yield e.EffectGiven(event.creature, known.effect(effect, pc))
            case e.EffectEnded(_, name, by, why) if why != "step" and not self._is_secret_effect(creature, name, by):
                yield e.EffectEnded(event.creature, name, by, why)
            case e.LimbHurt(_, on, amount, hp):
                yield e.LimbHurt(event.creature, on, amount, min(hp, 1))  # Only whether it is cut through.
            case e.Left() | e.Named() | e.Moved() | e.Fell() | e.Marked() | e.TurnStarted():
                yield event

    def _parts(self, blow: e.Hurt) -> tuple[e.Part, ...]:
        """What a secret effect adds to a blow is counted in with the rest, without its type."""
        sheets = filter(None, map(self.frame.before.creatures.get, (blow.creature, blow.by or "")))
        effects = [effect for sheet in sheets for effect in sheet.effects if effect.secret]
        added = " ".join(each.value for one in effects for each in one.modifiers if each.selector in ("deals", "takes"))
        parts = [each for each in blow.parts if not any(f"[{kind}]" in added for kind in each.types)]
        rest = sum(each.dealt for each in blow.parts) - sum(each.dealt for each in parts)
        amounts = [each.dealt + rest * (not place) for place, each in enumerate(parts)]
        seen = tuple(e.Part(each.types, dealt, dealt) for each, dealt in zip(parts, amounts, strict=True))
        return seen if any(each.types for each in seen) else ()

    def _is_secret_tag(self, creature: str, tag: str) -> bool:
        sheet = self.frame.before.creatures.get(creature)
        return sheet is not None and key(tag) in sheet.secret_tags

    def _is_secret_source(self, name: str) -> bool:
        """Whether the effect that hurts or heals is a secret one. A trigger's may be on someone else."""
        sheets = (each for state in (self.frame.before, self.frame.after) for each in state.creatures.values())
        if any(effect.secret and key(effect.name) == key(name) for each in sheets for effect in each.effects):
            return True
        step = self.frame.step
        unseen = (not self.knows(each.creature) for each in step.each(e.Triggered) if each.name == name)
        return any(unseen) or any(each.due.secret and each.due.about == name for each in step.each(e.DueClosed))

    def _is_secret_effect(self, creature: str, name: str, by: str | None = None) -> bool:
        sheets = filter(None, (state.creatures.get(creature) for state in (self.frame.before, self.frame.after)))
        effects = (each for sheet in sheets for each in sheet.effects if each.secret)
        return any(key(each.name) == key(name) and by in (None, each.by) for each in effects)

    def _contest(self, event: e.Contested) -> Iterator[e.Event]:
        contest, roller, before = event.contest, event.contest.roll.roller, self.frame.before
        pairs = list(zip(contest.pairings, event.verdicts, strict=True))
        sides = [roller, *(each.opponent for each in contest.pairings if each.opponent)]
        if contest.role == "blow" and not self.is_pc(roller):  # It would tell of a trait.
            return
        if contest.role in ("save", "due") and not self.knows(roller):
            return
        if contest.role == "due" and self._owed_in_secret(roller, contest.about):
            return
        if not any(map(self.knows, sides)):
            return
        effects = [each for side in sides if side in before.creatures for each in before.creatures[side].effects]
        plain = all(not each.secret and self.is_pc(each.by) for each in effects)
        if contest.role == "action" and plain and all(map(self.is_pc, sides)):
            yield event
            return
        sums = [(contest.roll, event.verdicts[0].own), *((each.against, went.against) for each, went in pairs)]
        made = [(roll, own) for roll, own in sums if roll and own and (own.faces or own.called)]
        secrets = {key(each.name) for each in effects if each.secret}
        about = contest.about if contest.role == "due" or self.knows(self.declared.actor) else ""
        rolls = ((roll.roller, _as_counted(roll, own, secrets)) for roll, own in made if self.is_pc(roll.roller))
        yield SeenContest.of(event, about, rolls)

    def _owed_in_secret(self, creature: str, about: str) -> bool:
        closed = (each.due for each in self.frame.step.each(e.DueClosed))
        due: Due | None = next((each for each in closed if each.to == creature and each.about == about), None)
        return due is not None and is_secret(due, self.frame.before)

    def _stats(self, event: e.StatsSet) -> Iterator[e.Event]:
        creature = event.creature
        was, now = self.before.creatures.get(creature), self.after.creatures.get(creature)
        if now is None and "secret" in event.stats:
            return
        if was is None and "secret" in event.stats:
            yield Revealed(creature)
        stats = {name: value for name, value in event.stats.items() if name not in ("secret", "side")}
        if not self.is_pc(creature):
            stats = {name: stats[name] for name in _SEEN_STATS if name in stats}
            if was and now and (was.hp == 0) != (now.hp == 0) and "hp" in event.stats:
                stats["incapacitated"] = now.incapacitated
        if stats:
            yield e.StatsSet(creature, stats, event.by, event.rule)


def _as_counted(roll: Roll, made: Sum, secrets: set[str]) -> Sum:
    """A roll as its player added it up, who knows nothing of these effects."""
    terms = [(each.label, each.amount) for each in roll.modifiers]
    terms += zip((each.label for each in roll.boons), made.boons, strict=False)
    unknown = sum(amount for label, amount in terms if key(label) in secrets)
    first = made.first and _as_counted(roll, made.first, secrets)
    return Sum(made.total - unknown, made.faces, made.kept, called=made.called, first=first)
