"""What has been said of one action, and the plain lines that it comes to."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

import attrs

from ledger.base.refusal import Refusal, Unknown
from ledger.base.text import counted, quoted, typed
from ledger.dice.notation import DAMAGE_TYPES
from ledger.language.sayings.line import Line
from ledger.language.sayings.slots import Amount
from ledger.language.sayings.speech import Speech
from ledger.language.values import GROUPS_OF_TYPES
from ledger.model.activity import Activity
from ledger.model.creature import Creature
from ledger.model.declaration import Declaration
from ledger.model.stats import DEFENCES

LEGENDARY = "legendary"
MOST_STRIKES = 20


@attrs.define(eq=False)
class Strike:
    """One d20 of the actor's, and what came of it. Most actions have just one."""

    die: str = ""
    outcome: str = ""
    critical: bool = False
    damage: list[Amount] = attrs.field(factory=list)

    @property
    def number(self) -> int | None:
        return int(digits) if (digits := self.die.lstrip("tn")).isdigit() else None


@attrs.define
class Opposed:
    """An opponent's save or check. A `result` that is not `firm` gives way to a die: `saves with 12` is only a roll."""

    die: str = ""
    words: list[str] = attrs.field(factory=list)
    result: str = ""
    firm: bool = False
    took: Amount | None = None

    @property
    def verdict(self) -> str:
        return self.result if self.firm or not self.die else ""


def as_sum(amounts: Sequence[Amount]) -> str:
    """As dice, where a label would reach back over the numbers before it."""
    parts = (each.dice if each.dice.isdigit() or "+" not in each.dice else f"({each.dice})" for each in amounts)
    return "+".join(f"{part}[{each.type}]" if each.type else part for part, each in zip(parts, amounts, strict=True))


class Action(Line):
    """`rollers` are the opponents whom the latest words were about, and `None` stands for the only one."""

    def __init__(self, speech: Speech, ruled: Declaration | None = None) -> None:
        super().__init__(speech)
        self.ruled = ruled  # The step that is being overruled.
        self.names_actor = self.by_pronoun = False
        self.name = self.weapon = self.cost = self.reach = ""
        self.power: Activity | None = None
        self.using: list[Activity | str] = []
        self.gives: list[str] = []
        self.actors: list[Creature] = []  # Where there are several, each has one of the strikes.
        self.targets: list[Creature] = []
        self.strikes, self.nth = [Strike()], 0
        self.about_all = False  # The latest words were about every strike.
        self.total: list[Amount] = []  # The damage of all the strikes together.
        self.opposed: dict[str | None, Opposed] = {}
        self.rollers: Sequence[Creature | None] = ()
        self.struck = self.downs = self.heals = self.again = self.only_told = False
        self.adds_targets = False  # None were named, so they are whoever is said to save.
        self.then: list[str] = []  # Lines that follow this one.

    @property
    def actor(self) -> Creature | None:
        return self.speech.actor

    @property
    def held(self) -> Sequence[Activity]:
        return self.actor.weapons if self.actor else ()

    @property
    def strike(self) -> Strike:
        return self.strikes[self.nth]

    @property
    def aimed_at(self) -> list[Creature]:
        here = self.speech.state.creatures
        return self.targets or [here[each] for each in (self.ruled.targets if self.ruled else ()) if each in here]

    def use(self, power: Activity) -> bool:
        if "makes" in power.words:
            return self.begin("multiattack")
        self.power, self.name = power, quoted(power.name)
        return self.begin(power.verb)

    def turn_to(self, nth: int) -> None:
        self.strikes += [Strike() for _ in range(nth + 1 - len(self.strikes))]
        self.nth, self.about_all, self.rollers = nth, False, ()

    def repeat(self, times: int) -> bool:
        """Make it that many strikes. What has been said so far is about them all."""
        first = self.strike
        if self.strikes[1:] or not 1 < times <= MOST_STRIKES:
            return False
        self.strikes += [Strike(outcome=first.outcome) for _ in range(times - 1)]
        self.total, first.damage, self.about_all = first.damage, [], True
        return True

    @property
    def savers(self) -> Sequence[Creature | None]:
        return self.rollers or self.aimed_at or [None]

    @property
    def uses_advantage(self) -> bool:
        named = (each if isinstance(each, str) else each.name for each in self.using)
        return any(name in ("Reckless Attack", "Pack Tactics") for name in named)

    @property
    def rolls_no_d20(self) -> bool:
        """Whether only its targets do. One who is held may need a check to cast."""
        is_held = self.actor and self.speech.state.grips_on(self.actor.id)
        return bool(self.power) and self.has("save") and not (self.attacks or is_held or self.has("answers"))

    @property
    def hits(self) -> list[Strike]:
        """The strikes that are not known to have missed. A face tells only where the weapon has a fixed bonus."""
        aimed = self.aimed_at if self.aimed_at[1:] else self.aimed_at * len(self.strikes)
        cover, missed = int(self.said("cover")) if self.said("cover").isdigit() else 0, []
        for strike, target, actor in zip_longest(
            self.strikes, aimed[: len(self.strikes)], self.actors[1:] and self.actors
        ):
            is_total = strike.die.startswith("t") or (self.speech.calls_totals and strike.die.isdigit())
            actor = actor or (self.actor if self.targets[1:] else None)
            held = (each.hit for each in (actor.weapons if actor else ()) if self.weapon in ("", each.name))
            bonus = 0 if is_total or (strike.number or 0) > 20 else max(filter(None, held), default=None)
            if target and strike.number and bonus is not None and not strike.outcome:
                missed += [strike] * (strike.number + bonus < target.armor_class + cover)
        return [each for each in self.strikes if each.outcome != "failure" and each not in missed]

    def roll_of(self, roller: Creature | None) -> Opposed:
        is_only = [roller] == self.aimed_at and not self.adds_targets
        return self.opposed.setdefault(None if is_only or not roller else roller.id, Opposed())

    def has(self, key: str) -> bool:
        """Whether the line so far has that word, or its power, its weapon, a rider or the step that it rules on."""
        weapons = self.held if self.wields else ()
        named = self.weapon or (self.ruled.words.get("with") if self.ruled else "")
        weapon = next((each for each in weapons if each.name == named or not named), None)
        riders = self.using if key == "save" else ()
        stored = [
            each.words for each in (self.power, weapon, *riders, self.ruled) if each and not isinstance(each, str)
        ]
        return bool(self.said(key)) or any(key in words for words in stored)

    @property
    def wields(self) -> bool:
        """Whether the verb is an attack with a weapon."""
        return any(each.name == "with" for each in self.verb.words)

    @property
    def attacks(self) -> bool:
        return self.wields or any(map(self.has, ("hit", "ranged", "with"))) or self.has_strikes

    @property
    def has_strikes(self) -> bool:
        return self.has("strikes") or self.verb.name == "multiattack"

    @property
    def reacts(self) -> bool:
        return "reaction" in (self.cost, self.power and self.power.cost.time) or self.has("answers")

    @property
    def is_hostile(self) -> bool:
        return self.struck or self.attacks or self.has("save") or self.has("damage")

    def lines(self) -> list[str]:
        self._settle_who()
        if self.actors[1:]:
            return list(self._for_each_actor())
        self._settle_means()
        self._settle_damage()
        strikes, targets = self.strikes, self.targets
        are_alike = len({(each.outcome, each.critical) for each in strikes}) == 1
        # A `?` would roll a die that the table's word has made needless.
        needs_a_die = strikes[0].outcome and not (self.said("for") or any(each.die or each.damage for each in strikes))
        if not strikes[1:] or (are_alike and not needs_a_die and (self.verb.target == "list" or not targets[1:])):
            return [self._line(strikes, targets, True), *self.then]
        makes_them_all = self.verb.name == "multiattack" and not all(each.die for each in strikes)
        if self.total or self.ruled or makes_them_all or len(targets) not in (1, len(strikes)):
            raise Unknown(
                f"It is not clear what each of those {len(strikes)} attacks did.", hint="Give each a line of its own."
            )
        aimed = targets if targets[1:] else targets * len(strikes)
        return [*(self._line([each], [aimed[at]], not at) for at, each in enumerate(strikes)), *self.then]

    def _for_each_actor(self) -> Iterator[str]:
        """They go in the order of turns. The turn passes from one to the next, unless that would skip someone."""
        state, weapon, actors, hits = self.speech.state, self.weapon, self.actors, self.hits
        if self.opposed or self.then or self.downs or (self.total and self.attacks and hits[1:]):
            raise Unknown(f"It is not clear what each of those {len(actors)} did.", hint="Give each a line of its own.")
        for strike in (hits if self.attacks else self.strikes) if self.total else ():
            strike.damage = self.total
        self.total, waiting = [], [each.id for each in self.speech.turns()]
        self._settle_damage()
        are_paired = self.attacks and len(self.targets) == len(actors)
        has_turns = self.cost in ("", "bonus") and self.verb.name not in ("save", "check", "release")
        places = sorted(
            range(len(actors)), key=lambda at: waiting.index(actors[at].id) if actors[at].id in waiting else 0
        )
        for nth, at in enumerate(places):
            self.speech.actor, self.weapon = actors[at], weapon
            self._settle_means()
            if has_turns and actors[at].id != state.turn and waiting[nth : nth + 1] == [actors[at].id]:
                yield f"next {self.speech.listed([actors[at]])}"
            yield self._line([self.strikes[at]], [self.targets[at]] if are_paired else self.targets, True)

    def _settle_who(self) -> None:
        speech, goes_on = self.speech, self.again or (self.wields and not self.aimed_at and not self.reacts)
        if last := speech.last_action(self.verb.name) if goes_on else None:
            here = speech.state.creatures
            self.targets = self.targets or [here[each] for each in last.targets if each in here]
            self.weapon = self.weapon or str(last.words.get("with") or "") * (not self.reach and not self.said("with"))
        if self.by_pronoun and (self.reacts or self.verb.name == "save" or not speech.state.turn):
            # Only these can be done out of turn, so only here could `he` be someone else.
            others = [each for each in speech.involved() if each not in self.targets]
            owing = [each for each in others if any(due.to == each.id for due in speech.state.due)]
            out_of_turn = [each for each in others if each.id != speech.state.turn]
            likely = (out_of_turn if self.reacts else owing if self.verb.name == "save" else []) or others
            speech.actor = speech.choose(*likely) if likely else self.actor
        if (
            self.reacts and self.is_hostile and not self.aimed_at and not self.has("answers")
        ):  # It is at whoever is acting.
            self.targets = [each for each in speech.turns()[:1] if each not in (self.actor, *self.actors)]
        if self.verb.target == "needed" and not self.aimed_at:
            raise Refusal(f"{self.verb.name} needs a target.", example=self.verb.example)

    def _settle_means(self) -> None:
        """Add what goes without saying."""
        actor, far = self.actor, self.said("ft")
        if actor and actor.has("flies") and far.isdigit() and int(far) > actor.pace:  # Its flying speed is not kept.
            self.cost = self.cost or "free"
        if self.wields and self.reach and not self.said("with"):
            weapons = [each for each in self.held if self.weapon in ("", each.name)]
            fitting = [each for each in weapons if bool(each.words.get("ranged")) == (self.reach == "ranged")]
            if fitting and (self.reach == "ranged" or fitting[0] is not weapons[0]):
                self.weapon = fitting[0].name
            elif self.reach == "ranged":
                self.add("ranged", {})
        if self.cost == LEGENDARY:
            self._as_legendary()
        if self.struck and self.verb.target == "list" and not self.attacks and not self.ruled:
            if self.has("save") or (self.power and self.has("damage")):  # A Fireball is said to hit, too.
                self.strike.outcome = self.strike.outcome.replace("success", "")
            else:
                self.words.append("hit=spell" if self.verb.name == "cast" else "hit=+0")

    def _as_legendary(self) -> None:
        """`bites as a legendary action` is the stat block's Bite Attack, if it has one."""
        actor, self.cost = self.actor, ""
        if self.power and self.power.cost.pool == LEGENDARY:
            return
        own = [each for each in (actor.powers if actor else ()) if each.cost.pool == LEGENDARY]
        weapon = (self.weapon or "attack").lower().removesuffix("s")
        found = [each for each in own if self.wields and weapon in each.name.lower() and each.attack]
        if len(found) == 1:
            self.weapon = ""
            self.use(found[0])
        else:
            self.cost = "free" + f" spends={LEGENDARY}" * bool(actor and actor.pool(LEGENDARY))

    def _settle_damage(self) -> None:
        if taken := [each for each in self.opposed.values() if each.took is not None]:
            self._from_what_was_taken(taken)
        if self.downs:
            self._fell()
        hits = self.hits if self.targets[1:] else [each for each in self.strikes if each.outcome != "failure"]
        if self.total and len(hits) == 1:
            hits[0].damage, self.total = self.total, []
        elif self.total and all(each.outcome and not each.die for each in self.strikes) and hits:
            self._share_out(hits)
        for strike in self.strikes if self.attacks and not self.ruled and not self.said("outcome") else ():
            # Nobody calls the damage of an attack that has still to be rolled.
            is_called = self.said("for") or any(each.dice.isdigit() for each in strike.damage)
            strike.outcome = strike.outcome or ("success" if is_called and not strike.die else "")

    def _share_out(self, hits: list[Strike]) -> None:
        """`hits twice for 17`. It is shared evenly, where no other split would end differently."""
        (total, *more), state = self.total, self.speech.state
        matters = any(any(map(each.defences, DEFENCES)) or state.concentrating(each.id) for each in self.targets)
        if total.dice.isdigit() and not (more or matters or self.targets[1:]):
            for place, hit in enumerate(reversed(hits)):
                hit.damage = [total._replace(dice=str((int(total.dice) + place) // len(hits)))]
            self.total = []

    def _from_what_was_taken(self, taken: list[Opposed]) -> None:
        """`for=` is the damage before any save, and `takes 14` is what was left after it."""
        said = self.strike.damage
        fits = {int(said[0].dice)} if len(said) == 1 and said[0].dice.isdigit() else None
        for each in taken:
            took = int(each.took.dice) if each.took else 0
            halved = each.verdict == "passes" and self.has("half")
            whole = {2 * took, 2 * took + 1} if halved else {took} if each.verdict == "fails" else set()
            fits = whole if fits is None else fits & whole
        if not fits or self.attacks or said[1:]:
            raise Unknown(
                "What it takes cannot be squared with the save.", hint="Give the damage before any save, as in: for 28"
            )
        self.strike.damage = said or [Amount(str(min(fits)), taken[0].took.type if taken[0].took else "")]

    def _fell(self) -> None:
        """With no damage called, it took all that it had."""
        called = [each.dice for strike in self.strikes for each in strike.damage] + [each.dice for each in self.total]
        called += filter(None, [self.said("for")])
        left = [each.hp + each.temp if each.hp else 0 for each in self.targets]
        if called:
            fits = all(map(str.isdigit, called)) and sum(map(int, called)) >= max(left, default=0)
        else:
            guards = {kind for each in self.targets for kind in (*each.defences("resist"), *each.defences("immune"))}
            guards &= {*GROUPS_OF_TYPES, *(("bludgeoning", "piercing", "slashing") if self.wields else DAMAGE_TYPES)}
            fits = len(left) == 1 and not (self.strikes[1:] or guards)
        if not (fits and left and all(left)):
            raise Refusal(
                "It goes down when its HP run out, so give the damage alone. Or follow with: then set NAME dead"
            )
        self.strike.damage = self.strike.damage if called else [Amount(str(left[0]))]
        if self.verb.target == "list" and self.has("save") and not self.opposed:
            for each in self.targets:
                self.roll_of(each).result = "fails"

    def _line(self, strikes: list[Strike], targets: list[Creature], is_first: bool) -> str:
        """The later strikes of one power are paid for already, and a rider goes with the first that may have hit."""
        speech, first = self.speech, strikes[0]
        actor = speech.listed([self.actor]) if self.actor and (self.names_actor or self.by_pronoun) else ""
        words = [] if self.ruled else [actor, self.verb.name, self.name]
        words += [speech.listed(targets), self.weapon and f"with={typed(self.weapon)}"]
        has_damage = "/" in self.said("for") or any(each.damage for each in strikes)
        is_counted = not any(each.die for each in strikes) and (not strikes[1:] or has_damage)
        dice = "" if is_counted else "/".join(each.die or "?" for each in strikes)
        has_edge = {"adv", "dis"} & set(self.words) and dice.lstrip("n").isdigit() and not dice.startswith("t")
        words += ["flat"] * bool(has_edge and (dice[0] == "n" or (int(dice) <= 20 and not speech.calls_totals)))
        words += [dice, first.outcome and f"outcome={first.outcome}"]
        words += ["crit" * first.critical, *self._damage(strikes)]
        is_paid = not is_first and self.verb.target == "list"
        rides = first is next((each for each in self.strikes if each.outcome != "failure"), first) or bool(strikes[1:])
        riders = [each for each in self.using if rides or not (isinstance(each, Activity) and each.adds_to_a_hit)]
        for key, listed in (("using", riders), ("gives", self.gives)):
            names = [typed(each if isinstance(each, str) else each.name) for each in listed]
            words.append(f"{key}={','.join(names)}" if names else "")
        once = ("level=", "spends=", "rolled=")
        words += [each for each in self.words if not (each.startswith(once) and (is_paid or not rides))]
        words += ["" if is_paid else self.cost, *self.tail]
        for roller, roll in self.opposed.items():
            theirs = [*roll.words, roll.die, roll.verdict]
            named = speech.listed([speech.state.creatures[roller]]) if roller else ""
            words += ["vs", named, *theirs] if any(theirs) and (rides or roller) else []
        return " ".join(filter(None, words))

    def _damage(self, strikes: list[Strike]) -> list[str]:
        if not strikes[1:] or not any(each.damage for each in strikes):
            return self._amounts(self.total or strikes[0].damage)
        parts = [part for each in strikes for part in each.damage]
        if self.total or not all(each.dice.isdigit() for each in parts):
            raise Unknown(f"Give a number for each of the {counted(len(strikes), 'attack')}, or one for them all.")
        kinds = {each.type for each in parts} - {""}
        if len(kinds) > 1 or any(each.damage[1:] for each in strikes):
            return ["for=" + "/".join(as_sum(each.damage) or "?" for each in strikes)]
        numbers = "/".join(each.damage[0].dice if each.damage else "?" for each in strikes)
        return [f"for={numbers}", *(f"type={kind}" for kind in kinds)]

    def _amounts(self, amounts: list[Amount]) -> list[str]:
        if not amounts:
            return []
        first, *later = amounts
        if self.wields and self.has("save") and later:  # What follows a hit's own damage hangs on the save.
            if all(each.dice.isdigit() for each in amounts):
                return [f"for={as_sum(amounts)}", *[f"extra={as_sum(later)}"] * (not self.has("extra"))]
            return [*self._amounts([first]), f"extra={as_sum(later)}"]
        is_called = bool(self.verb.word("for")) and all(each.dice.isdigit() for each in amounts)
        if later and is_called and not any(each.type for each in amounts):
            return [f"for={sum(int(each.dice) for each in amounts)}"]
        key = "for" if is_called else "damage"
        if later:
            return [f"{key}={as_sum(amounts)}"]
        return [f"{key}={first.dice}", *[f"type={first.type}"] * bool(first.type)]
