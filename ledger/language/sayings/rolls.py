"""The d20s of an action and how they came out: the actor's, for each strike, and the opponents' saves and checks."""

from collections.abc import Sequence

from ledger.base.refusal import Refusal, Unknown
from ledger.language.lexicon import SKILLS
from ledger.language.sayings.action import MOST_STRIKES, Action
from ledger.language.sayings.patterns import Said
from ledger.language.sayings.speech import Phrases
from ledger.model.creature import Creature

ROLLS = Phrases[Action]()
Rollers = Sequence[Creature | None]


def roll(action: Action, numbers: list[str], kind: str = "") -> bool:
    """Give the numbers to whoever is rolling. `kind` is `total`, `nat`, or nothing, as the table calls them."""
    return _their_dice(action, action.rollers, numbers, kind) if action.rollers else _own_dice(action, numbers, kind)


def _die(action: Action, number: str, kind: str) -> str:
    sign = "t" if kind == "total" else "n" if kind == "nat" and action.speech.calls_totals else ""
    return sign * number.lstrip("-")[:1].isdigit() + number


def _edges(action: Action, words: list[str]) -> set[str]:
    """The advantage or disadvantage among those words, or in the next few."""
    ahead = action.speech.longest("[,] [with|at] {edge}", action.speech.at)
    return {"adv", "dis"} & {*words, ahead[1]["edge"] if ahead else ""}


def _one_roll(action: Action, numbers: list[str], kind: str, edges: set[str]) -> str:
    """Two d20s. If they are totals, only the one that counts is of any use."""
    if len(edges) == 1 and all(map(str.isdigit, numbers)):
        totals = list(map(int, numbers))
        if kind == "total" or max(totals) > 20 or (action.speech.calls_totals and kind != "nat"):
            return f"t{max(totals) if 'adv' in edges else min(totals)}"
    return ",".join(numbers)


def _are_two_strikes(action: Action, kind: str) -> bool:
    """Whether the two numbers just said, with no advantage, are for two attacks."""
    speech = action.speech
    if not action.attacks and (action.power or action.verb.target != "list"):
        return False
    if action.has_strikes or len(action.targets) == 2 or speech.sees("[,] [for] {n} {and} {n}"):
        return True
    if "and" in speech.phrase:
        return kind == "total" or (bool(action.actor and action.actor.attacks > 1) and speech.choose(False, True))
    return kind == "total" and speech.choose(True, False)  # `14, 19 to hit` may be a face and its total.


def _may_be_damage(action: Action) -> bool:
    """In `hits the ogre, 9`, the number could be the d20 or the damage."""
    speech, has_hit = action.speech, action.struck and action.strike.outcome == "success"
    has_damage = action.strike.damage or action.total or speech.sees("[,] [and] ({hurting} | {amount})")
    return has_hit and speech.phrase[0].isdigit() and not has_damage


def _own_dice(action: Action, numbers: list[str], kind: str) -> bool:
    if action.name == '"Hide"':
        return bool(_skill(action, {"skill": "stealth", "n": ",".join(numbers)}))
    if action.rolls_no_d20 and not action.struck:
        return _their_dice(action, action.savers, numbers, kind)
    if not action.verb.rolls or len(numbers) > MOST_STRIKES or (numbers[1:] and action.strike.die):
        return False
    if not kind and _may_be_damage(action) and action.speech.choose(False, True):
        return action.add("for={each}", {"each": "/".join(numbers)})
    if len(numbers) == 2 and len(action.strikes) != 2:
        edges = _edges(action, action.words + ["adv"] * action.uses_advantage)
        if edges or not _are_two_strikes(action, kind):
            numbers = [_one_roll(action, numbers, kind, edges) if edges or kind != "total" else numbers[1]]
    strike, more_to_come = action.strike, bool(action.strikes[action.nth + 1 :])
    is_over = bool(strike.damage) or strike.outcome == "failure" or bool(strike.die and strike.outcome)
    if strike.die and not (is_over or more_to_come):
        # `nat 20, 27 to hit` and `rolls 14, 19 in all` are each one roll.
        is_its_total = kind == "total" and not strike.die.startswith("t")
        if is_its_total and strike.die.lstrip("n") not in ("1", "20"):
            strike.die = _die(action, numbers[0], kind)
        return is_its_total
    if strike.die or (is_over and more_to_come):
        if not (action.attacks and (kind or more_to_come or action.speech.sees("[,] for|hit~|miss~"))):
            return False
        action.turn_to(action.nth + 1)
    for place, number in enumerate(numbers, action.nth):
        action.turn_to(place)
        action.strike.die = _die(action, number, kind)
    action.about_all = len(numbers) > 1
    return True


def _their_dice(action: Action, rollers: Rollers, numbers: list[str], kind: str) -> bool:
    """A number for each, or two for one."""
    rolls = [action.roll_of(each) for each in rollers]
    if len(numbers) == 2 and len(rolls) == 1:
        numbers = [_one_roll(action, numbers, kind, _edges(action, rolls[0].words))]
    if len(numbers) != len(rolls) or any(each.die for each in rolls):
        return False
    for each, number in zip(rolls, numbers, strict=True):
        each.die = _die(action, number, kind)
    return True


def _add_to_the_roll(action: Action, template: str, said: Said) -> None:
    word = template.format_map(said)
    for words in [action.roll_of(each).words for each in action.rollers] or [action.words]:
        words += [word] * (word not in words)


# Numbers.


@ROLLS.on("{rolling} {series} [total] to hit", "to hit [=|is|of] {series} !{unit}")
def _to_hit(action: Action, said: Said) -> bool:
    action.struck = True
    return _own_dice(action, said["series"], "total")


@ROLLS.on("{rolling} {series} [total] (to save | [on|for] [{article}] [{what:ability}] {save} !dc !{n})")
def _to_save(action: Action, said: Said) -> bool:
    """Like `17 to hit`, it is a total."""
    if action.verb.name == "save":
        return said.get("what", action.name) == action.name and _own_dice(action, said["series"], "total")
    return _names_the_save(action, said) and _their_dice(action, action.savers, said["series"], "total")


@ROLLS.on("{rolling} [nat] {series} [total] {for_a_roll} {what:rolled_for} [{save} | {check}]")
def _on_the_roll(action: Action, said: Said) -> bool:
    """A death save has no bonus, and its 20 and its 1 count, so that number is a face."""
    is_a_face = action.name == "death" or "nat" in action.speech.phrase
    return said["what"] == action.name and roll(action, said["series"], "nat" if is_a_face else "total")


@ROLLS.on("{rolling} {a:n} plus|+ {b:n} [,] (is|=|equals|makes|for | that 's) [a|an] {n} [to hit | total] !{unit}")
def _added_up(action: Action, said: Said) -> bool:
    return int(said["a"]) + int(said["b"]) == int(said["n"]) and roll(action, [said["n"]], "total")


@ROLLS.on("{how:word} {n} !{unit} !({and} {n} !{unit})")
def _doubtful_number(action: Action, said: Said) -> bool:
    ways = {"rolled": ("{n}", "rolled={n}"), "hit": ("t{n}", "hit=+{n}"), "attack": ("t{n}", "{n}")}
    if said["how"] not in ways or action.rollers or not action.verb.rolls:
        return False
    meant = action.speech.choose(*ways[said["how"]]).format_map(said)
    action.words += [meant] * ("=" in meant)
    return "=" in meant or _own_dice(action, [meant], "")


ROLLS.table(
    lambda action, kind, said: roll(action, said["series"], kind),
    {
        "{rolling} nat {series} !{unit} [to hit]": "nat",
        "{rolling} ((total [of] | dirty|modified) {series} | {series} (total | in all)) !{unit}": "total",
        "{rolling} {series} !{unit} !({went} {end}) | {series:groups} | {series} &(damage {dice})": "",
    },
)


@ROLLS.on("{rolling} {n} [on|for] [{article}] {skill} [{check}]", "{rolling} [{article}] {skill} [{check}] [of] [{n}]")
def _skill(action: Action, said: Said) -> bool:
    skill, verb = said["skill"], action.verb
    if verb.name == "act" and action.actor and "n" in said:  # As in `hides, 19 stealth`.
        action.then.append(f"{action.speech.listed([action.actor])} check {skill} {said['n']}")
        return True
    if verb.name == "check" and action.rollers:
        action.words.append(f"against={skill}")
    elif skill in SKILLS and verb.opposed and verb.name != "check":
        _add_to_the_roll(action, skill, said)
    elif skill != action.name:
        return False
    return "n" not in said or roll(action, [said["n"]])


ROLLS.table(
    _add_to_the_roll,
    {
        "[with|at|has] {edge}": "{edge}",
        "from|at long range": "dis",
        "from hiding|stealth": "adv",
        "no {edge} | normal": "normal",
        "bonus {signed} | [with] [a] {signed} bonus": "bonus={signed}",
    },
)


@ROLLS.on("vs|against [{article}] ac [of] {n}")
def _armor(action: Action, said: Said) -> None:
    if [each.armor_class for each in action.aimed_at] != [int(said["n"])]:
        raise Unknown(f"AC {said['n']} is not the target's.", hint="Leave it out, or change it first: set NAME ac=N")


# Several strikes, and how each came out.


@ROLLS.on("twice [more] | {n} [more] times | [with] {n} ({strike} | {weapon}) | with both [{weapon}]")
def _times(action: Action, said: Said) -> bool:
    if action.has("darts"):  # The slot says how many, and a called number is their total.
        return not action.speech.sees("at|on")
    action.weapon = said["weapon"].name if "weapon" in said else action.weapon
    action.again = action.again or "more" in action.speech.phrase
    return action.attacks and action.repeat(int(said.get("n", 2)))


@ROLLS.on("[with|on] [{article}] {nth} [{strike}] !level !{one} | the other [{strike}] &{outcome}")
def _nth(action: Action, said: Said) -> bool:
    if action.speech.last_action("attack") and not (action.strikes[1:] or action.strike.die or action.strike.damage):
        action.again = True  # The earlier ones had lines of their own.
    elif action.attacks:
        action.turn_to(said.get("nth", 2) - 1)
    return action.attacks


@ROLLS.on("({n} | once) [{strike}] {outcome} | {outcome} [with] (once | {n} {end})")
def _some_of_them(action: Action, said: Said) -> bool:
    """`two hit`: the highest rolls, if there are any. The others went the other way."""
    strikes, number = action.strikes, int(said.get("n", 1))
    if not strikes[1:] or number > len(strikes) or (action.targets[1:] and number < len(strikes)):
        return False
    hits = len(strikes) - number if said["outcome"].startswith(("miss", "whiff")) else number
    for rank, strike in enumerate(sorted(strikes, key=lambda each: -(each.number or 0))):
        strike.outcome = "success" if rank < hits else "failure"
    action.struck = action.about_all = True
    return True


@ROLLS.on("[{every} [{strike}]] [that|which|it] [{is}] [a] {outcome} [with the {nth} [{strike}] | [with] {every}]")
def _outcome(action: Action, said: Said) -> bool:
    outcome = "failure" if said["outcome"].startswith(("miss", "whiff")) else "success"
    if not (action.wields or action.verb.target == "list"):
        return False
    strike, is_all = action.strike, "every" in said or (action.about_all and bool(action.strike.die))
    if "nth" in said:
        action.turn_to(said["nth"] - 1)
    elif said.get("every") == "both" and action.attacks:
        action.repeat(2)
    elif not is_all and (strike.outcome not in ("", outcome) or (strike.damage and strike.outcome)):
        # A further attack, if there is any sign of one. `hits and misses` alone is refused.
        if not (action.attacks and (strike.damage or action.strikes[1:] or action.speech.after("then"))):
            return False
        action.turn_to(action.nth + 1)
    elif not is_all and strike.damage and outcome == "failure":
        action.turn_to(action.nth + 1)
    for each in action.strikes if is_all and "nth" not in said else [action.strike]:
        each.outcome, each.critical = outcome, each.critical or said["outcome"].startswith("crit")
    action.struck, action.about_all = True, is_all and len(action.strikes) > 1
    return True


# The opponents.


def rollers(action: Action, said: Said) -> Rollers:
    """Whom `he`, `the rest` or some names stand for. If no targets were named, those who save are they."""
    aimed, named = action.aimed_at, said.get("who")
    if "alike" in said:  # `the ghoul` is the one that it was aimed at, or that it reacts to.
        acting = action.speech.turns()[:1] if action.reacts else []
        return found if len(found := [each for each in said["alike"] if each in (aimed or acting)]) == 1 else []
    if "rest" in said:
        return [each for each in aimed if each.id not in action.opposed]
    if named is None:
        is_one = said.get("they", "") in ("he", "she", "it", "who", "target", "the target")
        return [] if is_one and len({each.id for each in aimed}) > 1 else list(aimed) or [None]
    if action.verb.target == "list" and not action.ruled and (not aimed or action.adds_targets):
        action.adds_targets = True
        aimed = action.targets = [*aimed, *(each for each in named if each not in aimed)]
    if named[1:] and not any(word.isdigit() or word in (",", "and") for word in action.speech.phrase):
        return [each for each in named if each in aimed]  # `the goblins` are those of them that it caught.
    return list(named) if not aimed or all(each in aimed for each in named) else []


@ROLLS.on(
    "({who} | {they} | {rest} | {alike}) [all|both|each] &{their_verb} !{own_save}",
    "{who} &([,] {series} (!{unit} | to save))",
)
def _subject(action: Action, said: Said) -> bool:
    """Turn to the opponents' rolls, unless it is the actor that is meant."""
    speech, verb = action.speech, action.verb
    only_rolls = speech.sees("roll~|get~ | {n}")
    if said.get("who") == [action.actor] and action.actor not in action.aimed_at:
        action.rollers = ()
        return only_rolls or speech.sees("{passes} | {fails}")
    if "who" in said and not action.aimed_at and (action.attacks or verb.target == "needed"):
        return False  # That is the target.
    if "who" in said and not (speech.sees("{their_verb}") or (action.aimed_at and action.has("save"))):
        return False
    if said.get("they") in ("he", "she", "it"):
        rolls_first = only_rolls and not action.strike.die
        if not verb.opposed or (rolls_first and action.attacks) or (only_rolls and action.has("heal")):
            return True
        # Of a grapple, `he rolls 12` and `he fails` could be said of either.
        is_doubtful = rolls_first or speech.sees("({passes} | {fails}) !([{article}] {save})")
        may_be_actor = verb.rolls and not (said["they"] == "it" and action.actor and action.actor.has("pc"))
        if not verb.word("save") and is_doubtful and may_be_actor and speech.choose(True, False):
            return True
    found = rollers(action, said) if verb.opposed else ()
    action.rollers = found or action.rollers
    return bool(found)


@ROLLS.on(
    "vs [{one} ['s]] !dc", "(against [{one} 's | {article}] | to ({one} 's | {article})) &({series} !{unit} | {skill})"
)
def _versus(action: Action, said: Said) -> bool:
    if action.verb.name == "check" and not action.targets:
        action.targets = said.get("one", [])
    action.rollers = said.get("one", [None]) if action.verb.opposed else ()
    return action.verb.opposed


@ROLLS.on("(nobody|none [of them] | no 1 | only {who}) (save~|pass~ | make~ it | {fails})")
def _only_those(action: Action, said: Said) -> bool:
    named = said.get("who", [])
    fits = bool(action.aimed_at) and all(each in action.aimed_at for each in named)
    for each in action.aimed_at if fits else ():
        action.roll_of(each).result = "fails" if (each in named) == ("fails" in said) else "passes"
    return fits


def _names_the_save(action: Action, said: Said) -> bool:
    if "what" in said and not (action.power and action.power.words.get("save") == said["what"]):
        action.add("save={what}", said)
    return action.verb.opposed


@ROLLS.on(
    "[make~|roll~|need~] [a|an] [dc {dc:n}] {what:ability} {save} [{n} !{unit} !(and {n})]", "dc {dc:n} {what:ability}"
)
def _which_save(action: Action, said: Said) -> bool:
    """In `con save 12`, with no DC known, the number may be that."""
    if not action.verb.word("save"):
        return False
    is_known = action.has("dc") or action.has("save") or "dc" in said or action.rollers
    action.words += [f"dc={said['dc']}"] if "dc" in said else []
    _names_the_save(action, said)
    if "n" in said and not is_known and action.speech.choose(True, False):
        return action.add("dc={n}", said)
    action.rollers = action.savers
    return "n" not in said or roll(action, [said["n"]])


@ROLLS.on("{how:went} [{the_save}] | {how:makes} {the_save} | [use~|burn~|spend~] [{article}] {how:resists}")
def _went(action: Action, said: Said) -> bool:
    """How a save went. With nobody named and no save in sight, `succeeds` is about the action itself."""
    speech, how, verb = action.speech, said["how"], action.verb
    result = (
        "fails" if speech.longest("{fails} | do~ not", speech.start) else "resists" if "resist" in how else "passes"
    )
    is_of_a_save = bool(action.rollers) or "save" in said or how.startswith(("sav", "mak")) or result == "resists"
    if not verb.opposed or not (is_of_a_save or action.has("save")):
        outcome = "failure" if result == "fails" else "success"
        fits = verb.rolls and action.strike.outcome in ("", outcome)
        action.strike.outcome = outcome if fits else action.strike.outcome
        return fits
    if not action.rollers and action.aimed_at[1:] and how.endswith("s") and not speech.sees("[{is}] {series}"):
        return False  # One of several, but which?
    if not is_of_a_save:  # `casts hold person on bo, fails`
        result = speech.choose(result, "passes" if result == "fails" else "fails")
    action.rollers = action.savers
    _names_the_save(action, said)
    if how.startswith("roll") or (how.startswith("mak") and said.get("article") in ("a", "an")):
        return True
    if "fails" not in verb.vs_flags:  # A grapple's outcome stands for the save against it.
        action.strike.outcome = "" if speech.sees("{rolling} {n}") else "success" if result == "fails" else "failure"
        return True
    saves = [action.roll_of(each) for each in action.rollers]
    if result != "resists" and any(each.result not in ("", result) for each in saves):
        raise Refusal("A save either passes or fails. Keep one.")
    for each in saves:
        each.result, each.firm = result, not how.startswith(("sav", "mak")) or how.endswith(" it")
    return True


@ROLLS.on("{word}", "{word:pair}")
def _plain_word(action: Action, said: Said) -> bool:
    """The plain language's own words about a roll."""
    word = said["word"]
    fits = word in SKILLS or word.startswith("bonus=") or (action.rollers and word in (*action.verb.vs_flags, "flat"))
    if fits:
        _add_to_the_roll(action, "{word}", said)
    return bool(fits)
