"""What a step did, a sentence at a time."""

from collections.abc import Sequence

from ledger.base.english import an
from ledger.base.names import key
from ledger.base.text import listed
from ledger.history.fight import Frame
from ledger.model import events as e
from ledger.model.contest import Verdict
from ledger.model.creature import EXHAUSTION
from ledger.model.state import State
from ledger.model.stats import LASTING, Value
from ledger.views import effects, grips, rolls
from ledger.views.dialect import cited, for_typists, refused
from ledger.views.phrases import namer, offered
from ledger.views.words import from_pool, pool_name, stats

_REASONS = {
    "saved": "halved by the save",
    "lessened": "halved",
    "reduced": "reduced",
    "evasion": "halved by evasion",
    "resist": "resisted",
    "immune": "immune",
    "vulnerable": "doubled",
}
_ENDED = {
    "concentration": ", with the concentration",
    "saved": ", by the save",
    "unsustained": ", after a round with nothing to keep it up",
}
_REMARKS = {
    "no-target": "{detail} has no target, so it is only recorded. To have it take effect, name one after it.",
    "no-power": "{who} has no power called {detail}, so it does nothing.",
    "no-effect": "{who} has no effect called {detail}.",
    "not-concentrating": "{who} is not concentrating.",
    "ungrabbable": "{who} cannot be grabbed.",
    "ungrabbed": "{who} cannot be grabbed as things stand.",
    "too-large-to-grab": "{who} is too large to be grabbed.",
    "too-large-for-the-rest": "{who} is too large for the rest.",
    "dead-stays-down": "{who} is dead, so stays at 0 HP{until}.",
    "dead-stays-prone": "{who} is dead, so stays prone{until}.",
    "dead-unhealed": "{who} is dead, and cannot be healed.",
    "healing-barred": "{who} cannot regain HP while it has {detail}.",
    "not-dying": "{who} is not dying, so is not made stable.",
    "wrong-type": "{who} is {detail}, so it has no effect.",
    "barred": "{who} gains nothing by it, because of {detail}.",
    "ignores": "{who} has {detail}, so it has no effect.",
    "no-rest": "{who} is down, and gains nothing by the rest.",
    "needs-split": "Not all of that number would be taken alike, so the ledger has guessed how it splits.",
    "no-room": "There is no room for {who}.",
    "walled-off": "{who} is out of reach, since one of them is inside something, or far away.",
    "no-shape": "{who} has taken no shape.{shape}",
    "past-the-limit": "That is more than the book allows {who}, which is {detail}.",
    "too-many-hp": "{who} has too many HP for what is left.",
    "not-inside": "{who} is not in {detail}.",
    "immune-to": "{who} is immune to {detail}, so it has no effect.",
    "not-dead": "{who} is not dead, so it has no effect.",
    "no-summons": "Nothing is summoned.{summons}",
    "no-spell": "{who} has no spell on it.",
    "image": "One of {who}'s images is gone, which leaves {detail}.",
    "amended": "{detail} adds to it.",
    "sheltered": "{detail} keeps it from {who}, who is unharmed.",
    "no-more-temp": "{who} gains no more temporary HP.",
}
_TOLD_BY_WHAT_FOLLOWS = ("would-drop", "my-start", "my-end", "enters", "ends")
_LAPSED = {
    "cause": "Step {} no longer comes out as it did.",
    "standing": "It is no longer at 0 HP.",
    "not-due": "That save is no longer due.",
    "uncalled": "What called for it no longer happens.",
}


def of(frame: Frame) -> list[str]:
    """Everything that a GM should hear about but the offers and the saves due. The headline has told some of it."""
    return _Teller(frame).lines()


def offers(frame: Frame) -> list[str]:
    """The offers that this step opened, and the saves that it left due."""
    name = namer(frame)
    due = [event.due for event in frame.step.each(e.DueOpened) if event.due in frame.after.due]
    opened = [f"{offered(event.offer, name, frame.after.vocabulary)}." for event in frame.step.each(e.OfferOpened)]
    return opened + [f"{effects.due(each, name)} is due." for each in due]


def why_refused(frame: Frame) -> str:
    """Empty unless the step is a conflict. Reading runs no rule, so a stored one is told by its rule's title."""
    conflict = frame.step.first(e.Conflicted)
    if conflict is None or conflict.refusal:
        return refused(conflict.refusal) if conflict and conflict.refusal else ""
    rule = frame.before.vocabulary.rules.get(conflict.rule or "")
    return conflict.note or (f'It breaks the rule "{rule.title}".' if rule else "It no longer fits the fight.")


def marked(state: State, mark: str) -> str:
    return state.vocabulary.marks.get(mark, mark)


def parts(blow: Sequence[e.Part], saving: bool = False) -> list[str]:
    """How a blow came to its total. If the step is the `saving` creature's own, its save needs no mention."""
    found = []
    for part in blow:
        reasons = [_REASONS[each] for each in part.reasons if not (saving and each == "saved")]
        amount = [str(part.rolled)] * bool(reasons or len(blow) > 1)
        found.append(", ".join(filter(None, [" ".join([*amount, listed(part.types)]).strip(), *reasons])))
    return list(filter(None, found))


class _Teller:
    def __init__(self, frame: Frame) -> None:
        self.frame, self.name, self.declared = frame, namer(frame), frame.step.declaration
        self.totals: list[e.Totalled] = []  # The dice that no sentence has shown yet.

    def lines(self) -> list[str]:
        frame, verb, lines = self.frame, self.declared.verb, list[str]()
        turn = frame.step.each(e.TurnStarted)[-1:]
        earlier = bool(turn) and verb == "next"  # The headline is the new turn, which these came before.
        for event, creatures in _gathered(frame.step.events):
            earlier = earlier and event is not turn[0]
            if isinstance(event, e.Totalled):
                self.totals += [] if rolls.is_bonus(event) else [event]
            elif line := self._line(event, listed(map(self.name, creatures), most=8), len(creatures) > 1):
                lines.append(f"Before that, {line}" if earlier and not lines else line)
                self.totals = self.totals if verb in ("damage", "heal") else []
        if verb == "roll" and self.totals:
            lines.append(f"It comes to {self.totals[0].total} ({rolls.dice(self.totals[0])}).")
        lines += grips.changed(frame.before, frame.after, self.name)
        if turn and verb != "next":
            lines.append(f"Round {turn[0].round}, {self.name(turn[0].creature)}'s turn.")
        return lines

    def _dice(self, *more: str) -> str:
        details = [*map(rolls.dice, self.totals), *more]
        return f" ({'; '.join(details)})" if details else ""

    def _line(self, event: e.Event, who: str, several: bool) -> str | None:
        declared, name = self.declared, self.name
        match event:
            case e.Hurt():
                return self._hurt(event, who)
            case e.LimbHurt(_, on, amount, hp, blow):
                left = f"has {hp} left" if hp else "is cut through"
                return f"{who}'s limb on {name(on)} loses {amount} HP{self._dice(*parts(blow))}, and {left}."
            case e.Healed(_, amount, hp):
                return f"{who} regains {amount} HP{self._dice()}" + ("." if hp is None else f", and has {hp}.")
            case e.Moved(creature, ft) if declared.verb != "drag" and (
                declared.verb != "walk" or creature != declared.actor
            ):
                return f"{who} moves {ft} ft."
            case e.Named(creature, new) if declared.verb == "add":
                return f"The hidden {self.frame.before.name(creature)} is now {new}, so that no gap tells of it."
            case e.Fell(_, ft):
                return f"{who} falls {ft} ft."
            case e.Marked(creature, mark, value) if value and not mark.startswith("_"):
                return (
                    None if self.frame.before.mark(creature, mark) else f"{who} has {marked(self.frame.after, mark)}."
                )
            case e.StatsSet(_, given, _, rule) if rule or declared.verb not in ("set", "reveal", "conceal", "fall"):
                told = declared.verb == "stand" or event.creature in declared.initiatives
                return None if told else _stats_set(who, given, self._dice())
            case e.Spent(_, totals) if totals.get("surges", 0) > self.frame.before.used(event.creature, "surges"):
                return f"{who} has one more action this turn."
            case e.Spent(_, totals) if totals.get("dashes"):
                return f"{who} may move as far again this turn."
            case e.Fated():
                return self._fated(event, who)
            case e.Contested(contest, (went,)) if contest.role == "blow":
                return _rolled_for(name(contest.roll.roller), f"save for {contest.about}", went)
            case e.Contested(contest, verdicts) if contest.role == "due" and not (
                declared.answers and event is self.frame.step.contests[-1]
            ):
                return _rolled_for(name(contest.roll.roller), effects.save_for(contest.about), verdicts[0])
            case e.Remarked(_, "rolled", detail):
                return f"{who} rolls {self.totals[-1].total} for {detail}{self._dice()}." if self.totals else None
            case e.Remarked(_, about, detail) if about not in ("needs-dice", "unused-words"):
                return _remark(who, about, detail)
            case e.Lapsed(why):
                return _LAPSED[why].format(declared.tie.step if declared.tie else "")
            case e.Conflicted(_, rule):
                return why_refused(self.frame) + cited(rule)
        return self._of_effects(event, who, several) or self._of_powers(event, who, several)

    def _of_effects(self, event: e.Event, who: str, several: bool) -> str | None:
        declared, name = self.declared, self.name
        match event:
            case e.EffectGiven(_, effect) if effect.step or effect.role == "summoned":
                return None
            case e.EffectGiven(creature, effect):
                if effect in getattr(self.frame.before.creatures.get(creature), "effects", ()) and declared.actor:
                    return None
                terms = effects.terms(effect, creature, name, self.frame.after.round)
                if effect.is_bond:
                    return f"{grips.bond(creature, effect, name)}{terms}."
                if effect.area and not effect.conditions:
                    told = f"{who} {'are' if several else 'is'} in {effect.area}{terms}."
                    return told if terms or declared.actor else None
                verb = ("are" if several else "is") if effect.conditions else ("have" if several else "has")
                return (
                    f"{who} {verb} {effect.name}{terms}." if terms or declared.verb not in ("set", "effect") else None
                )
            case e.EffectChanged(_, effect) if effect.timers[-1:] and effect.timers[-1].saved and self.declared.answers:
                return f"{who} will be rid of {effect.name} as its turn ends."
            case e.EffectChanged(_, effect) if (counted := effect.repeat) and counted.passes + counted.failures:
                return f"{who} has {effects.death_saves(counted.passes, counted.failures)} against {effect.name}."
            case e.EffectEnded(creature, effect_name, _, why):
                return self._ended(creature, effect_name, who, several, why)
            case e.Triggered(_, effect_name, _, when) if when not in _TOLD_BY_WHAT_FOLLOWS:
                return f"{effect_name} is set off {effects.when(when, who)}."
            case e.DueDeferred():
                return "That takes effect as the turn ends."
        return None

    def _of_powers(self, event: e.Event, who: str, several: bool) -> str | None:
        declared = self.declared
        match event:
            case e.PoolChanged(_, pool, spent, True) if spent or (declared.actor and not pool.left):
                return f"{who} spends {from_pool(spent, pool.name)}, and has {pool.left} of {pool.max} left."
            case e.PoolChanged(_, pool, _, True) if declared.verb != "pool" and not pool.recharge:
                return f"{who} has {pool_name(pool.name)} {pool.left}/{pool.max}."
            case e.Empowered(creature, power, True) if declared.verb in ("set", "power") and power.name != EXHAUSTION:
                if declared.verb == "power" and key(power.name) == key(str(declared.words.get("name"))):
                    return None
                had = self.frame.before.creatures[creature].power(power.name)
                grown = {name: value for name, value in power.words.items() if had and had.words.get(name) != value}
                return (
                    f"{who}'s {power.name} now has {stats(grown)}."
                    if grown
                    else None
                    if had
                    else f"{who} gains {power.name}."
                )
            case e.Recharged(_, power_name, needs, face, back):
                die = "" if face is None else f" (a {face}, against {needs})"
                return f"{who}'s {power_name} {'recharges' if back else 'does not recharge'}{die}."
            case e.Joined() if declared.actor and event is self.frame.step.first(e.Joined):
                summoned = [each.creature.name for each in self.frame.step.each(e.Joined)]
                side = f"{self.name(declared.actor)}'s side"
                return f"{listed(summoned, most=4)} {'join' if summoned[1:] else 'joins'} {side}."
            case e.Left() if declared.verb != "remove":
                return f"{who} {'leave' if several else 'leaves'}, with the spell."
            case e.Shifted(_, sheet) if sheet.shape:
                numbers = [f"AC {sheet.armor_class}"] * (sheet.ac is not None)
                numbers += [f"{sheet.hp} HP"] * (sheet.hp is not None) + [f"{sheet.temp} temporary"] * bool(sheet.temp)
                return f"{who} becomes {an(sheet.shape)}{f' ({listed(numbers)})' * bool(numbers)}."
            case e.Shifted():
                return f"{who} changes back."
        return None

    def _hurt(self, event: e.Hurt, who: str) -> str:
        ongoing = [each.damage.cause for each in self.frame.after.vocabulary.conditions.values() if each.damage]
        cause = event.effect or (f"the {event.cause}" if event.cause in ("fall", "graze", *ongoing) else "")
        dice = self._dice(*parts(event.parts, event.cause == "save"))
        dice = dice.replace(f"({event.effect} ", "(", 1)  # The sentence names it.
        if event.hp is None:
            return f"{who} takes {event.amount} damage{f' from {cause}' if cause else ''}{dice}."
        if (
            any(
                each.event == "would-drop" and each.creature == event.creature
                for each in self.frame.step.each(e.Triggered)
            )
            and event.hp
        ):
            return f"{who} takes {event.amount} damage{dice}, and stays up with {event.hp} HP."
        own = event.amount - event.absorbed - event.shed
        lost = [f"{event.absorbed} temporary HP"] * bool(event.absorbed) + [f"the shape's {event.shed} HP"] * bool(
            event.shed
        )
        lost += [f"{own} HP"] * (own > 0 or not lost)
        left = f"has {event.hp} left" if event.hp else "is down"
        return f"{who} loses {listed(lost)}{f' to {cause}' if cause else ''}{dice}, and {left}."

    def _ended(self, creature: str, effect: str, who: str, several: bool, why: str) -> str | None:
        now = self.frame.after.creatures.get(creature)
        if (
            now is None
            or why == "step"
            or any(each.name == effect for each in now.effects)
            or (why == "ended" and self.declared.verb == "set")
        ):
            return None
        if why == "left" and effect not in LASTING:
            return None
        if effect in LASTING or effect.lower() in ("swallowed", "engulfed"):
            return f"{who} {'are' if several else 'is'} no longer {effect.lower()}."
        return f"{effect} ends for {who}{_ENDED.get(why, '')}."

    def _fated(self, event: e.Fated, who: str) -> str | None:
        if self.declared.verb == "set" and self.declared.words.get(event.fate or "dead") is not None:
            return None
        if event.fate == "dying" and (event.successes or event.failures):
            return f"{who} is dying, with {effects.death_saves(event.successes, event.failures)}."
        return f"{who} is {event.fate}." if event.fate else f"{who} is out of danger."


def _gathered(events: Sequence[e.Event]) -> list[tuple[e.Event, list[str]]]:
    """Each event with its creatures. One effect that comes to several in a row, or leaves them, is told once."""
    found: list[tuple[e.Event, list[str]]] = []
    for event in events:
        creature = getattr(event, "creature", None)
        if found and isinstance(creature, str) and _alike(found[-1][0], event):
            found[-1][1].extend([creature] * (creature not in found[-1][1]))
        else:
            found.append((event, [creature] if isinstance(creature, str) else []))
    return found


def _alike(one: e.Event, other: e.Event) -> bool:
    if isinstance(one, e.EffectGiven) and isinstance(other, e.EffectGiven):
        return one.effect == other.effect and not one.effect.until_down
    if isinstance(one, e.Left) and isinstance(other, e.Left):
        return True
    return (
        isinstance(one, e.EffectEnded)
        and isinstance(other, e.EffectEnded)
        and (one.name, one.why) == (other.name, other.why)
        and one.name not in LASTING
    )


def _rolled_for(who: str, save: str, went: Verdict) -> str:
    totals = f", {went.own.total} against {went.against.total}" if went.own and went.against else ""
    return f"{who} {'passes' if went.won else 'fails'} a {save}{totals}."


def _remark(who: str, about: str, detail: str) -> str:
    detail = (detail if detail in ("undead", "fey") else an(detail)) if about == "wrong-type" else detail
    if about == "immune":
        return f"{who} cannot be {'knocked ' * (detail == 'prone')}{detail}."
    if about == "past-the-limit":
        detail = f"CR {detail}" if detail[0].isdigit() else an(detail)
    until, shape = for_typists(" until it is set dead=no"), for_typists(" Name one as in: into=wolf")
    summons = for_typists(" Say what comes, as in: overrule last summons=wolf:2")
    return _REMARKS[about].format(who=who, detail=detail, until=until, shape=shape, summons=summons)


def _stats_set(who: str, given: dict[str, Value], dice: str) -> str:
    match given:
        case {"prone": prone}:
            return f"{who} is {'prone' if prone else 'standing'}."
        case {"mount": None}:
            return f"{who} is unseated."
        case {"init": init}:
            return f"{who} has initiative {init}{dice}."
        case {"temp": temp}:
            return f"{who} has {temp} temporary HP{dice}."
        case {"incapacitated": True} if len(given) == 1:
            return f"{who} is incapacitated."
        case {"hp": 0} if len(given) == 1:
            return f"{who} drops to 0 HP."
        case {"surprised": False}:
            return f"{who} is no longer surprised."
        case {"maxhp": most, "hp": hp, "raised": _}:
            return f"{who}'s HP maximum is now {most}, and it has {hp}."
        case {"maxhp": most}:
            return f"{who}'s HP maximum is now {most}."
        case {"str": strength, "dex": dexterity}:
            return f"{who} is down to Str {strength} and Dex {dexterity}{dice}."
    return f"{who} now has {stats(given)}{dice}."
