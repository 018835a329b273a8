"""What one seat sees and may do.

Its buttons, forms and refusals come from trying the rules on the fight as the players know it, with only its own sheets
added. So none of them can tell a secret. Creatures go by their names here, since an id tells when one was added.
"""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import attrs

from ledger.base import names
from ledger.base.refusal import Refusal
from ledger.model import limits
from ledger.model.creature import Creature
from ledger.model.declaration import Declaration
from ledger.model.events import Joined
from ledger.model.ids import CreatureId
from ledger.model.state import State
from ledger.players.following import Snapshot
from ledger.players.known import SOMETHING
from ledger.session import openings
from ledger.session.encounters import free_name
from ledger.session.session import Session
from ledger.views import effects
from ledger.web import drafts, forms, library, moves
from ledger.web.drafts import Boxes, Draft
from ledger.web.moment import Moment
from ledger.web.moves import Button, button
from ledger.web.pools import pools

MOST_SUMMONED = 32
_NOT_ON_OFFER = "Your seat cannot do that now."
_NUMBER = re.compile(r"\s*-?[0-9]{0,3}\s*")


class SeatView:
    """`own` are the seat's character, and then its summons. There are none if it is not in the fight."""

    def __init__(self, session: Session, seen: Snapshot, name: str) -> None:
        self.seen, self.fight = seen, seen.view.fight
        self.own = _own(seen, name)
        self.moment = Moment(session, fight=self.fight, state=_as_known(seen, self.own))
        self.moment.for_a_seat = True
        self.state = self.moment.state

    @cached_property
    def table(self) -> dict[str, Any] | None:
        if not self.own:
            return None
        state, character = self.state, self.seen.standing.state.creatures[self.own[0]]
        return {
            "name": character.name,
            "ownTurn": state.turn in self.own,
            "pools": [each | {"taps": None} for each in pools(character)],
            "effects": [effects.told(each, character.id, state.name, state.round) for each in character.effects],
            "prompts": list(map(self._shown, self._prompts)),
            "actors": [
                {
                    "name": name,
                    "groups": [each | {"buttons": list(map(self._shown, each["buttons"]))} for each in found],
                }
                for name, found in self._groups.items()
            ],
        }

    def form(self, sent: object) -> dict[str, Any]:
        draft, _ = self.checked(sent)
        form = forms.for_a_seat(self.moment, draft)
        if targets := form["targets"]:
            targets["among"] = [each | {"id": each["name"]} for each in targets["among"]]
        return form | {"implied": list(map(self.state.name, form["implied"]))}

    def known(self, what: str, verb: str, text: str) -> dict[str, Any]:
        if what == "shapes":
            return library.suggested(library.monsters(self.state), text)
        actor = self.state.creatures[self.own[0]]
        return library.powers(self.state, verb if verb in moves.OPEN_TO_A_SEAT else "cast", actor, text)

    def whole(self, sent: object) -> tuple[Draft, str]:
        """As `checked`, for a draft that is ready to send."""
        draft, heading = self.checked(sent)
        form = forms.for_a_seat(self.moment, draft)
        if not form["whole"]:
            raise Refusal(form["refusal"] or "That form is not filled in yet.")
        name = str(draft.words.get("name", ""))
        kept = {each["name"]: draft.amounts[each["name"]] for each in form["amounts"] if each["name"] in draft.amounts}
        return attrs.evolve(
            self.moment.completed(draft), amounts=kept
        ), f"{self.state.name(draft.actor)}: {name}" if draft.actor and name else heading

    def to_dispute(self, number: int) -> int:
        """The GM's number for the step that the players know by that one."""
        view = self.seen.view
        if number in self.seen.standing.disputes:
            raise Refusal("That step is in dispute already.")
        if any(frame.step.number == number for frame in self.seen.frames):
            steps = (frame.step.number for frame in reversed(view.true_frames))
            return next(step for step in steps if view.number(step) == number)
        raise Refusal("That is not one of the latest steps.")

    def checked(self, sent: object) -> tuple[Draft, str]:
        """The draft with ids, and its heading. It must be one of the seat's buttons, with only its boxes filled."""
        given, ids = drafts.read(sent), {each.name: each.id for each in self.state.creatures.values()}
        if len(given.targets) > limits.TARGETS or not all(
            each in ids for each in (*given.targets, *filter(None, [given.actor]))
        ):
            raise Refusal("That creature is not in the fight.")
        draft = Draft(given.verb, ids.get(given.actor or ""), tuple(ids[each] for each in given.targets), given.words)
        pressed = max(self._fitting(draft), key=lambda each: len(each[0].words), default=None)
        if pressed is None or given.own or given.options or given.scores or given.blanks or given.party:
            raise Refusal(_NOT_ON_OFFER)
        start, heading = pressed
        count = str(draft.words.get("count", ""))
        if (start.verb == "save" and given.amounts) or count not in ("", *map(str, range(1, MOST_SUMMONED + 1))):
            raise Refusal(_NOT_ON_OFFER)
        draft = attrs.evolve(draft, first=start.first, every=start.every)
        # Any other name would be looked for in the GM's bestiary.
        shapes = [str(draft.words[word]) for word in ("into", "summons") if word in draft.words]
        if shapes and not set(map(names.key, shapes)) <= {
            names.key(each.name) for each in library.monsters(self.state)
        }:
            draft = draft.saying(into="", summons="")
        boxes = {each["name"]: each for each in forms.boxes_of_a_seat(self.moment, draft)}
        if not all(name in start.words or _fits(boxes.get(name), value) for name, value in draft.words.items()):
            raise Refusal(_NOT_ON_OFFER)
        if not all(key.startswith("/") and _is_plain(roll) for key, roll in given.rolls.items()):
            raise Refusal("A roll takes the face of each die, or the total.")
        return attrs.evolve(draft, rolls=given.rolls, amounts=given.amounts), heading

    def _fitting(self, draft: Draft) -> Iterator[tuple[Draft, str]]:
        actions = (each for groups in self._groups.values() for group in groups for each in group["buttons"])
        for each in (*self._prompts, *actions):
            start = drafts.read(each["draft"])
            aimed = draft.targets == start.targets or (start.actor and not start.targets)
            if (start.verb, start.actor) == (draft.verb, draft.actor) and aimed:
                yield from [(start, each["heading"])] if start.words.items() <= draft.words.items() else []

    @cached_property
    def _groups(self) -> dict[str, list[dict[str, Any]]]:
        lately = [frame.step for frame in self.seen.view.true_frames[-moves.LATELY :]]
        actors = (self.state.creatures[each] for each in self.own)
        return {each.name: moves.of_a_seat(self.moment, each, lately) for each in actors if not each.is_down}

    @cached_property
    def _prompts(self) -> list[Button]:
        """What the table is waiting for."""
        if not self.own:
            return []
        state, character = self.state, self.state.creatures[self.own[0]]
        found = [each for each in moves.waiting(self.moment) if each["draft"]["actor"] in self.own]
        found += moves.reactions(
            self.moment, filter(self._may_know, openings.reactions(self.fight, self._without_secrets))
        )
        if not state.round:
            told = "Roll initiative." if character.init is None else f"Your initiative is {character.init}."
            draft = Draft("set", targets=(character.id,), first=("init",))
            found.append(button("Give initiative", draft, f"{character.name}: initiative") | {"told": told})
        if state.turn in self.own:
            ending = button("End my turn", Draft("next"), f"{state.name(state.turn)}: end the turn")
            found.append(ending | {"atOnce": True})
        return found

    def _may_know(self, reaction: Declaration) -> bool:
        """Nobody counters a spell that they did not see cast."""
        timeline, view = self.fight.timeline, self.seen.view
        cause = timeline.step(timeline.find(str(reaction.reacts_to)))
        is_seen = cause.declaration.actor in self.seen.standing.state.creatures or set(cause.declaration.targets) & set(
            self.own
        )
        return reaction.actor in self.own and bool(is_seen and view.number(cause.number))

    def _without_secrets(self, state: State) -> State:
        plain = state.copy()
        for each in filter(None, map(state.creatures.get, self.own)):
            plain.creatures[each.id] = attrs.evolve(each, effects=tuple(one for one in each.effects if not one.secret))
        return plain

    def _shown(self, found: Button) -> Button:
        draft, name = drafts.read(found["draft"]), self.state.name
        named = attrs.evolve(draft, actor=draft.actor and name(draft.actor), targets=tuple(map(name, draft.targets)))
        return found | {"draft": named.json()}


def _own(seen: Snapshot, name: str) -> list[CreatureId]:
    """A character that has been renamed in this fight keeps its seat."""
    pcs = [each for each in seen.standing.state.creatures.values() if each.has("pc")]
    found = [each.id for each in pcs if names.key(each.name) == names.key(name)]
    if not found:
        timeline = seen.view.fight.timeline
        steps = (timeline.step(timeline.find(number)) for number in {each.id.partition(".")[0] for each in pcs})
        joined = {names.key(event.creature.name): event.creature.id for step in steps for event in step.each(Joined)}
        found = [each.id for each in pcs if each.id == joined.get(names.key(name))]
    summons = [each.id for each in seen.standing.state.creatures.values() if each.summoner in found[:1]]
    return [*found[:1], *summons]


def _as_known(seen: Snapshot, own: list[CreatureId]) -> State:
    """The players' state, with enough more that the rules can be tried on it."""
    known, true = seen.standing.state, seen.view.fight.timeline.state()
    creatures = dict(known.creatures)
    for each in own:
        shown, sheet = creatures[each], true.creatures[each]
        kept = tuple(one for one in sheet.effects if any(other.is_like(one.name, one.by) for other in shown.effects))
        creatures[each] = attrs.evolve(sheet, effects=kept, tags=shown.tags, secret_tags=())
    felt = [each for grip in known.every_grip() for each in (grip.by, grip.on)] + [each.target for each in known.offers]
    for each in (*felt, *filter(None, (sheet.mount for sheet in known.creatures.values()))):
        if each not in creatures:
            creatures[each] = Creature(
                free_name(SOMETHING.capitalize(), (one.name for one in creatures.values())), each
            )
    shown_dues = {(each.to, each.kind, each.about) for each in known.due}
    return State(
        true.options,
        creatures,
        grips=known.grips,
        offers=known.offers,
        order=tuple(dict.fromkeys((*known.order, *map(CreatureId, creatures)))) if known.round else (),
        round=known.round,
        turn=known.turn,
        # A secret creature's turn shows as the next known one's, who must then seem to have a fresh turn.
        spent={each: true.spent[each] for each in own if each in true.spent and not true.turn != each == known.turn},
        marks=known.marks,
        due=tuple(each for each in true.due if each.to in own and (each.to, each.kind, each.about) in shown_dues),
        vocabulary=true.vocabulary,
    )


def _fits(box: dict[str, Any] | None, value: str | bool) -> bool:
    """Text is only ever a name that the rules know, which the form sees to."""
    if box is None or isinstance(value, bool):
        return box is not None and box["kind"] == "flag"
    if allowed := {each for each, _ in box.get("toggles") or box["choices"]}:
        return set(value.split(",")) <= allowed
    return box["kind"] == "text" or bool(_NUMBER.fullmatch(value))


def _is_plain(roll: Boxes) -> bool:
    numbers = all(map(_NUMBER.fullmatch, (*roll.faces, roll.total)))
    return numbers and len(roll.faces) <= 2 and roll == Boxes(roll.faces, roll.total, roll.adv, roll.dis)
