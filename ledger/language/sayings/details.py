"""The rest of an action, in any order: its targets, its weapon and riders, and what befalls the targets."""

from ledger.base.english import singular
from ledger.base.names import key
from ledger.base.text import quoted, typed
from ledger.language import sides
from ledger.language.sayings.action import MOST_STRIKES, Action
from ledger.language.sayings.damage import DAMAGE, with_rider
from ledger.language.sayings.line import PLAIN
from ledger.language.sayings.openings import COSTS, pays, recklessly
from ledger.language.sayings.patterns import Said
from ledger.language.sayings.rolls import ROLLS
from ledger.language.sayings.speech import Phrases
from ledger.model.activity import Activity

DETAILS = Phrases[Action](DAMAGE, ROLLS)


def read(action: Action) -> None:
    """Read on for as long as the words fit."""
    speech = action.speech
    if action.only_told and not speech.sees("[,] (as | [{rolling} {n}] {skill})"):
        speech.take("[,] [and|but] [then]")
        return
    while speech and DETAILS.follow(speech, action):
        pass


# Targets.


@DETAILS.on("[to|for] [{summons}] {count} !{unit} {a_beast}")
def _summons(action: Action, said: Said) -> bool:
    if "summons" not in said and not action.name.lower().startswith(('"conjure', '"summon', '"animate')):
        return False
    return action.add("summons={kind}:{count}", said | {"kind": typed(singular(said["beast"]))})


@DETAILS.on("[all] {n} [{strike}] at|on|to {one}")
def _so_many_at(action: Action, said: Said) -> bool:
    if fits := (action.has("darts") or action.has_strikes) and 0 < int(said["n"]) <= MOST_STRIKES:
        action.targets += said["one"] * int(said["n"])
    return fits


@DETAILS.on(
    "[{aimed_at}] ({whomever} | {alike}) !'s !{went} !{reacts}",
    "[at|on|onto|against] {whom} !'s",
    "[at|on] everyone",
)
def _targets(action: Action, said: Said) -> bool:
    speech, verb = action.speech, action.verb
    is_next_strike = (
        action.attacks and (action.strike.die or action.strike.damage) and speech.sees("[,] [with|for] {n}")
    )
    if action.rollers or (verb.target != "list" if action.ruled else verb.target == "none"):
        return False
    if speech.after(",", "and", "then") and speech.sees("{reacts} | {moves} | attack~"):  # That is the next actor.
        return False
    if speech.phrase[0] == "against" and verb.word("against"):  # A check `against` someone is a contest.
        return False
    if action.targets and not (is_next_strike or action.nth == len(action.targets)):
        return False
    if "alike" in said:  # Nobody attacks the fallen.
        standing = [each for each in said["alike"] if not each.has_fallen]
        found = standing if action.is_hostile and len(standing) == 1 else []
    elif "him" in said and action.has("answers"):  # `counterspells it` is about the spell.
        return True
    elif "everyone" not in speech.phrase:
        found = speech.whom(said, action.is_hostile or verb.target != "list")
    else:  # Only help is surely for one side.
        side = action.actor.team if action.actor and action.power and not action.is_hostile else ""
        found = [each for each in speech.state.creatures.values() if each.team == side and each.fate != "dead"]
    if found and action.targets:
        action.turn_to(len(action.targets))
    action.targets = [*action.targets, *found]
    return bool(found)


@DETAILS.on("{one} ['s grip|grapple|grasp|hold|jaws] | {article} grip|grapple|grasp|hold | [{article}] {area}")
def _holder(action: Action, said: Said) -> bool:
    """Under some rules an escape names nobody, since it is from all who hold it."""
    actor, named = action.actor, said.get("one", [])
    if action.verb.name != "escape" or action.targets or not actor:
        return False
    if action.verb.target != "none":
        action.targets = named
    return action.verb.target != "none" or all(action.speech.state.grip(each.id, actor.id) for each in named)


# What befalls them.


def _befalls(action: Action, word: str, said: Said) -> bool:
    """Only a save can be said of just some of them."""
    if word == "downs" and not action.aimed_at:
        action.targets = said.get("who", [])
    about = said.get("who") or list(filter(None, action.rollers)) or action.aimed_at
    is_one = said.get("they") in ("he", "she", "it")
    if {each.id for each in about} != {each.id for each in action.aimed_at} or (is_one and about[1:]):
        return False
    if word == "downs":
        action.downs = bool(action.verb.word("for")) and not action.ruled
        return action.downs
    if word != "gives":
        return action.add(word, said)
    given = str(action.power.words.get("gives", "")) if action.power else "prone" * (action.verb.name == "trip")
    for each in action.rollers if action.has("save") and "or" not in action.speech.phrase else ():
        action.roll_of(each).result, action.roll_of(each).firm = "fails", True
    is_new = said["condition"] not in given.lower().split(",")
    action.gives += [said["condition"]] * bool(is_new and action.verb.word("gives"))
    return bool(action.gives) or not is_new


_THEY, _THEM = "[{who} | {they}]", "[{whomever} | the target]"
DETAILS.table(
    _befalls,
    {
        "(kill~|drop~|down~|finish~|slay~) {whomever} [off] | kill~": "downs",
        _THEY + " (die~ | go~ down | {is} dead|down | drop~ [dead] {end} | fall~|go~ unconscious)": "downs",
        _THEY + " (or [be|is] | {is} | fall~|become~|get~|turn~|and) [knocked] {condition}": "gives",
        "knock~|leave~ " + _THEM + " {condition}": "gives",
        "grapple~|grab~ " + _THEM + " {end} | " + _THEY + " {is} grappled|grabbed": "grab",
        _THEY + " [{is}] push~|shove~|knock~ " + _THEM + " [back|away] {n} ft|' [back|away]": "push={n}",
        _THEY + " [{is}] pull~ " + _THEM + " {n} ft|' [closer]": "pull={n}",
    },
)


@DETAILS.on("{condition} {end}")
def _after_the_save(action: Action, said: Said) -> bool:
    return bool(action.rollers) and _befalls(action, "gives", said)


# Weapons, riders and choices.


@DETAILS.on(
    "[with|using] [{article}] ({weapon} | {unarmed})", "(with|using [{article}] | {article}) {weapon:some_weapon}"
)
def _weapon(action: Action, said: Said) -> bool:
    name = said["weapon"].name if "weapon" in said else "unarmed"
    if fits := action.wields and action.weapon in ("", name):
        action.weapon = name
    return fits


@DETAILS.on(
    "[{adding}] [{article}] [{a_level}] !{one}|hiding|cunning|nimble {power} [damage] !({word} at)",
    "with|use~|plus [{article}] !cunning|nimble {power:some_power}",
    "{article} {power} &at",
)
def _power(action: Action, said: Said) -> bool:
    """One that rides on the attack, or makes it. After a comma, any other starts a new sentence."""
    power: Activity = said["power"]
    speech = action.speech
    is_flag = len(speech.phrase) == 1 and speech.phrase[0] in speech.resolver.lexicon.words
    if is_flag or not action.verb.word("using") or power is action.power:
        return False
    makes_it = bool({"hit", "ranged", "damage", "save"} & set(power.words)) and not power.adds_to_a_hit
    is_linked = speech.phrase[0] in ("with", "using", "plus", "from", "including") or not speech.after(
        ",", "and", "then"
    )
    if makes_it and is_linked and action.verb.name == "attack" and not (action.weapon or action.ruled):
        action.use(power)
    elif not makes_it and (is_linked or power.adds_to_a_hit):
        action.using += [power] * (power not in action.using)
        speech.take("{him}")
        if action.strike.damage and power.adds_to_a_hit and (more := speech.take("for {amount}")):
            action.strike.damage.append(with_rider(action, more["amount"]._replace(rider=power)))
    else:
        return False
    action.words += speech.filled("level={level}", said).split()
    return True


@DETAILS.on("{means} [{article}] !({ends_name} | {one} | half|cover|bonus) {new_name}", "[{article}] {new_name} &at")
def _unknown_means(action: Action, said: Said) -> bool:
    speech, how = action.speech, said.get("means", "with")
    known = speech.longest("[{means}] [{article}] ({weapon} | {power} | {ends_name} | {one})", speech.start)
    is_fit = action.wields if how == "with" else action.verb.word(how)
    if (known and known[0] >= speech.at) or not is_fit or ("means" not in said and action.targets):
        return False
    if how == "using":
        action.using.append(said["new_name"])
    elif action.weapon:
        return False
    else:
        action.weapon = said["new_name"]
    return True


@DETAILS.on("([turn~ {him}] into | as) [{article}] {a_beast}")
def _shape(action: Action, said: Said) -> bool:
    fits = "into" in action.speech.phrase or "shape" in action.name.lower()
    return fits and action.add("into={beast}", {"beast": typed(said["beast"])})


@DETAILS.on("[against|vs|from | {ending}] [{article} | being] {new_name}")
def _which_due(action: Action, said: Said) -> bool:
    """People name the spell or the fear that they save against, and the ledger the condition."""
    actor, speech, wanted = action.actor, action.speech, key(said["new_name"]).replace("fear", "frightened")
    if action.verb.name != "save" or not actor:
        return False
    spells = {each.name: each.spell or "" for each in actor.effects}
    owed = [due.about for due in speech.state.due if due.to == actor.id]
    for about in (*owed, *([] if action.name else speech.vocabulary.condition_names)):
        if wanted in (key(about), key(spells.get(about, ""))) or (wanted[5:] and key(about).startswith(wanted[:6])):
            action.name = typed(about)
            return True
    power = None if action.name else speech.vocabulary.power(wanted)
    action.name = quoted(power.name) if power else action.name  # The engine will say that none is due.
    return power is not None


DETAILS.on("recklessly")(recklessly)
DETAILS.table(pays, COSTS)
DETAILS.table(
    Action.add,
    {
        "{signed} to hit | to hit|attack {signed}": "hit={signed}",
        "{behind} (half|1/2|partial cover | half-cover)": "cover=2",
        "{behind} (three-quarters|three-quarter|3/4 | 3 quarter~) cover": "cover=5",
        "for half [damage] | halved | half [damage] [on {article} (save|success|pass)]": "half",
        "[upcast~] ([at|to|as|with|for|use~] [a|an] {a_level} [spell] [slot] | at|to {level:nth})": "level={level}",
        "as a ritual | from a scroll": "spends=none",
        "[with] 2 hands | 2 handed": "two-handed",
        "escape dc {n}": "grab={n}",
        "[back|away] {n} ft|' [back|away|forward] [{towards} {prose}] | {n} !{unit}": "ft={n}",
    },
)


@DETAILS.on("{way} [another] [{n} ft|'] {way} [{towards} {prose}]")
def _where_to(action: Action, said: Said) -> bool:
    """There is no map, so only a distance that is walked counts."""
    if action.name in ('"Misty Step"', '"Dimension Door"'):
        return True
    if not (action.actor and (action.has("dashes") or action.name in ('"Disengage"', '"Hide"'))):
        return False
    action.then += [f"{action.speech.listed([action.actor])} walk ft={said['n']}"] if "n" in said else []
    return True


@DETAILS.on("to {prose}")
def _purpose(action: Action, said: Said) -> bool:
    """`to climb the wall` changes nothing about a check."""
    return action.verb.name == "check" and not action.speech.named_since(action.speech.start)


@DETAILS.on("save for half [damage]")
def _half_on_a_pass(action: Action, said: Said) -> bool:
    """With nobody before it, it does not say that anyone has saved."""
    return not action.rollers and action.add("half", said)


@DETAILS.on("{word}", "{text}")
def _plain_word(action: Action, said: Said) -> bool:
    """The plain parser explains what is wrong with `14+5`."""
    if "text" in said:
        word, fits = quoted(said["text"]), bool(action.verb.word("text"))
    else:
        word, fits = said["word"], said["word"] == "force" or bool(sides.added_bonus(said["word"]))
    action.words += [word] * fits
    return fits


DETAILS = Phrases[Action](DETAILS, PLAIN)


@DETAILS.on("again")
def _again(action: Action, said: Said) -> None:
    action.again = True


@DETAILS.on(
    "attack roll &{n} | check &([,] {n}) | vs &dc | each|now|,|and|but|then",
    "at the {start_or_end} of {article} turn &([,] {rolling} {n})",
    "(at|on|onto|to|against|of|as|is|was|are|were | {article}) &{word}",
)
def _filler(action: Action, said: Said) -> bool:
    """A check `against` someone is a contest, which must name the other skill."""
    return not action.verb.word(action.speech.phrase[0]) or action.speech.sees("dc")
