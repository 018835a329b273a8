"""The traits and reactions that many monsters share, each with its own numbers."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ledger.base.names import key
from ledger.bestiary.prose import damage
from ledger.bestiary.prose.clauses import sentences
from ledger.bestiary.prose.hits import Hit
from ledger.bestiary.prose.riders import Rider
from ledger.bestiary.prose.sequels import Words, amounts, pattern, placed
from ledger.dice.notation import DAMAGE_TYPES
from ledger.library.powers import words_of
from ledger.model.stats import LASTING


class Trait(NamedTuple):
    """Words with `from` go on top of the library's trait of that name."""

    words: Words
    left: list[str]
    terms: list[str]


def _shared(name: str, words: str = "") -> Callable[[re.Match[str]], Words]:
    return _written(f'from="{name}" {words}')


def _written(words: str) -> Callable[[re.Match[str]], Words]:
    """They may name the pattern's groups."""
    return lambda found: words_of(re.sub(r"\\(\d)", lambda group: found[int(group[1])].lower(), words))


def _when(event: str, facts: str = "", **whole: bool) -> Callable[[re.Match[str]], Words | None]:
    def words(found: re.Match[str]) -> Words | None:
        dice = amounts(found["amount"])
        only: Words = {"if": facts} if facts else {}
        return {"always": True, **whole} | placed({}, "when", event, only | dice) if dice else None

    return words


def _resisting(found: re.Match[str]) -> Words | None:
    text = found["what"].lower()
    known = [each for each in (*LASTING, "prone") if each in text] + ["poison"] * bool(re.search(r"poison\b", text))
    rest = re.sub(rf"{'|'.join(known)}|being|knocked|\band\b|\bor\b|[ ,]", "", text)
    if not known or rest:
        return None
    return words_of(f"always if={'|'.join(f'against-{each}' for each in known)} saves=adv")


def _extra(once: bool) -> Callable[[re.Match[str]], Words | None]:
    def words(found: re.Match[str]) -> Words | None:
        dice = amounts(found["amount"]).get("damage")
        needs = "weapon,once-a-turn" if once else "other-surprised"
        return {"cost": "free", "extra": dice, "needs": needs} if dice else None

    return words


def _stopped(found: re.Match[str]) -> Words:
    types = "|".join(each for each in DAMAGE_TYPES if each in found["what"].lower())
    return words_of(f'when=takes-damage if={types} gives="No regeneration" until=end') if types else {}


def _nimble(found: re.Match[str]) -> Words | None:
    choices = ",".join(re.findall("dash|disengage|hide", found[0].lower()))
    return {"cost": "bonus", "choices": choices} if choices else None


_HAS = "NAME has advantage on"
# Each is all of one sentence.
_SENTENCES: dict[str, Callable[[re.Match[str]], Words | None]] = {
    rf"{_HAS} saving throws against spells and other magical effects": _shared("Magic Resistance"),
    rf"{_HAS} (?:an )?attack rolls? against a \w+ if at least one of NAME allies is within 5 .*": _shared(
        "Pack Tactics"
    ),
    r"if NAME fails a SAVE, \w+ can choose to succeed instead": _shared("Legendary Resistance"),
    r"if damage reduces NAME to 0 HP, it (?:must make|makes) a con\w* SAVE.{0,12}dc (?:of )?(\d\d?) (?:\+|plus) the "
    r"damage taken\)?,? unless the damage is radiant or from a critical hit": lambda found: (
        {"from": "Undead Fortitude"} | ({} if found[1] == "5" else {"when would-drop: dc": int(found[1])})
    ),
    r"while in (?:sunlight|bright light), NAME has disadvantage on attack rolls(?:$|,? (?:as well as on|and) wis.*)": (
        _written("to-hit=dis until=step")
    ),
    r"while in sunlight, (?:NAME|it) has disadvantage on (?:ability checks and attack rolls|attack rolls and ability "
    r"checks)": _written("to-hit=dis checks=dis until=step"),
    r"while in sunlight, NAME has disadvantage on (?:d20 tests|attack rolls, ability checks, and saving throws)": (
        _written("to-hit=dis checks=dis saves=dis until=step")
    ),
    r"(?:response: )?NAME adds (\d) to its ac against (?:one melee attack that would hit it|that attack, possibly.*)": (
        _shared("Parry", r"armor=+\1")
    ),
    r"NAME regains (\d{1,3}) HP at the start of (?:each of )?\w+ turns?(?: if \w+ has at least 1 HP)?"
    r"(?: and isn't in sunlight or running water)?": _written(
        r"always when=turn-start if=hurt,not-has-no-regeneration heal=\1"
    ),
    r"if NAME takes (?P<what>[\w ,]{1,70}), this trait doesn't function "
    r"(?:at the start of|on) NAME next turn": _stopped,
    r"NAME dies only if it starts its turn with 0 HP and doesn't regenerate": _written("cannot=die"),
    r"if NAME takes (\d\d?) damage or less that would reduce it to 0 HP, it is reduced to 1 HP instead": lambda found: (
        words_of(f"always when=would-drop if=not-damage>={int(found[1]) + 1} stays=1")
    ),
    r"(?:while it has more than one head, )?NAME has advantage on (?:wisdom \(perception\) checks and on )?"
    r"(?:strength and dexterity )?saving throws (?:made )?against (?:effects that would knock it )?(?P<what>.*?)"
    r"(?:, and magic can't put NAME to sleep)?": _resisting,
    rf"{_HAS} intelligence, wisdom,? and charisma saving throws against magic": _written(
        "always if=magical,int|wis|cha saves=adv"
    ),
    rf"{_HAS} saving throws against (?:any )?effects? that turns? undead": _written(
        "always if=with-turn-undead saves=adv"
    ),
    rf"{_HAS} melee attack rolls against any creature that doesn't have all its HP": _written(
        "always if=melee,other-hurt to-hit=adv"
    ),
    rf"{_HAS} attack rolls against any creature that doesn't have all its HP": _written(
        "always if=other-hurt to-hit=adv"
    ),
    rf"{_HAS} attack rolls against any creature grappled by it": _written("always if=grip to-hit=adv"),
    rf"(?:in the first round of a combat, )?{_HAS} attack rolls against any creature it has surprised": _written(
        "always if=other-surprised to-hit=adv"
    ),
    rf"while bloodied, {_HAS} attack rolls": _written("always if=bloodied to-hit=adv"),
    rf"while bloodied, {_HAS} attack rolls and saving throws": _written("always if=bloodied to-hit=adv saves=adv"),
    rf"{_HAS} melee attack rolls while it is bloodied": _written("always if=bloodied,melee to-hit=adv"),
    r"at the start of its turn, NAME can gain advantage on all melee weapon attack rolls.{1,40}, but attack rolls "
    r"against it have advantage until the start of its next turn": _written(
        "free attacked=adv until=start if=melee,its-turn to-hit=adv"
    ),
    r"(?:a|any) creature that (?:touches NAME or hits it|hits NAME) with a melee attack(?: roll)?"
    r"(?: while within \d+ (?:feet|ft\.?) of it)? takes (?P<amount>.{1,60} damage)": _when("is-hit", "melee"),
    r"at the start of each of NAME turns, each creature within \d+ feet of it takes (?P<amount>.{1,40} damage)"
    r"(?:, and flammable objects.*)?": _when("my-start", area=True),
    r"at the end of each of NAME turns, each creature (?:of NAME choice )?in an? \d+-foot emanation originating from "
    r"NAME takes (?P<amount>.{1,40}? damage)(?: unless NAME has the incapacitated condition)?": _when(
        "my-end", area=True
    ),
    r"whenever NAME is subjected to (TYPE) damage, it (?:takes no damage and (?:instead )?)?regains a number of HP "
    r"equal to the \w+ damage dealt": _written(r"always absorbs=\1"),
    r"NAME deals double damage to objects and structures": _written("always style=siege"),
    r"NAME can take one reaction on every turn (?:in a|of) combat": _written("always style=reactive"),
    r"NAME can't regain HP or gain temporary HP": _written("always cannot=heal,temp"),
    r"if NAME takes (TYPE) damage, it has disadvantage on attack rolls and ability checks until the end of its next "
    r"turn": _written(r"always when=takes-damage if=\1 gives=Shaken to-hit=dis checks=dis until=end"),
    r"if NAME takes (TYPE) damage, (?:it partially freezes; )?its speed (?:is reduced|decreases) by (\d+) feet until "
    r"the end of its next turn": _written(r"always when=takes-damage if=\1 gives=Slowed speed=-\2 until=end"),
    r"(?:once per turn, )?NAME (?:can deal|deals) an extra (?P<amount>DICE(?: TYPE)? damage) "
    r"(?:to a creature it hits|when it "
    r"hits a target) with a weapon attack (?:if that creature is within 5|and has advantage).*": _extra(once=True),
    r"if NAME surprises a creature and hits it with an attack during the first round of combat, the target takes an "
    r"extra (?P<amount>DICE damage) from the attack": _extra(once=False),
    r"(?:on each of its turns, )?NAME can (?:take the [\w, ]+ action as a bonus action(?: on each of its turns)?"
    r"|use a bonus action to take the [\w, ]+ action)": _nimble,
    r"NAME takes the (?:dash|disengage)[\w, ]* or \w+ action": _nimble,
}
_COMPILED = [(pattern(text), words) for text, words in _SENTENCES.items()]
# These add nothing to a trait whose other sentences have been read.
_SAID_BY_THE_WORDS = pattern(
    r"on a success(?:ful save)?, NAME drops to 1 HP instead|trigger: .* melee attack.*|to do so, .*"
)
_CHARGE = pattern(
    r"if NAME (?:moves|flies|swims) at least (?P<feet>\d+) (?:feet|ft\.?) straight towards? "
    r"(?:a|the) (?:target|creature) and then hits it with (?:an?|its) (?P<weapon>[\w' -]{1,30}?)(?: attack)? "
    r"on the same turn, (?:that|the) (?P<rest>target .*)"
)


def read(name: str, text: str, actions: Sequence[str]) -> Trait | None:
    """`actions` are the names of all that the monster has."""
    texts = sentences(text)
    if texts and (charge := _CHARGE.fullmatch(texts[0])):
        return _charge(name, charge, texts[1:], actions)
    words: Words = {}
    left = []
    for sentence in texts:
        readings = (rule(found) for known, rule in _COMPILED if (found := known.fullmatch(sentence)))
        if more := next(filter(None, readings), None):
            words |= more
        elif not _SAID_BY_THE_WORDS.fullmatch(sentence):
            left.append(sentence)
    # A sentence that only limits another is nothing alone.
    return Trait(words, left, []) if words.keys() & {"always", "from", "until", "cost"} else None


def _charge(name: str, found: re.Match[str], after: list[str], actions: Sequence[str]) -> Trait | None:
    """A line has it in `using=` when the monster has had its run-up."""
    rider = Hit.of(name, [], [f"The {found['rest']}", *after]).main
    weapon = next((each for each in actions if key(each).rstrip("s") == key(found["weapon"]).rstrip("s")), "")
    words = riding(rider)
    return Trait(words | only_with(weapon), rider.unread, [f"after a run of {found['feet']} ft"]) if words else None


def riding(rider: Rider) -> Words:
    """The words of a power that adds all that to a hit."""
    words = damage.words(rider.sure) | rider.words("extra" if rider.save else "damage")
    return {"rides": True} | words if words else {}


def only_with(weapon: str) -> Words:
    return {"needs": f"with-{weapon.lower().replace(' ', '-')}"} if re.fullmatch(r"[\w ]+", weapon) else {}
