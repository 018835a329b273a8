"""All that the default tactics know of one variant. It is shared by its runs, and holds nothing of any one of them."""

from collections.abc import Iterable
from functools import cache, lru_cache, partial

from ledger.engine.play import Play
from ledger.lab.simulation.auto.kit import Kit
from ledger.lab.simulation.auto.trials import CALM, Trials
from ledger.lab.simulation.auto.worth import MOST_ROUNDS, Lineup
from ledger.lab.simulation.auto.wrestling import Bout, Maneuvers
from ledger.lab.simulation.plan import Auto, Start
from ledger.model.creature import Creature
from ledger.model.ids import CreatureId
from ledger.model.values import changed
from ledger.model.words import LEGENDARY

_MOST_LINEUPS = 1_000


def side_of(creature: Creature) -> str:
    """A lair has no team, but is on a side."""
    return creature.team or creature.side or "foes"


class Tactician:
    def __init__(self, play: Play, start: Start, others: "Iterable[Tactician]") -> None:
        self.start, self._play = start, play
        self._kinds: list[tuple[object, Kit]] = []
        self._kits: dict[tuple[str, str | None], Kit] = {}
        fighters = [each for each in start.state.creatures.values() if each.team or each.id in start.auto]
        inspiration = play.edition.library["inspiration"]
        may_be_inspired = any(map(_has_a_die, fighters))
        for creature in fighters:
            auto = start.auto.get(creature.id)
            if auto and may_be_inspired:
                auto = auto._replace(spells=(*auto.spells, inspiration))
            for form in [creature, creature.in_true_form()] if creature.shape else [creature]:
                self._kits[form.id, form.shape] = self._kind_of(form, auto)
        self._facts = start.setup, start.state.options, [(kind, kit.hp) for kind, kit in self._kinds]
        if twin := next((each for each in others if each._facts == self._facts), None):
            same = {own: theirs for (_, own), (_, theirs) in zip(self._kinds, twin._kinds, strict=True)}
            self._kinds, self._kits = twin._kinds, {key: same[kit] for key, kit in self._kits.items()}
        self.trials: Trials = twin.trials if twin else Trials(play.game, start.state, [kit for _, kit in self._kinds])
        self.maneuvers: Maneuvers = twin.maneuvers if twin else Maneuvers(self.trials)
        self.lineup = lru_cache(_MOST_LINEUPS)(partial(Lineup, self.trials))
        self.bout = lru_cache(_MOST_LINEUPS)(partial(Bout, self.maneuvers))
        self.wrestles, self._weapon = cache(self._wrestles), cache(self._weapon_of)
        own = [(key, kit) for (key, _), kit in self._kits.items() if key in start.auto]
        self.legendary = list({key: 0 for key, kit in own if any(each.time == LEGENDARY for each in kit.options)})
        self.avengers = {key for key, kit in own if kit.ripostes}
        self.reacting = [(key, kit) for key, kit in own if kit.reactions or kit.ripostes]

    def _kind_of(self, creature: Creature, auto: Auto | None) -> Kit:
        sheet = changed(creature, true_form=None, shape=None, shape_is_temporary=False, altitude=0).rested()
        kind = changed(sheet, name="", hp=None, maxhp=(sheet.maxhp or 0).bit_length()), auto
        kit = next((kit for known, kit in self._kinds if known == kind), None)
        if kit is None:
            kit = Kit(self._play, changed(sheet, id=CreatureId(f"0.{len(self._kinds)}")), auto, self.start.area)
            self._kinds.append((kind, kit))
        return kit

    def plays(self, key: str) -> bool:
        """It also plays any that joins in a run, as half of an ooze does."""
        return key in self.start.auto or key not in self.start.state.creatures

    def kit(self, creature: Creature) -> Kit:
        """One that has joined in a run, or changed its shape, is taken for the first with its weapons."""
        if kit := self._kits.get((creature.id, creature.shape)):
            return kit
        names, side = [each.name for each in creature.weapons], side_of(creature)
        own = [kit for _, kit in self._kinds if side_of(kit.sheet) == side] or [self._kinds[0][1]]
        return next((kit for kit in own if [each.name for each in kit.sheet.weapons] == names), own[0])

    def _wrestles(self, actor: Kit, other: Kit) -> bool:
        """Whether it could ever pay to start: with all its friends at hand, and that foe fresh and alone."""
        if "grapple" in actor.listed or not actor.parts:
            return False
        side, everyone = side_of(actor.sheet), self.start.state.creatures.values()
        friends = tuple(self.kit(each) for each in everyone if each.team == side and each.fate != "dead")
        lineup = self.lineup(friends or (actor,), (other,))
        return other.hp >= lineup.ours and bool(
            self.bout(lineup, actor, other).paying(CALM, 0, rounds_of(other.hp / lineup.ours))
        )

    def only_weapon(self, key: str) -> str | None:
        """The one that it attacks every foe with, if it has nothing else to choose."""
        creature = self.start.state.creatures[key]
        return None if creature.shape else self._weapon(self.kit(creature))

    def _weapon_of(self, actor: Kit) -> str | None:
        if actor.has_choices or not actor.parts:
            return None
        trials = self.trials
        foes = [kit for _, kit in self._kinds if kit.sheet.team not in (None, actor.sheet.team)]
        best = {trials.weapons(actor, each)[0].name for each in foes}
        is_plain = all(trials.pace(CALM, actor, each).damage > 0 and not self.wrestles(actor, each) for each in foes)
        return best.pop() if len(best) == 1 and is_plain else None


def rounds_of(span: float) -> int:
    return max(min(round(span), MOST_ROUNDS), 1)


def _has_a_die(creature: Creature) -> bool:
    """Whether it holds or can give one, as a bard does."""
    return bool(creature.changes("die")) or any("die" in each.words for each in creature.powers)
