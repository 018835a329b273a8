"""The boxes of a form, made from the words that a verb takes."""

from collections.abc import Collection, Mapping
from typing import Any

import attrs

from ledger.dice.notation import DAMAGE_TYPES
from ledger.library import classes
from ledger.model import words as w
from ledger.model.activity import Activity
from ledger.model.creature import FLAGS, Creature
from ledger.model.stats import ABILITIES, ALL_SKILLS, BONUSES, DEFENCES, SKILLS, Value, items
from ledger.model.vocabulary import Verb, Vocabulary
from ledger.model.words import Word
from ledger.web import labels
from ledger.web.drafts import YES, Draft, typed, wields
from ledger.web.moment import Moment
from ledger.web.pools import slots

Field = dict[str, Any]

# Words of the line as a whole, which no verb declares.
LINE_WORDS = {
    word.name: word
    for word in (
        Word("reaction", "flag"),
        Word("force", "flag"),
        Word("outcome", "choice", ("success", "failure")),
        Word("after", "number"),
        Word("then", "flag"),
    )
}
_UNSHOWN = ("about", "which", "first", "features", "drained", "halved", "raised")  # A button or the engine gives these.
_CONSEQUENCES = ("damage", "heal", "effect", "impose", "separate", "remove")
_OF_A_SEAT = ("ability", "ft", "hold", "along", "opposite", "keep")
_OF_AN_UNKNOWN = ("hit", "save", "dc", "half", "type", "gives")
_SEARCHED = {"add": "creatures", "weapon": "weapons", "power": "powers", "effect": "conditions"}
_FEW = 6  # A verb with more words of its own shows only these at first:
_STATS = ("hp", "maxhp", "ac", "size", "str", "dex", *SKILLS, "pc", "secret")
_FIRST = {
    "add": ("count", "init", *(each for each in _STATS if each != "maxhp")),
    "set": _STATS,
    "weapon": ("hit", "damage", "kind", "type", "ranged"),
    "power": ("verb", "hit", "save", "dc", "damage", "type", "heal", "gives", "cost", "half"),
    "effect": ("rounds", "until", "by", "concentrate", "secret"),
    "save": ("dc", "damage", "type", "half"),
    "damage": ("type", "by"),
}
_ACTION_GROUPS = {
    "Attack roll": (*w.ATTACK_ROLL, "limb", "using", "kind", "flat"),
    "Damage": ("damage", "extra", "for", *w.DAMAGE_TYPE, "drain", "saps"),
    "Level": ("level", *w.SCALING, *w.TYPE_LIMITS),
    "Wielding": tuple(w.WIELDING),
    "Save": (*w.SAVE, "half"),
    "Healing": ("heal", "temp", "ends"),
    "Grip": ("grab", "upto", "frees", "push", "pull"),
    "Effect": ("gives", *w.ENDINGS),
    "What the effect changes": tuple(w.CHANGES),
    "Cost and timing": (*w.COST, "uses", "per", "needs", *LINE_WORDS),
}
_SHEET_GROUPS = {
    "Abilities": (*ABILITIES, "pb"),
    "Saves": tuple(name for name in BONUSES if name not in ALL_SKILLS),
    "Skills": tuple(ALL_SKILLS),
    "Defences": (*DEFENCES, "temp", "evasion", "limb-ac", "limb-hp"),
    "Class": ("class", "subclass", "level", "type", "exhaustion"),
    "Spells": ("slots", "caster", "spell-dc", "spell-hit"),
    "Body and state": FLAGS,
}


class Boxes:
    """Makes the input boxes of one form.

    The words of the `activity`, which is the weapon or power in use, show in the boxes that would beat them.
    """

    def __init__(self, moment: Moment, verb: Verb, draft: Draft, activity: Activity, ruling: bool = False) -> None:
        self.moment, state = moment, moment.state
        self.state, self.verb, self.draft, self.activity, self.ruling = state, verb, draft, activity, ruling
        self.actor = state.creatures.get(draft.actor or "")
        self.stored = {name: value for name, value in activity.words.items() if name not in draft.words}
        sheets = [state.creatures[each] for each in draft.targets if each in state.creatures]
        self.now = _sheet(sheets[0]) if verb.name == "set" and len(sheets) == 1 else {}
        of_line = [*["reaction", "force"] * bool(draft.actor), *["outcome"] * verb.rolls, "after"]
        of_line += ["then"] * (verb.name in _CONSEQUENCES and not ruling)
        # Only what a creature has can be taken away, and that is done by its own button.
        unshown: tuple[str, ...] = _UNSHOWN if draft.words.get("off") else (*_UNSHOWN, "off")
        unshown += ("from",) * (verb.name in ("power", "weapon"))
        unshown += ("flat",) * bool(draft.actor)  # Each roll has its own.
        every = (*verb.every_word, *(LINE_WORDS[name] for name in of_line))
        self.words = {word.name: word for word in every if word.name not in unshown}
        first = _first(verb, draft, ruling)
        if "extra" in (given := {*activity.words, *draft.words}) and "damage" not in given:  # Those are all its dice.
            first = ["extra" if name == "damage" else name for name in first]
        self.first = [name for name in dict.fromkeys(first) if name in self.words]

    def main(self) -> list[Field]:
        if self.verb.name == "houserule":
            return of_options(self.state.vocabulary, self.state.options)
        if self.draft.party:
            return []
        boxes = [self._field(self.words[name]) for name in self.first]
        boxes += [self._field(self.words[each]) for each in _OF_AN_UNKNOWN if self.moment.is_unknown(self.draft)]
        return [*boxes, *self._choices(), *self._riders(), *self._slots(), *self._verdicts(), *self._limbs()]

    def of_a_seat(self) -> list[Field]:
        """What a player chooses. Nothing here says what an action does, or how it comes out."""
        if self.actor is None:
            return [
                of_word(each) | {"required": True, "hint": "The total"}
                for each in self.verb.words
                if each.name == "init"
            ]
        own = [
            each for each in self.verb.words if each.kind in ("number", "choice", "flag") and each.name in _OF_A_SEAT
        ]
        boxes = [self._field(each) for each in own if self.verb.name != "save"]
        if "name" in self.draft.first:
            boxes.insert(0, self._field(self.words["name"]))
        return [*boxes, *self._choices(), *(each for each in self._riders() if "toggles" in each), *self._slots()]

    def groups(self, shown: Collection[str]) -> list[dict[str, Any]]:
        """All the other words, by subject, but for those that are `shown` above them."""
        left = {name: word for name, word in self.words.items() if name not in (*shown, "with")}
        subjects = _SHEET_GROUPS if self.verb.name in ("add", "set") else _ACTION_GROUPS
        found = {
            title: [self._field(left.pop(name)) for name in names if name in left] for title, names in subjects.items()
        }
        found["Other"] = list(map(self._field, left.values()))
        found["If and when"] = self._clauses()
        if "gives" in self.words and self.verb.name != "impose":
            found["On the actor"] = [self._field(word, "own") for word in w.UNROLLED.values()]
        if not self.verb.inert and self.verb.name != "houserule":
            found["Rule options, this once"] = of_options(self.state.vocabulary, self.state.options)
        return [{"title": title, "fields": fields} for title, fields in found.items() if fields]

    def _field(self, word: Word, place: str = "words", label: str = "") -> Field:
        name, state = word.name, self.state
        field = of_word(word) | {"place": place} | ({"label": label} if label else {})
        if (stored := self.stored.get(name if place == "words" else w.SELF + name)) is not None:
            hint = labels.of_choice(name, str(stored)) if field["choices"] else str(typed(word, stored))
            field |= {"now": True} if stored is True and word.kind == "flag" else {"hint": hint}
        if name == "damage" and self.draft.actor and "for" in self.words:
            field["label"] = "Damage dice"
        if self.verb.name == "save" and name in ("ability", "dc"):
            # With neither, it answers a save that is due.
            field["required"] = not (self.ruling or self.draft.rolls or "about" in self.draft.words)
        if (self.verb.name, name) == ("check", "ability"):
            field["label"] = "Skill or ability"
        if name in self.now:
            field["now"] = typed(word, self.now[name])
        if word.kind == "creature":
            others = [[YES, "The actor, or the only one"]] * word.optional + [["none", "Nobody"]] * word.clearable
            field["choices"] = [*([each.id, each.name] for each in state.creatures.values()), *others]
        elif name == "with" and self.draft.actor in state.creatures:
            held = [each.name for each in state.creatures[self.draft.actor].weapons]
            chosen = [str(self.draft.words["with"])] if self.draft.words.get("with") else []
            field["choices"] = [[each, labels.capital(each)] for each in dict.fromkeys([*held, "unarmed", *chosen])]
        elif name == "class":
            field["classes"] = [
                [each, labels.plain(each)] for each in classes.names(state.vocabulary.edition_under(state.options))
            ]
        elif name == "subclass":
            taken = f"{self.draft.words.get('class') or self.now.get('class') or ''}"
            subclasses = classes.subclass_names(state.vocabulary.edition_under(state.options))
            own = [each for each, of in subclasses.items() if of.lower() in taken or not taken]
            field["choices"] = [
                [each, labels.capital(each)]
                for each in dict.fromkeys([*own, *map(str, filter(None, [self.now.get(name)]))])
            ]
        elif name == "init" and state.round and self.verb.name == "add":
            field |= {"required": not self.draft.words.get("object") and self._has_initiatives(), "hint": "As rolled"}
        elif word.bare and word.kind == "text":
            known = "powers" if self.verb.target == "list" else _SEARCHED.get(self.verb.name)
            field |= {"known": known, "wide": True, "required": word.required and not self.draft.words.get("from")}
        elif name == "using":
            field["known"] = "riders"
        elif name in ("gives", "ends"):
            field["known"] = "conditions"
        return field

    def _has_initiatives(self) -> bool:
        """An order that was set by hand has no numbers to place a newcomer by."""
        return not self.ruling and any(each.init is not None for each in self.state.creatures.values())

    def _choices(self) -> list[Field]:
        """What the power leaves to its user: a choice within it, a shape, or what it summons."""
        words, found = self.activity.words if self.actor else {}, []
        along = (self.moment.power(self.actor, each) for each in items(words.get("using")) if self.actor)
        if choices := next(
            filter(None, map(items, (words.get("choices"), *(each.words.get("choices") for each in along if each)))),
            None,
        ):
            picks = [[each, labels.plain(each)] for each in choices]
            found.append(of_word(w.CASTER_CHOICES["choice"]) | {"toggles": picks, "single": True})
        if words.get("shape") or words.get("form"):
            word = w.CASTER_CHOICES["into" if words.get("shape") else "summons"]
            found.append(of_word(word) | {"known": "shapes", "wide": True, "required": not self.ruling})
            found += [] if words.get("shape") else [of_word(Word("count", "number")) | {"hint": "1"}]
        return found

    def _slots(self) -> list[Field]:
        """For a spell, or an attack with one along. With none chosen, it takes the lowest."""
        actor, words = self.actor, self.draft.words
        if actor is None:
            return []
        named = (
            self.moment.power(actor, each) for each in (str(words.get("name", "")), *items(str(words.get("using", ""))))
        )
        if self.activity.words.get("regains") == "slot" or self.activity.words.get("price"):
            spent = [
                [each.name[4:], labels.of_level(int(each.name[4:]))]
                for each in actor.pools
                if each.name[4:].isdecimal() and each.left < each.max
            ]
            return [of_word(w.ACTION["level"]) | {"label": "Slot to regain", "toggles": spent, "single": True}]
        least = next((each.level for each in named if each and each.level), None)
        picks = [
            [str(level), f"{labels.of_level(level)}, {left} left"]
            for level, left in slots(actor).items()
            if least and level >= least and left
        ]
        return (
            [of_word(w.ACTION["level"]) | {"label": "Slot, if not the lowest", "toggles": picks, "single": True}]
            if picks
            else []
        )

    def _clauses(self) -> list[Field]:
        """A box for each word of its conditional modifiers and its triggers."""
        given: dict[str, Value] = {**self.stored, **self.draft.words}
        return [
            self._field(
                word._replace(name=clause.prefix + name), label=f"{labels.of_clause(clause)}: {labels.of_word(name)}"
            )
            for clause, words in w.clauses(given).items()
            for name in words
            if self.verb.has_clauses and (word := clause.words.get(name))
        ]

    def _riders(self) -> list[Field]:
        """The actor's own powers that this attack could take along; or for a pc with none, a box for the library's."""
        actor, moment = self.actor, self.moment
        attacks = self.activity.attack or wields(self.verb)
        if actor is None or not (attacks or (self.verb.name == "cast" and self.activity.words)):
            return []
        stand_in = tuple(each.id for each in moment.others(actor.id)[:1])
        plain = attrs.evolve(self.draft, rolls={}, targets=self.draft.targets[:1] or stand_in).saying(
            using="", level=""
        )
        plain = plain if moment.allows(plain) else plain.saying(force=True)
        fitting = [
            each.name
            for each in actor.powers
            if (_goes_along(each) if attacks else each.words.get("amends"))
            and moment.allows(plain.saying(using=each.name))
        ]
        if fitting or (self.draft.words.get("using") and actor.powers):
            return [of_word(self.words["using"]) | {"toggles": [[each, labels.of_rider(each)] for each in fitting]}]
        return (
            [self._field(self.words["using"]) | {"hint": "Smite"}]
            if actor.has("pc") and not actor.classes and wields(self.verb)
            else []
        )

    def _verdicts(self) -> list[Field]:
        """For a table that says only whether an attack hit."""
        toggles = {
            "label": "With no die",
            "toggles": [["success", "It hits"], ["failure", "It misses"]],
            "single": True,
        }
        is_one_attack = self.activity.attack and self.moment.volley(self.draft) == 1
        return [of_word(LINE_WORDS["outcome"]) | toggles] if is_one_attack and self.actor else []

    def _limbs(self) -> list[Field]:
        """Where the target holds someone with a limb that can be cut."""
        state = self.state
        target = state.creatures.get(self.draft.targets[0]) if "limb" in self.words and self.draft.targets else None
        held = [grip.on for grip in state.grips_by(target.id)] if target and target.limb_hp else []
        picks = [[each, f"The limb that holds {state.name(each)}"] for each in held]
        return [of_word(self.words["limb"]) | {"label": "Aim at", "toggles": picks, "single": True}] if picks else []


def _goes_along(power: Activity) -> bool:
    """One that is no part of the hit falls on the actor, so a harmful one has only a button of its own."""
    prepares = power.cost.time == "free" and power.effects and not (power.is_harmful or power.answers or power.is_trait)
    return bool(power.adds_to_a_hit or power.is_situational or prepares)


def _first(verb: Verb, draft: Draft, ruling: bool) -> list[str]:
    """The words whose boxes are in view at once. A weapon's button, or a due save's, has said all that they would."""
    if draft.first and not draft.actor:
        return [name for name in draft.first if name not in ("area", "off")]
    if wields(verb):
        return ["with"] * (verb.offered or ruling)
    if "about" in draft.words or verb.name == "recharge":
        return []
    if verb.target == "list" and not (draft.first or ruling) and "name" in draft.words:
        return []
    own = [word.name for word in verb.words if word.required or len(verb.words) <= _FEW]
    return [*own, *_FIRST.get(verb.name, ()), "then"]


def of_word(word: Word) -> Field:
    choices = DAMAGE_TYPES if word.kind == "type" else word.choices if word.kind == "choice" else ()
    return {
        "name": word.name,
        "kind": word.kind,
        "label": labels.of_word(word.name),
        "choices": [[each, labels.of_choice(word.name, each)] for each in choices],
        "required": word.required,
        "hint": labels.HINTS.get(word.kind, "".join(word.choices) if word.kind == "letters" else ""),
    }


def of_options(vocabulary: Vocabulary, now: Mapping[str, Value]) -> list[Field]:
    return [
        of_word(option.word) | {"place": "options", "now": str(now.get(name, option.default)), "about": option.summary}
        for name, option in vocabulary.options.items()
    ]


def _sheet(creature: Creature) -> dict[str, Value]:
    """Every stat as it now counts, whether it was given or follows from another."""
    plain = {name: getattr(creature, name) for name in ("hp", "maxhp", "speed", "hands", "carrying", "attacks", "pb")}
    found = creature.stats() | plain | {name: creature.bonus(name) for name in BONUSES} | {"ac": creature.bare_armor}
    return {name: value for name, value in found.items() if value is not None}
