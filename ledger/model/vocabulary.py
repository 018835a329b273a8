"""What a ruleset declares about itself. The parser, help, completion and the rule reference follow it."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from ledger.base.names import key
from ledger.model.activity import Activity
from ledger.model.conditions import SHARED, Condition, Hold
from ledger.model.edition import Edition
from ledger.model.stats import Value
from ledger.model.story import Story
from ledger.model.words import Kind, Word


class Verb(NamedTuple):
    """The grammar of an action or a GM line."""

    name: str
    about: str  # Its first line says what it does. Any more is for one who types.
    example: str
    rule: str = ""
    words: tuple[Word, ...] = ()
    aliases: tuple[str, ...] = ()
    # An action's target is `needed`, `implied` where only one creature fits, or `optional` altogether.
    # A `list` of targets follows the action's name, and is kept as its subjects.
    target: Literal["none", "needed", "implied", "optional", "list"] = "none"
    # A GM line's creatures.
    subjects: Literal["none", "one", "two", "optional", "list", "many"] = "none"
    rolls: bool = False  # It takes d20 faces, `adv`, `outcome=` and the like.
    opposed: bool = False  # A `vs` may carry those too.
    own_flags: tuple[str, ...] = ()
    vs_flags: tuple[str, ...] = ()
    offered: bool = False  # It takes an offer.
    inert: bool = False  # It can cause no dice, so `rolled=` and options do not apply.
    shared: Mapping[str, Word] = {}  # Words that it has in common with other verbs, which its usage leaves out.
    title: str = ""  # For a button, if its name will not do.
    deed: str = ""  # What it tries, as in "follow up on {target}", if that is not its name and its target.
    offer: str = ""  # What an offer of it allows, if that is not its deed.
    told: str = ""  # A success in a recap, as in "{actor} suplexed {target}".
    made: bool = False  # It is made, and not just tried, whatever comes of it, as an attack is.

    @property
    def summary(self) -> str:
        return " ".join(self.about.split())

    @property
    def purpose(self) -> str:
        return self.about.partition("\n")[0]

    def word(self, name: str) -> Word | None:
        return next((word for word in self.words if word.name == name), self.shared.get(name))

    @property
    def has_clauses(self) -> bool:
        """Whether it can give an effect, and so takes `if=` and `when=`."""
        return "rounds" in self.shared

    @property
    def has_late_target(self) -> bool:
        """Whether its target follows its first word, as a spell's follows the spell's name."""
        return self.target in ("list", "optional") and bool(self.words) and self.words[0].bare

    @property
    def every_word(self) -> list[Word]:
        """Its own, and then those that it shares."""
        own = {word.name for word in self.words}
        return [*self.words, *(word for name, word in self.shared.items() if name not in own)]

    @property
    def usage(self) -> str:
        targets = {"none": "", "needed": "TARGET", "implied": "[TARGET]", "optional": "[TARGET]", "list": "[TARGETS]"}
        subjects = {"none": "", "two": "A B", "optional": "[NAME]", "many": "[NAME...]"}
        words = [word.usage if word.required else f"[{word.usage}]" for word in self.words]
        if len(words) > 8:
            words = [*(word.usage for word in self.words if word.required), "STATS"]
        late = self.has_late_target
        words[1:1] = [targets[self.target]] * late
        words += ["[WORDS]"] * ("gives" in self.shared or "rounds" in self.shared)
        dice = ("[FACES] [vs FACES]" if self.opposed else "[FACES]") if self.rolls else ""
        parts = (self.name, "" if late else targets[self.target], subjects.get(self.subjects, "NAME"), *words, dice)
        return " ".join(part for part in parts if part)


class Option(NamedTuple):
    """A choice that a table may make about a rule."""

    name: str
    default: int | str
    rule: str
    summary: str
    choices: tuple[str, ...] = ()

    @property
    def word(self) -> Word:
        kind: Kind = "choice" if self.choices else "number" if isinstance(self.default, int) else "dice"
        return Word(self.name, kind, self.choices)

    def allows(self, value: Value) -> bool:
        return value in self.choices if self.choices else type(value) is type(self.default)


class Rule(NamedTuple):
    """`book` is what the rulebook says, in our words. `reading` is what we decided where it is silent."""

    id: str
    title: str
    book: str
    reading: str = ""


class Vocabulary(NamedTuple):
    """Everything that one ruleset lets a GM say, and the rules behind it."""

    name: str
    title: str
    actions: Mapping[str, Verb]
    gm_lines: Mapping[str, Verb]
    options: Mapping[str, Option]
    rules: Mapping[str, Rule]
    credit: str = ""
    conditions: Mapping[str, Condition] = {}  # Those that its grips confer, and what it makes of prone.
    holds: Mapping[str, Hold] = {}
    marks: Mapping[str, str] = {}  # How each is shown, after "has", if not by its name.
    powers: Mapping[str, Activity] = {}  # The house's own, by key.
    edition: Edition = Edition()  # Its usual one.
    story: Story = Story()
    paired: bool = False  # Every grip has one back.
    editions: Mapping[str, Edition] = {}  # Those that its option `edition` chooses among.

    @property
    def condition_names(self) -> list[str]:
        return sorted({*SHARED, *self.conditions, *(name for each in self.holds.values() for name in each.conditions)})

    def edition_under(self, options: Mapping[str, Value]) -> Edition:
        return self.editions.get(str(options.get("edition")), self.edition)

    def power(self, name: str, options: Mapping[str, Value] = {}) -> Activity | None:
        """The house's power of that whole name, or else the library's."""
        return self.powers.get(key(name)) or self.edition_under(options).library.get(key(name))

    def verb(self, name: str) -> Verb | None:
        return self.gm_lines.get(name) or self.action(name)

    @property
    def defaults(self) -> dict[str, Value]:
        return {name: option.default for name, option in self.options.items()}

    def action(self, word: str) -> Verb | None:
        """The action that a word names, by an alias or with the ending of `grapples` or `pushes` too."""
        for form in (word, word.removesuffix("s"), word.removesuffix("es")):
            for verb in self.actions.values():
                if form == verb.name or form in verb.aliases:
                    return verb
        return None


NO_VOCABULARY = Vocabulary("", "", {}, {}, {}, {})  # For a fight under rules that this release lacks.
