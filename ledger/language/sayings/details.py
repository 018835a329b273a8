"""The rest of a spoken action: its targets, its weapon, its dice and its damage, in any order."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, product

from ledger.language import values
from ledger.language.lexicon import ARTICLES, LINKS
from ledger.language.sayings import amounts, keys, results
from ledger.language.sayings.speech import SAVES, SELVES, Speech, as_list, as_name, keyed
from ledger.language.tokens import Token, plain, text
from ledger.model.activity import Activity
from ledger.model.creature import Creature
from ledger.model.declaration import Declaration
from ledger.model.stats import DEFENCES
from ledger.model.vocabulary import Verb

UNARMED = ("unarmed strike", "unarmed attack", "fists", "fist")
_WORDS = {
    "advantage": "adv", "disadvantage": "dis", "versus": "vs", "bonus action": "bonus", "free action": "free",
    "offhand": "bonus", "off-hand": "bonus", "critical hit": "crit", "critical": "crit", "crits": "crit",
    "half damage": "half", "for half": "half", "half cover": "cover=2", "three-quarters cover": "cover=5",
    "legendary action": "free", "no advantage": "normal", "no disadvantage": "normal",
}  # fmt: skip
_STRUCK = dict.fromkeys(("hits", "hit", "hitting"), "success") | dict.fromkeys(("misses", "miss", "missing"), "failure")
_OUTCOMES = _STRUCK | dict.fromkeys(results.PASSES, "success") | dict.fromkeys(results.FAILS, "failure")
_WAYS = ("back", "away", "forward", "closer")
_NATURAL = re.compile(r"nat([0-9]+)")
_D20 = re.compile(r"t?-?[0-9?][0-9?,/t]*")
_MOST_READINGS = 8


def of_ruling(speech: Speech, step: Declaration) -> Iterator[list[Token]]:
    """The words of an `overrule` on an action."""
    here = speech.resolver.state.creatures
    details = Details(speech, here.get(step.actor or ""), [])
    details.begin(step.verb)
    details.power = Speech(speech.resolver, [text(str(step.words.get("name", "")))]).power(details.actor)
    speech.take("is", "was")
    return details.ruling(step, [here[each] for each in step.targets if each in here])


class Details:
    """Gathers a line. Each of `_words` is one choice among readings, and nearly always has just one.

    It was `struck` if its outcome was told as a hit or a miss, and `downs` its target if that was said to fall.
    """

    verb: Verb

    def __init__(self, speech: Speech, actor: Creature | None, costs: list[Token]) -> None:
        self.speech, self.actor, self.costs = speech, actor, costs
        self.power: Activity | None = None
        self.weapon = self.outcome = self.level = ""
        self.critical = self.struck = self.downs = self.ranged = self.heals = self._rolled = False
        self._step: Declaration | None = None  # The one that is being overruled.
        self._name: list[Token] = []
        self._targets: Token | None = None
        self._aimed_at: list[Creature] = []
        self._told: list[Creature] = []  # Those whose saves have been.
        self._using: list[Token] = []
        self._gives: list[Token] = []
        self._words: list[list[list[Token]]] = []
        self._saves: list[list[list[Token]]] = []  # As `_words`, for the `vs` that go at the end.
        self._own: int | None = None  # How many of the words come before any `vs` or `self`.

    def begin(self, verb: str, name: list[Token] | None = None) -> bool:
        """Settle the verb, and what stands between it and the targets. False if the ruleset has no such verb."""
        found = self.speech.vocabulary.action(verb)
        if found:
            self.verb, self._name = found, name or []
        return found is not None

    def lines(self) -> Iterator[list[Token]]:
        self._gather()
        self._infer()
        start = [*plain(self.verb.name), *self._name, *filter(None, [self._targets])]
        return self._written(start, plain("?") if self.outcome and not self._rolled else [])

    def ruling(self, step: Declaration, targets: list[Creature]) -> Iterator[list[Token]]:
        self._step, self._aimed_at = step, targets
        self._gather()
        return self._written([*filter(None, [self._targets])], [])

    def _gather(self) -> None:
        ways = (self._side, self._their_save, self._result, self._phrase, self._die, self._amount, self._pair)
        while self.speech:
            if not any(way() for way in (*ways, self._means)):
                self._name_or_word()

    def _written(self, start: list[Token], die: list[Token]) -> Iterator[list[Token]]:
        start += [keyed("with", self.weapon)] if self.weapon else []
        start += [*die, keyed("outcome", self.outcome)] if self.outcome else []
        own = [*plain("crit") * self.critical, *self.costs]
        own += [keyed(key, as_list(each)) for key, each in (("using", self._using), ("gives", self._gives)) if each]
        self._words.insert(len(self._words) if self._own is None else self._own, [own])
        for choices in islice(product(*self._words, *self._saves), _MOST_READINGS):
            yield [*start, *(token for choice in choices for token in choice)]

    def _infer(self) -> None:
        """Add what goes without saying."""
        weapons = self.actor.weapons if self.actor else ()
        if self.ranged and self.verb.word("with"):
            bow = next((each for each in weapons if each.words.get("ranged") and self.weapon in ("", each.name)), None)
            self.weapon = bow.name if bow and not self._said("with") else self.weapon
            self.costs += plain("ranged") * (not bow and not self._said("ranged"))
        if self.downs:
            self._fell()
        attacks = bool(self.verb.word("with")) or self._has("hit") or self._has("ranged")
        if self.struck and self.verb.target == "list" and not attacks:
            if self._has("save") or (self.power and self._has("damage")):  # A Fireball is said to hit, too.
                self.outcome = "" if self.outcome == "success" else self.outcome
            else:
                self.costs.append(keyed("hit", "spell" if self.verb.name == "cast" else "+0"))
        # Nobody calls the damage of an attack that has still to be rolled.
        if attacks and self._said("for") and not (self._rolled or self.outcome or self._said("outcome")):
            self.outcome = "success"
        if self.level and self.verb.word("level"):
            self.costs.append(keyed("level", self.level))

    def _fell(self) -> None:
        """With no damage called, it took all that it had. If that is unknown or untrue, the word is refused."""
        called = self._said("for")
        left = [each.hp + each.temp for each in self._aimed_at if each.hp and not any(map(each.defences, DEFENCES))]
        if len(left) != 1 or self._aimed_at[1:] or (called and not (called.isdigit() and int(called) >= left[0])):
            self.costs += plain("kills")
        elif not called:
            self._words.insert(0, [[keyed("for", str(left[0]))]])
            self._own = None if self._own is None else self._own + 1
        if self.verb.target == "list" and self._has("save") and not self._saves and self._own is None:
            self._saves.append([plain("vs", "fails")])

    def _add(self, *tokens: Token) -> bool:
        self._words.append([list(tokens)])
        return True

    def _side(self) -> bool:
        """`vs` and `self`, after which the words are no longer about the actor's roll."""
        word = self.speech.take("vs", "versus", "self")
        if word:
            self._leave_own()
            named = self.speech.creature() if word != "self" else None
            self._add(*plain("self" if word == "self" else "vs"), *(named[:1] if named else ()))
        return bool(word)

    def _leave_own(self) -> None:
        self._own = len(self._words) if self._own is None else self._own

    def _their_save(self) -> bool:
        """What the targets' save is, or how it went."""
        speech, ahead = self.speech, self.speech.copy()
        if not self.verb.word("save"):
            return False
        if (ability := ahead.ability()) and ahead.take(*SAVES):
            known = self._has("dc") or self._has("save")
            speech.left = ahead.left
            self._name_save(ability)
            speech.skip("and")
            if self._own is None and (die := results.die(speech)):
                as_dc = [[keyed("dc", die[0])]] * (not known and die[0].word.isdigit())
                self._saves.append([*as_dc, self._sides(self._aimed_at, die)])
            elif self._own is None and (went := results.save(speech, self._aimed_at, self._untold)):
                self._went(went._replace(certain=True))
            return True
        if self._own is not None or not self._aimed_at:
            return False
        ahead = speech.copy()
        went = results.save(ahead, self._aimed_at, self._untold)
        # With no save in sight, `succeeds` is the action's own outcome.
        if not went or not (went.certain or self._has("save")):
            return False
        speech.left = ahead.left
        self._went(went)
        return True

    def _name_save(self, ability: str) -> None:
        if ability and self._said("save") != ability:
            self._add(keyed("save", ability))

    def _went(self, save: results.Save) -> None:
        self._name_save(save.ability)
        self._told += save.who
        readings = [save.words]
        if not save.certain:
            readings.append(plain("passes" if save.words[-1].word == "fails" else "fails"))
        self._saves += [[self._sides(save.who, words) for words in readings]] * bool(save.words)

    @property
    def _untold(self) -> list[Creature]:
        return [each for each in self._aimed_at if each not in self._told]

    def _sides(self, who: Sequence[Creature], words: list[Token]) -> list[Token]:
        if len(self._aimed_at) < 2:
            return [*plain("vs"), *words]
        return [token for each in who for token in (*plain("vs"), as_name(each.name), *words)]

    def _result(self) -> bool:
        """What else is said to befall the targets."""
        ahead = self.speech.copy()
        ahead.skip("and")
        if not self._step and self.verb.word("for") and results.downs(ahead, self._aimed_at):
            self.speech.left, self.downs = ahead.left, True
            return True
        found = results.befalls(self.speech, self.verb, self._aimed_at) if self._own is None else None
        if found and (found.pair or found.word == "grab"):
            return self._add(found)
        self._gives += filter(None, [found])
        return bool(found)

    def _phrase(self) -> bool:
        speech = self.speech
        if said := speech.take("with advantage", "with disadvantage", "with adv", "with dis", *_WORDS):
            said = said.removeprefix("with ")
            return self._add(*plain(_WORDS.get(said, said)))
        word = speech.peek()
        is_key = word == "hit" and _D20.fullmatch(speech.peek(1).removeprefix("+") or "x")
        is_outcome = self.verb.rolls and self._own is None and word in _OUTCOMES and not is_key
        if is_outcome and self.outcome in ("", _OUTCOMES[word]):
            self.outcome, self.struck = _OUTCOMES[speech.pop().word], self.struck or word in _STRUCK
            return True
        if self.verb.name == "cast" and not self.level and (level := speech.level()):
            self.level = level
            return True
        if speech.peek() == "bonus" and speech.peek(1).startswith(("+", "-")):
            return self._add(keyed(speech.pop().word, speech.pop()))
        if speech.take("recklessly"):
            self._using.append(text("Reckless Attack"))
            return True
        return False

    def _die(self) -> bool:
        """`nat 20`, `rolls a 14`, `17 to hit` and `total 17`."""
        speech, ahead = self.speech, self.speech.copy()
        called = ahead.take("to hit =", "to hit")
        said = ahead.take("rolls", "rolling", "rolled", "with", "hit", "attack")
        ahead.skip("a", "an")
        natural, total = ahead.take("natural", "nat"), ahead.take("total of", "total")
        joined = _NATURAL.fullmatch(ahead.peek())
        number = joined[1] if joined else ahead.peek()
        if not values.NUMBER.fullmatch(number) or not (self.verb.rolls or self.verb.opposed):
            return False
        ahead.pop()
        total = called.removesuffix(" =") or total or ahead.take("to hit", "total")
        if number[0] in "+-":
            choices = [keyed("hit", number)] if total == "to hit" else []
        elif total or natural or joined:
            choices = plain(f"t{number}" if total else number)
        elif said == "hit":
            choices = [*plain(f"t{number}"), keyed("hit", f"+{number}")]
        elif said == "attack":
            choices = plain(f"t{number}", number)
        elif said == "rolled":
            choices = [*plain(number), keyed("rolled", number)]
        else:
            choices = plain(number) if said else []
        if choices:
            speech.left, self._rolled = ahead.left, self._rolled or (self._own is None and number[0] not in "+-")
            self.struck |= total == "to hit" and number[0] not in "+-"
            self._words.append([[choice] for choice in choices])
        return bool(choices)

    def _amount(self) -> bool:
        speech, ahead = self.speech, self.speech.copy()
        if (
            self._wants_targets
            and ahead.take(*amounts.HEALING)
            and (ahead.peek() in SELVES or ahead.copy().creatures())
        ):
            speech.left, self.heals = ahead.left, True
            return True
        # A power that nobody rolls a d20 for can only mean its total by a number.
        rolled = any(map(self._has, ("hit", "ranged", "save"))) or not (self._has("damage") or self._has("heal"))
        if self.power and not rolled and speech.peek().isdigit() and not speech.peek(1):
            speech.left.appendleft(*plain("for"))
        at_foes = all(self.actor and each.team != self.actor.team for each in self._aimed_at)
        hostile = self.struck or bool(self._aimed_at and at_foes)
        if self._own is not None and speech.peek().isdigit() and speech.peek(1) == "force" and not speech.peek(2):
            return False  # An opponent's d20.
        wants_d20 = self.verb.rolls and not self._rolled
        readings = amounts.readings(speech, self.verb, self._has, self._aimed_at, hostile, wants_d20)
        if readings:
            self._rolled |= readings[-1][-1].word == "force"
            self._words.append(readings)
        return bool(readings)

    def _said(self, key: str) -> str:
        """The value that the line so far gives that word."""
        said = (token.pair or (token.word, token) for choices in self._words for token in choices[0])
        return next((value.text for name, value in said if name == key), "")

    def _has(self, key: str) -> bool:
        """Whether the line so far has that word, or its power, its weapon or its step does."""
        weapons = self.actor.weapons if self.actor and self.verb.word("with") else ()
        named = self.weapon or (self._step.words.get("with") if self._step else "")
        weapon = next((each for each in weapons if each.name == named or not named), None)
        stored = (self.power.words if self.power else (), weapon.words if weapon else ())
        ruled_on = self._step.words if self._step and key != "for" else ()
        return (
            bool(self._said(key)) or (key == "heal" and self.heals) or any(key in each for each in (*stored, ruled_on))
        )

    @property
    def _wants_targets(self) -> bool:
        takes_them = self.verb.target == "list" if self._step else self.verb.target != "none"
        return takes_them and self._targets is None and self._own is None

    def _pair(self) -> bool:
        speech, verb = self.speech, self.verb
        if speech.peek() in ("with", "using") or (speech.peek() in ("against", "from") and self._names_after(1)):
            return False
        if found := keys.pair(speech, verb):
            return self._add(found)
        if speech.peek().isdigit() and verb.word("ft") and not (verb.rolls or verb.opposed):
            return self._add(keyed("ft", speech.pop()))
        return False

    def _names_after(self, words: int) -> bool:
        ahead = self.speech.copy()
        ahead.drop(words)
        return ahead.creature() is not None

    def _means(self) -> bool:
        """A weapon, or a power that rides on the attack or makes it."""
        ahead = self.speech.copy()
        said = ahead.take("with", "using", "plus")
        if not said and (self._names_after(0) or ahead.peek() in self.speech.resolver.lexicon.words):
            return False
        ahead.skip(*ARTICLES)
        may_arm = self.verb.word("with") and not self.weapon
        unnamed = self.heals and not self._name
        if may_arm and (weapon := ahead.weapon(self.actor) or (ahead.take(*UNARMED) and "unarmed")):
            self.weapon = weapon
        elif self.verb.word("using") and (power := ahead.power(self.actor)):
            makes_it = any(key in power.words for key in ("hit", "ranged", "damage"))
            if unnamed or (makes_it and self.verb.name == "attack" and not (self.weapon or self._step)):
                self.power = power
                self.begin(power.verb, [text(power.name)])
            else:
                self._using.append(text(power.name))
        elif said in ("with", "using") and ahead and unnamed:
            self._name = [ahead.unknown_name()]
        elif said in ("with", "using") and ahead and self.verb.word(said):
            self._add(keyed(said, ahead.unknown_name()))
        elif may_arm and self._wants_targets and ahead.peek() not in LINKS and ahead.peek().isalpha():
            name = ahead.unknown_name()  # As in `fires a crossbow at bo`.
            if ahead.peek() != "at":
                return False
            self.weapon = name.text
        else:
            return False
        self.speech.left = ahead.left
        return True

    def _name_or_word(self) -> None:
        speech = self.speech
        if self._wants_targets and (found := speech.creatures()):
            self._targets, self._aimed_at = found, speech.members(found)
        elif self._is_filler():
            speech.pop()
        elif self._wants_targets and self.actor and speech.take(*SELVES):
            self._targets, self._aimed_at = text(self.actor.name), [self.actor]
        else:
            self._rolled |= self._own is None and bool(_D20.fullmatch(speech.peek()))
            self._add(speech.pop())

    def _is_filler(self) -> bool:
        """A check `against` someone is a contest, which must name the other skill."""
        word = self.speech.peek()
        if word in ("again", "each") or (word in _WAYS and self.verb.word("ft")):
            return True
        return word in (*ARTICLES, *LINKS) and len(self.speech.left) > 1 and not self.verb.word(word)
