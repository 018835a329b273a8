"""The damage or the healing that an action is said to do: `for 8`, `2d6 fire damage`, `healing 7`."""

from collections.abc import Callable, Sequence

from ledger.language.sayings import keys
from ledger.language.sayings.speech import Amount, Speech, keyed, labelled
from ledger.language.tokens import Token, plain
from ledger.model.creature import Creature
from ledger.model.stats import DEFENCES
from ledger.model.vocabulary import Verb

_HURTING = ("damage", "dmg", "dealing", "deals", "doing", "does")
HEALING = ("heal", "heals", "healing", "recover", "recovering", "regain", "regaining")


def readings(
    speech: Speech, verb: Verb, has: Callable[[str], bool], targets: Sequence[Creature], hostile: bool, wants_d20: bool
) -> list[list[Token]]:
    """Each way to write the amount that comes next. `has` tells whether the action has a word already.

    A number with no word before or after it is left alone, as it may be a d20.
    """
    ahead = speech.copy()
    if keys.measure(ahead.copy(), verb):
        return []
    if not has("save"):  # What it takes after a save has been halved already, and `for=` has not.
        ahead.take("he takes", "she takes", "it takes", "taking")
    before = ahead.take("for", "giving", "gives", "granting", *_HURTING, *HEALING)
    if before in HEALING:
        ahead.skip("him", "her", "it", "them", "for")
    said = ahead.amounts()
    if not said:
        return []
    # Healing has no type, so there `force` waives the turn. After a lone number, which may be a d20, it might.
    waiver: list[list[Token]] = []
    if said[-1][1:] == ("force", ""):
        if before in HEALING or (has("heal") and not has("damage")):
            said[-1] = said[-1]._replace(type="")
            ahead.left.extendleft(plain("force"))
        elif wants_d20 and not before and not said[1:] and said[0].dice in map(str, range(1, 21)):
            waiver = [plain(said[0].dice, "force")]
    first = said[0]
    # In `17 damage 9`, the word belongs to the second number.
    if not (before or first.type or (first.noun and not ahead.copy().amount())):
        return []
    if before.startswith("g") and first.noun != "temp":
        return []
    # After a hit's own damage comes whatever hangs on its save.
    later = said[not has("for") :] if verb.word("with") and has("save") else []
    found = [[keyed("extra", labelled(later))] if later else []]
    said = said[: len(said) - len(later)]
    if len(said) > 1:
        found = _of_several_types(said, verb, targets)
    elif said:
        kind = [keyed("type", first.type)] if first.type else []
        named = _keys(before, first, verb, has, hostile)
        found = [[keyed(key, first.dice), *kind, *found[0]] for key in named if verb.word(key)]
    if found:
        speech.left = ahead.left
    return found and found + waiver


def _keys(before: str, amount: Amount, verb: Verb, has: Callable[[str], bool], hostile: bool) -> list[str]:
    if amount.noun == "temp":
        return ["temp"]
    hurts = "for" if amount.dice.isdigit() and verb.word("for") else "damage"
    if before in HEALING or (
        amount.noun == "hp" and verb.target == "list" and (has("heal") or not (hostile or has("damage")))
    ):
        return ["heal"]
    if before in _HURTING or amount.type or amount.noun == "damage" or verb.target != "list":
        return [hurts]
    # `for 7` is whatever the power does. If that is not known, it could hurt or heal.
    does = next((key for key in ("damage", "extra", "heal", "temp", "hit", "save") if has(key)), None)
    return [does] if does in ("heal", "temp") else [hurts] if does or hostile else [hurts, "heal"]


def _of_several_types(amounts: list[Amount], verb: Verb, targets: Sequence[Creature]) -> list[list[Token]]:
    """A called number has one type, so the parts are simply added up only if the target has no defences."""
    apart = [keyed("damage", labelled(amounts))]
    if not (verb.word("for") and amounts[0].type and all(_is_number(each.dice) for each in amounts)):
        return [apart]
    whole = [keyed("for", str(sum(int(each.dice) for each in amounts))), keyed("type", amounts[0].type)]
    defended = any(each.defences(kind) for each in targets for kind in DEFENCES)
    return [whole] if targets and not defended else [whole, apart]


def _is_number(dice: str) -> bool:
    return dice.isdigit() and len(dice) < 9
