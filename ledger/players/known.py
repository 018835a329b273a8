"""What the players may see of a creature, an effect, a grip and a state.

Here and in `steps`, everything is built afresh from a list of what may be shown. So a new stat, word or event stays
hidden until it is listed.
"""

from collections.abc import Container, Iterable
from functools import cached_property
from itertools import chain

import attrs

from ledger.base.names import key
from ledger.model.creature import Creature
from ledger.model.effect import Due, Effect
from ledger.model.ids import CreatureId
from ledger.model.state import Grip, State

SOMETHING = "something"
SEEN_FLAGS = ("underwater", "prone", "incapacitated", "object", "lair")
HIDDEN_DC = 0
_SEEN_CHANGES = ("grows", "speed")
_PC_STATS = (
    "scores", "training", "hp", "maxhp", "temp", "ac", "hands", "carrying", "attacks", "pb", "unarmed", "init",
    "successes", "failures", "pools", "classes", "subclass", "level", "type", "exhaustion",
)  # fmt: skip


class SeenState(State):
    """A state as the players see it.

    It never changes, so what takes a look at every creature is worked out once.
    """

    def concentrating(self, creature: str) -> str | None:
        return self._spells.get(creature)

    @cached_property
    def _spells(self) -> dict[str, str]:
        return {each.by: each.spell for sheet in self.creatures.values() for each in sheet.effects if each.spell}

    def bonds(self) -> list[tuple[Creature, Effect]]:
        return [(each, effect) for each in self.creatures.values() for effect in each.effects if effect.is_bond]

    def name(self, creature: str) -> str:
        return self.creatures[creature].name if creature in self.creatures else SOMETHING


@attrs.frozen
class Known:
    """What the players know at one moment. Nothing in it is changed once it is made.

    `creatures` has the sheets as they see them. `names` has the keys of the names that they have heard.
    """

    creatures: dict[str, Creature] = attrs.field(factory=dict)
    names: dict[str, None] = attrs.field(factory=dict)

    def is_pc(self, creature: str | None) -> bool:
        return creature in self.creatures and self.creatures[creature].has("pc")

    def updated(self, state: State, creatures: Iterable[str], unseen: Container[str]) -> "Known":
        """With these creatures looked at again. It costs next to nothing for each of the others."""
        ids, now = list(creatures), self
        sheets = [state.creatures[each] for each in ids if each in state.creatures]
        hidden = {each.id for each in sheets if each.has("secret") or each.id in unseen}
        if news := [each for each in sheets if (key(each.name) in self.names) == (each.id in hidden)]:
            now = attrs.evolve(now, names=self.names.copy())
            for each in news:
                if each.id in hidden:
                    now.names.pop(key(each.name), None)
                else:
                    now.names[key(each.name)] = None
        seen: dict[str, Creature] = {each.id: now._sheet(each) for each in sheets if each.id not in hidden}
        if all(self.creatures.get(each) == seen.get(each) for each in ids):  # As when a monster is only hurt.
            return now
        known = self.creatures | seen
        for creature in ids:
            if creature not in seen:
                known.pop(creature, None)
        return attrs.evolve(now, creatures=known)

    def state(self, state: State) -> State:
        """Without the turn order, which only `whole` takes the time for."""
        known = self.creatures
        number, turn = self.turn(state)
        return SeenState(
            creatures=known,
            grips=tuple(self.grip(grip) for grip in state.grips if grip.by in known or grip.on in known),
            offers=tuple(
                offer for offer in state.offers if (self.is_pc(offer.to) if offer.power else offer.to in known)
            ),
            round=number,
            turn=turn,
            marks={each: marks for each, marks in state.marks.items() if each in known},
            due=tuple(seen for due in state.due if (seen := self.due(due, state))),
            vocabulary=state.vocabulary,
        )

    def whole(self, state: State) -> State:
        seen = self.state(state)
        seen.creatures = {each.id: self._sheet(each) for each in state.creatures.values() if each.id in self.creatures}
        seen.order = tuple(each for each in state.order if each in self.creatures)
        return seen

    def turn(self, state: State) -> tuple[int | None, CreatureId | None]:
        """The round, and whose turn it is. A secret creature's turn shows as that of the next one known."""
        if state.turn is None or state.round is None or state.turn in self.creatures:
            return state.round, state.turn
        here = state.order.index(state.turn)
        turns = [(state.round + (place < here), each) for place, each in enumerate(state.order)]
        turns = [turn for turn in turns[here:] + turns[:here] if turn[1] in self.creatures]
        turns = [turn for turn in turns if state.creatures[turn[1]].takes_turns]
        standing = (turn for turn in turns if not state.creatures[turn[1]].has_fallen)
        return next(chain(standing, turns), (state.round, None))

    def grip(self, grip: Grip) -> Grip:
        dc = grip.dc if self.is_pc(grip.by) else None
        return Grip(grip.by, grip.on, grip.level, grip.holds, grip.conditions, dc)

    def effect(self, effect: Effect, on_pc: bool) -> Effect:
        """Its numbers show on a pc alone. A repeated save's DC is its source's number, and never shows."""
        modifiers = tuple(each for each in effect.modifiers if on_pc or each.selector in _SEEN_CHANGES)
        spell = effect.spell if effect.spell and effect.by in self.creatures else None
        return Effect(
            effect.name,
            effect.by,
            modifiers,
            (),
            effect.conditions,
            spell=spell,
            dormant=effect.dormant,
            role=effect.role,
        )

    def due(self, due: Due, state: State) -> Due | None:
        if due.to not in self.creatures or is_secret(due, state) or (due.pool and not self.is_pc(due.to)):
            return None
        dc = due.dc if due.by is None or self.is_pc(due.by) else HIDDEN_DC
        return Due(due.to, due.kind, due.about, dc, due.ability, pool=due.pool)

    def _sheet(self, creature: Creature) -> Creature:
        pc = creature.has("pc")
        tags = [tag for tag in creature.tags if key(tag) not in creature.secret_tags]
        seen = Creature(
            creature.name,
            creature.id,
            creature.size,
            hp=0 if creature.hp == 0 else None,  # That it is down is plain to see.
            speed=creature.speed,
            altitude=creature.altitude,
            mount=creature.mount,
            flags=tuple(flag for flag in creature.flags if flag in SEEN_FLAGS or (pc and flag != "secret")),
            tags=tuple(tags),
            side=creature.side,  # A recap groups by it, and never prints it.
            effects=tuple(self.effect(each, pc) for each in creature.effects if not (each.secret or each.step)),
            shape=creature.shape,
            fate=creature.fate,
        )
        return attrs.evolve(seen, **{stat: getattr(creature, stat) for stat in _PC_STATS}) if pc else seen


def is_secret(due: Due, state: State) -> bool:
    """Whether the save is owed only for a secret effect."""
    if due.kind == "trigger":
        return due.secret
    if due.kind == "concentration":
        kept = [
            each for sheet in state.creatures.values() for each in sheet.effects if each.spell and each.by == due.to
        ]
    else:
        effects = state.creatures[due.to].effects if due.kind == "repeat" and due.to in state.creatures else ()
        kept = [each for each in effects if key(each.name) == key(due.about) and due.by in (None, each.by)]
    return bool(kept) and all(each.secret for each in kept)
