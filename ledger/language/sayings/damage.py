"""The damage or the healing that an action is said to do: `for 8`, `2d6 fire damage`, `9 and 7 damage`, `healing 7`."""

from ledger.base.refusal import Unknown
from ledger.base.text import counted
from ledger.language.sayings import rolls
from ledger.language.sayings.action import MOST_STRIKES, Action
from ledger.language.sayings.patterns import Said
from ledger.language.sayings.slots import Amount
from ledger.language.sayings.speech import Phrases

DAMAGE = Phrases[Action]()


def _what_it_does(action: Action, amount: Amount, lead: str) -> str:
    """`for 7` is whatever the power does. If that is not known, it could hurt or heal."""
    if amount.noun == "temp":
        return "temp"
    does = next(
        (each for each in ("damage", "extra", "heal", "temp", "hit", "save", "answers") if action.has(each)), ""
    )
    if lead == "heal" or (action.heals and not lead):
        return "heal"
    if lead or amount.noun == "damage" or action.verb.target != "list" or (amount.type and does != "heal"):
        return "damage"
    if does:
        return does if does in ("heal", "temp") else "damage"
    at_foes = action.aimed_at and all(action.actor and each.team != action.actor.team for each in action.aimed_at)
    if action.struck or at_foes:
        return "damage"
    return "heal" if amount.noun == "hp" else action.speech.choose("damage", "heal")


def _amounts(action: Action, lead: str, said: Said) -> bool:
    """`lead` is what the words before them say: `heal`, `hurt`, `more`, or nothing."""
    amounts: list[Amount] = said["amounts"]
    first, does = amounts[0], _what_it_does(action, amounts[0], lead)
    if action.has("answers") and not action.has("lessens") and (first.type or first.noun):  # That is its cause's.
        return False
    if does != "damage":
        fits = not amounts[1:] and first.type in ("", "force") and action.add(does + "={n}", {"n": first.dice})
        action.words += ["force"] * bool(fits and first.type)  # Healing has no type, so there it waives the turn.
        return fits
    if action.attacks and action.strike.damage and action.speech.after("then", "again") and lead != "more":
        outcome = action.strike.outcome
        action.turn_to(action.nth + 1)  # `hits for 15, and then for 12`
        action.strike.outcome = action.strike.outcome or outcome
    damage = action.total if action.about_all else action.strike.damage
    goes_on = lead == "more" or first.type or first.rider
    if not action.verb.word("damage") or (not goes_on if damage else lead == "more"):
        return False
    if action.power and action.has("darts") and first.dice.isdigit() and action.speech.take("each|apiece"):
        darts = int(action.power.words["darts"] or 0) + int(action.said("level") or 1) - (action.power.level or 1)
        return action.add("for=" + "/".join([first.dice] * min(darts, MOST_STRIKES)), {})
    has_passed = action.opposed and all(each.verdict == "passes" for each in action.opposed.values())
    may_be_halved = has_passed and action.said("half") and not (damage or amounts[1:] or action.attacks)
    if may_be_halved and first.dice.isdigit() and action.speech.choose(False, True):  # `saves for half, 14 damage`
        amounts = [first._replace(dice=str(2 * int(first.dice)))]
    amounts = [with_rider(action, each) for each in amounts]
    if action.about_all and action.speech.take("each|apiece"):
        return _shared_out(action, [amounts] * len(action.hits))
    damage += amounts
    return True


def with_rider(action: Action, amount: Amount) -> Amount:
    """`8 from smite` is radiant, and spends the slot."""
    if amount.rider is None:
        return amount
    action.using += [amount.rider] * (amount.rider not in action.using)
    kind = str(amount.rider.words.get("extra")).partition("[")[2].partition("]")[0]
    return amount._replace(type=amount.type or kind)


def _shared_out(action: Action, damages: list[list[Amount]]) -> bool:
    strikes = action.strikes if len(damages) == len(action.strikes) else action.hits
    if len(strikes) != len(damages):
        numbers, attacks = counted(len(damages), "number"), counted(len(action.strikes), "attack")
        raise Unknown(f"That is {numbers} for {attacks}, and it is not clear which hit.", hint="Give 0 for a miss.")
    for strike, damage in zip(strikes, damages, strict=True):
        strike.damage = list(damage)
    return True


@DAMAGE.on("{hurting} {series} [{type}] [damage] !{unit}", "{series} ({type} [damage] | damage)")
def _for_each_strike(action: Action, said: Said) -> bool:
    """`9 and 7 damage`. With no word of several attacks, `for 9 and 7 fire` may be one hit of two types."""
    numbers, kind = said["series"], said.get("type", "")
    if not (numbers[1:] and all(map(str.isdigit, numbers))):
        return False
    if action.has("darts"):
        return action.add("for={each}", {"each": "/".join(numbers)})
    if action.strikes[1:] and len(numbers) > len(action.strikes) and not action.strike.die:  # The d20s come first.
        return False
    if not action.strikes[1:]:
        if not ("hurting" in said and action.attacks) or action.strike.die or kind:
            return False
        action.repeat(len(numbers))
    return _shared_out(action, [[Amount(each, kind)] for each in numbers])


@DAMAGE.on("{series} !({unit} | total | in all | {and} {n} | [,] {outcome})")
def _after_the_total(action: Action, said: Said) -> bool:
    """In `24 to hit, 9`, nothing but the damage is left for it to be."""
    numbers, is_rolled = said["series"], all(each.die.startswith("t") for each in action.strikes)
    if not (action.attacks and is_rolled and all(map(str.isdigit, numbers))) or action.rollers or action.has("save"):
        return False
    return _for_each_strike(action, said) if numbers[1:] else _amounts(action, "hurt", {"amounts": [Amount(*numbers)]})


@DAMAGE.on("{rolling} {n} [of it] !{unit} !({and} {n} !{unit})")
def _bare_total(action: Action, said: Said) -> bool:
    """A power for which nobody rolls a d20 can only mean its total by a number. With a save, it could be either."""
    is_open = not (action.attacks or action.rollers or action.strike.damage or action.speech.sees("{went}"))
    fits = action.power and is_open and any(map(action.has, ("damage", "extra", "heal", "lessens", "adds")))
    if fits and action.has("save"):
        fits = bool(action.aimed_at[1:]) or action.speech.choose(True, False)
    return bool(fits) and _amounts(action, "", {"amounts": [Amount(said["n"])]})


DAMAGE.table(
    _amounts,
    {
        "for {amounts} [total | in all] !(ft|' | {span})": "",
        "{hurting} [a total of] {amounts} [total | in all] !(ft|' | {span})": "hurt",
        "plus|+ [a|an|another] {amounts}": "more",
        "[to | {they}] ({regains} | restore~) [{him} | {himself}] [for] {amounts} [back]": "heal",
        "[{they}] get~ {amounts} back": "heal",
    },
)


@DAMAGE.on("heal~ &({who} | {himself})")
def _heals_them(action: Action, said: Said) -> bool:
    action.heals = action.verb.target == "list" and not action.targets
    return action.heals


@DAMAGE.on("[give~|grant~|gain~|get~] {amounts} [total | in all] [back]")
def _named_amount(action: Action, said: Said) -> bool:
    """With no word before it, it needs one after it. In `17 damage 9`, that word belongs to the second number."""
    speech, (first, *more) = action.speech, said["amounts"]
    is_named = "d" in first.dice or any(each.type or each.noun or each.rider for each in (first, *more))
    if not is_named or (not first.type and not more and speech.sees("{dice} !(to | total)")):
        return False
    if first[1:3] == ("force", "") and not more and first.dice.isdigit():  # A d20, and the word that waives the turn?
        wants_d20 = action.verb.rolls and not action.strike.die and int(first.dice) <= 20
        is_its_type = action.power and "force" in str(action.power.words)
        if speech.after("vs") or (wants_d20 and not is_its_type and speech.choose(False, True)):
            action.words.append("force")
            return rolls.roll(action, [first.dice])
    return _amounts(action, "", said)


def _has_failed(action: Action) -> bool:
    """Whether the actor's own save is known to have."""
    owed = (due.dc for due in action.speech.state.due if action.actor and due.to == action.actor.id)
    strike, dc = action.strike, int(action.said("dc")) if action.said("dc").isdigit() else next(owed, 0)
    return strike.outcome == "failure" or (strike.die.startswith("t") and (strike.number or 0) < dc)


@DAMAGE.on("[{who} | {they} | or] [only] take~ ({amounts} | half [damage] | full [damage] | no damage | nothing)")
def _takes(action: Action, said: Said) -> bool:
    """After a save, that is what was left of the damage."""
    who = rolls.rollers(action, said) if {"who", "they"} & set(said) else action.savers
    saves = [action.roll_of(each) for each in who]
    if not saves or not action.verb.word("damage"):
        return False
    if "amounts" not in said:
        return "half" not in action.speech.phrase or action.has("half") or action.add("half", {})
    if action.verb.name == "save" and action.speech.phrase[0] != "or" and not _has_failed(action):
        raise Unknown(
            "What it takes cannot be squared with the save.", hint="Give the damage before it, as in: 28 damage"
        )
    if not (action.has("save") or any(each.result for each in saves)):
        return _amounts(action, "hurt", said)
    if action.attacks and action.strike.damage and all(each.verdict == "fails" for each in saves):
        return _amounts(action, "more", said)
    first, *more = said["amounts"]
    for each in saves if first.dice.isdigit() and not more else ():
        each.took = first
    return first.dice.isdigit() and not more
