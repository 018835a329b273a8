"""The moment of a fight that a form is about: now, or just before a step. Drafts are tried there, and made lines."""

import copy
import re
from fractions import Fraction
from functools import lru_cache

import attrs

from ledger.base import names
from ledger.base.refusal import Refusal
from ledger.dice import notation
from ledger.history.fight import Fight
from ledger.model.activity import Activity
from ledger.model.creature import Creature
from ledger.model.events import TurnStarted
from ledger.model.state import State
from ledger.model.vocabulary import Verb
from ledger.session import dry_runs
from ledger.session.dry_runs import DryRun
from ledger.session.rulebooks import lexicon_for
from ledger.session.session import Session
from ledger.views import status
from ledger.views.odds import percent
from ledger.web import amounts, drafts, rollers
from ledger.web.drafts import Boxes, Draft

_NUMBER = re.compile(r" [0-9]+$")
_OF_ANY_POWER = (amounts.Amount("0", "Damage", "if any"), amounts.Amount("heal", "Healing", "if any", word="heal"))
_SOURCE = re.compile(r"@(?:[0-9]+|bestiary)$")


_MOST_KEPT = 2000


@lru_cache(2)
def _tried_at(*_: object) -> dict[str, DryRun | Refusal]:
    """The lines that have been tried at one moment of one ledger. Each key that is typed in a form tries most again."""
    return {}


class Moment:
    """The current fight as it stands now, or just `before` a step; or any `fight` in a given `state`."""

    def __init__(
        self, session: Session, before: str | None = None, fight: Fight | None = None, state: State | None = None
    ) -> None:
        self.session, self.fight = session, fight or session.fight()
        timeline = self.fight.timeline
        self.place = None if before is None else timeline.find(before)
        self.state = state or (timeline.state_at(self.place.position) if self.place else timeline.state())
        former = timeline.step(self.place).declaration.names if self.place else {}
        self.name = drafts.speller(self.state, lexicon_for(self.fight.setup), former)
        self.table_dice = self.fight.setup.table_dice
        self.for_a_seat = False  # Its state is then the players' own, where odds would be guesses.
        self._tried: dict[str, DryRun | Refusal] = (
            {} if state else _tried_at(self.fight, before, session.store.last_seq())
        )

    def for_inserting(self, actor: str | None) -> "Moment":
        """An action that is put in before a step which passed over its actor's turn is played in that turn."""
        step = self.fight.timeline.step(self.place) if self.place else None
        if step is None or actor is None or actor == self.state.turn or step.declaration.verb in ("order", "delay"):
            return self
        is_passed = any(each.creature == actor for each in step.each(TurnStarted)[:-1])
        return (self.after(Draft("next", targets=(actor,))) if is_passed else None) or self

    def verb(self, draft: Draft) -> Verb:
        verb = self.state.vocabulary.verb(draft.verb)
        if verb is None:
            raise Refusal(f"These rules have no {draft.verb}.")
        return verb

    def power(self, actor: Creature, name: str) -> Activity | None:
        """Its own of that whole name, or else the house's or the library's."""
        return actor.power(name) or self.state.vocabulary.power(name, self.state.options)

    def written(self, draft: Draft) -> str:
        """The draft as a line, with nothing filled in."""
        return drafts.line(self.with_marked_faces(draft), self.verb(draft), self.name)

    def with_marked_faces(self, draft: Draft) -> Draft:
        """A table may take a bare number for a total. A d20's box is for a face even so."""
        if self.state.options.get("numbers") != "totals" or draft.verb == "recharge":
            return draft
        marked = {
            key: attrs.evolve(roll, faces=(f"n{roll.faces[0]}", *roll.faces[1:]))
            for key, roll in draft.rolls.items()
            if "".join(roll.faces).strip("?")
        }
        return attrs.evolve(draft, rolls=draft.rolls | marked)

    def tried(self, draft: Draft) -> DryRun | Refusal:
        try:
            line = self.written(draft)
        except Refusal as refusal:
            return refusal
        if line not in self._tried:
            if len(self._tried) > _MOST_KEPT:
                self._tried.clear()
            try:
                self._tried[line] = dry_runs.tried(self.session, self.fight, self.state, line)
            except Refusal as refusal:
                self._tried[line] = refusal
        return self._tried[line]

    def after(self, draft: Draft) -> "Moment | None":
        """The moment once a GM line has been played in it, if it can be."""
        dry_run, later = self.tried(draft), copy.copy(self)
        if isinstance(dry_run, Refusal) or dry_run.after is None:
            return None
        later.state, later._tried = dry_run.after, {}
        return later

    def allows(self, draft: Draft) -> bool:
        return isinstance(self.tried(draft), DryRun)

    def waived(self, draft: Draft) -> DryRun | Refusal:
        """Tried with no dice and, if need be, whatever the turn and the cost."""
        rolls = {key: attrs.evolve(roll, faces=(), total="") for key, roll in draft.rolls.items()}
        plain = attrs.evolve(draft, rolls=rolls, words={k: v for k, v in draft.words.items() if k != "rolled"})
        found = self.tried(plain)
        return self.tried(plain.saying(force=True)) if isinstance(found, Refusal) and draft.actor else found

    def rows(self, draft: Draft) -> list[rollers.Row] | None:
        """Its d20 rolls, or None if it cannot be played. A draft may still hold words about a former target's."""
        verb, bare = self.verb(draft), self.waived(attrs.evolve(draft, rolls={}))
        if isinstance(bare, Refusal):
            return None
        found = rollers.of(bare, verb)
        kept = {row.key: draft.rolls[row.key] for row in found if row.key in draft.rolls}
        adjusted = self.waived(attrs.evolve(draft, rolls=kept)) if any(roll.words for roll in kept.values()) else None
        if not isinstance(adjusted, DryRun):
            return found
        # A row stays, without its dice, where a word of its own does away with the roll.
        later = {row.key: row for row in rollers.of(adjusted, verb)}
        return [
            later.get(row.key) or row._replace(d20s=0, bonuses=(), what=rollers.NO_ROLL, against="") for row in found
        ]

    def strikes(self, draft: Draft) -> list[DryRun]:
        """One for each step that it would make. There are none if it cannot be played."""
        found = self.waived(draft)
        return [found, *found.later] if isinstance(found, DryRun) else []

    def volley(self, draft: Draft) -> int:
        """How many strikes or darts it makes, each of which may have a target of its own."""
        aimed = draft.targets[:1] or tuple(each.id for each in self.others(draft.actor or "")[:1])
        found = self.strikes(attrs.evolve(draft, targets=aimed, rolls={}).saying(**{"for": ""})) if draft.every else []
        counts = (found[0].activity.words.get(word) for word in ("strikes", "darts")) if found else ()
        return max(len(found), 1, *(each for each in counts if isinstance(each, int)))

    def totals(self, draft: Draft) -> list[amounts.Amount]:
        """Its boxes for totals. They are those of a hit, whatever has been typed of how it went."""
        verb, actor = self.verb(draft), self.state.creatures.get(draft.actor or "")
        plain = attrs.evolve(draft, rolls={}).saying(outcome="", **{"for": ""})
        strikes = self.strikes(plain) if actor else []
        if not (actor and strikes):
            return []
        if not verb.word("for"):
            return amounts.of_a_due(strikes[0])
        found = [*amounts.of_damage(strikes), *amounts.of_healing(strikes[0].activity)]
        if self.is_unknown(draft):
            return list({each.key: each for each in (*_OF_ANY_POWER, *found)}.values())
        return found

    def is_unknown(self, draft: Draft) -> bool:
        """Whether it names a spell, an item or a deed that the ledger lacks, so that the form must say what it does."""
        actor, name = self.state.creatures.get(draft.actor or ""), str(draft.words.get("name", ""))
        return bool(actor and name and self.verb(draft).target == "list" and not self.power(actor, name))

    def with_totals(self, draft: Draft) -> Draft:
        """With its `amounts` as words."""
        if not any(map(str.strip, draft.amounts.values())):
            return draft
        if not draft.targets and (self.is_unknown(draft) or not self.totals(draft)):
            raise Refusal("First choose a target.")
        tried = self.waived(attrs.evolve(draft, rolls={}))
        if isinstance(tried, Refusal):
            raise tried
        words = amounts.written(self.totals(draft), 1 + len(tried.later), draft.amounts, draft.blanks)
        return attrs.evolve(draft, amounts={}).saying(**words)

    def other_dice(self, draft: Draft) -> list[str]:
        """Those that `rolled=` speaks for, in its order. A called total has its bonus dice in it already."""
        rows = self.rows(draft) or []
        called = {key for key, roll in draft.rolls.items() if roll.total.strip()}
        strikes = self.strikes(attrs.evolve(draft, rolls={}))
        bonuses = [each for row in rows if row.key not in called for each in row.bonuses if notation.parse(each).sides]
        return [*bonuses, *(dice for each in strikes for _, dice in each.dice)] if strikes else []

    def fitted(self, draft: Draft) -> Draft:
        """With as many faces as each roll has dice, and a `?` for each that the ledger is to roll."""
        draft = self.with_totals(draft)
        rows, asked = self.rows(draft), draft.blanks and self.table_dice
        if rows is not None:
            rolls = {row.key: self._fitted(draft.rolls.get(row.key, Boxes()), row.d20s, asked) for row in rows}
            draft = attrs.evolve(draft, rolls=rolls)
        faces = [each for each in re.split(r"[\s,]+", str(draft.words.get("rolled", ""))) if each]
        if asked and not self.verb(draft).inert:
            needed = sum(len(notation.parse(each).sides) for each in self.other_dice(draft)) if faces else 0
            faces += ["?"] * (max(2 * needed - len(faces), 1) if faces else 1)  # A critical doubles the dice.
        return draft.saying(rolled=",".join(faces))

    def _fitted(self, roll: Boxes, d20s: int, asked: bool) -> Boxes:
        faces = roll.shown(d20s)
        if asked or (any(faces) and not self.table_dice):
            faces = [each or "?" for each in faces]
        return attrs.evolve(roll, faces=tuple(filter(None, faces)), total=roll.total if d20s else "")

    def completed(self, draft: Draft) -> Draft:
        """With what the GM need not give: the only target that fits, or a newcomer's name.

        The strikes that have no target of their own go at the first.
        """
        if draft.verb == "add":
            return draft if draft.party else self._named(draft)
        if draft.actor and not draft.targets and self.verb(draft).target in ("needed", "implied"):
            aimed = (attrs.evolve(draft, targets=(each.id,), rolls={}) for each in self.others(draft.actor))
            fitting = (each for each in aimed if isinstance(self.waived(each), DryRun))
            first = next(fitting, None)
            if first and next(fitting, None) is None:
                return attrs.evolve(draft, targets=first.targets)
        if draft.targets and (count := self.volley(draft)) > 1:
            return attrs.evolve(draft, targets=(*draft.targets, *draft.targets[:1] * count)[:count])
        return draft

    def _named(self, draft: Draft) -> Draft:
        """A reinforcement is counted, so that it takes the next number."""
        name = str(draft.words.get("name") or _SOURCE.sub("", str(draft.words.get("from", "")))).strip()
        if names.key(name) in (names.key(kind_of(each)) for each in self.state.creatures.values()):
            return draft.saying(name=name, count=draft.words.get("count") or "1")
        return draft.saying(name=name)

    def others(self, actor: str) -> list[Creature]:
        """In the order that a GM looks for a target: those in a grip with the actor, its foes, and then the rest."""
        state = self.state
        near = {each for grip in state.grips if actor in (grip.by, grip.on) for each in (grip.by, grip.on)}
        side = state.creatures[actor].team if actor in state.creatures else None
        found = [each for each in status.in_order(state) if each.id != actor]
        return sorted(found, key=lambda each: (each.id not in near, each.hp == 0, each.team == side))

    def lines(self, draft: Draft) -> list[str]:
        """What plays it. An order by hand keeps the numbers that were typed, which takes a line for each.

        A new name for a weapon takes another, to be rid of the old one.
        """
        draft, lines = self.completed(draft), []
        if draft.verb == "order":
            apart = {each: score for each, score in draft.scores.items() if draft.targets or not score.strip()}
            lines = [self.written(Draft("set", targets=(each,), words={"init": apart[each]})) for each in apart]
            draft = attrs.evolve(draft, scores={} if draft.targets else draft.scores)
        lines.append(self.written(self.fitted(draft)))
        naming = "weapon" if draft.verb == "weapon" else "name"
        if draft.was and names.key(draft.was) != names.key(str(draft.words.get(naming, ""))):
            lines.append(self.written(Draft(draft.verb, targets=draft.targets, words={naming: draft.was, "off": True})))
        return lines


def kind_of(creature: Creature) -> str:
    """Goblin, for Goblin 2."""
    return _NUMBER.sub("", creature.name)


def chance(dry_run: DryRun | Refusal) -> str | None:
    """Of success, if there is a roll."""
    if isinstance(dry_run, Refusal) or not (dry_run.contests and (forecast := dry_run.forecast())):
        return None
    outcomes = forecast.odds.outcomes
    return None if "done" in outcomes else percent(outcomes.get("success", Fraction()), 0)
