"""How an action starts: who acts, at what cost, and with which verb, weapon or power."""

from ledger.base.names import key, slip_for
from ledger.base.text import quoted
from ledger.language.resolver import EVERYDAY_VERBS
from ledger.language.sayings.action import LEGENDARY, Action
from ledger.language.sayings.heard import spelled, stems
from ledger.language.sayings.line import rest_as_typed
from ledger.language.sayings.patterns import Said
from ledger.language.sayings.speech import Phrases
from ledger.library import weapons
from ledger.model.activity import Activity
from ledger.model.creature import Creature
from ledger.model.stats import ABILITIES, ALL_SKILLS

OPENINGS = Phrases[Action]()
COSTS = {
    "{paying} (bonus [action] | off-hand | off hand | cunning action | nimble escape)": "bonus",
    "{paying} (free [action] | lair action)": "free",
    "{paying} legendary [action~] !resistance": LEGENDARY,
    "{paying} (reaction | readied [action] | held action)": "reaction",
}
_NATURAL = ("bite", "claw", "sting", "slam", "gore")


def _verb(action: Action, meant: str, said: Said) -> bool:
    """`meant` is the verb, and then any of: `hit`, `miss`, `crit`, `kill`, `ranged`, `melee`, `unarmed`."""
    verb, *how = meant.split()
    if not action.begin(verb):
        return False
    action.targets += said.get("who") or said.get("one") or action.speech.referent(said.get("him"), hostile=True)
    action.struck = bool({"hit", "miss", "crit", "kill"} & set(how))
    action.strike.outcome = "failure" if "miss" in how else "success" * action.struck
    action.strike.critical, action.downs = "crit" in how, "kill" in how
    action.reach = next((each for each in how if each in ("ranged", "melee")), "")
    action.weapon = "unarmed" * ("unarmed" in how)
    return True


# Before the verb.


@OPENINGS.on("{one} ['s]", "{alike} ['s]")
def _actor(action: Action, said: Said) -> bool:
    """Of several goblins, `the goblin` is the one whose turn it is."""
    speech = action.speech
    found = said.get("one") or [each for each in said["alike"] if each.id == speech.state.turn]
    if action.names_actor or not found:
        return False
    speech.actor, action.names_actor = found[0], True
    return True


@OPENINGS.on("{he} ['s|'re]")
def _pronoun(action: Action, said: Said) -> bool:
    action.by_pronoun = not action.names_actor
    return action.by_pronoun


def _cost(action: Action, cost: str, said: Said) -> bool:
    if action.cost or (said.get("n", "1") != "1" and cost != LEGENDARY):
        return False
    action.cost = cost
    return True


OPENINGS.table(_cost, {pattern + " [to|on|for] &{word}": cost for pattern, cost in COSTS.items()})


@OPENINGS.on("[use~] action surge~ [to|and|,] &{word}")
def _uncounted_surge(action: Action, said: Said) -> bool:
    """Where its uses are counted, it is a step of its own."""
    return not (action.actor and action.actor.power("Action Surge")) and _cost(action, "free", said)


@OPENINGS.on("recklessly | go~ reckless")
def _recklessly(action: Action, said: Said) -> None:
    action.using.append("Reckless Attack")
    if action.speech.sees("on|at|against"):
        action.begin("attack")


@OPENINGS.on("(spend~|use~|burn~) a|1 (ki|focus|sorcery [point~] | [{nth} level] [spell] slot) on|for|to")
def _spending(action: Action, said: Said) -> None:
    """The power knows its own cost."""
    action.words += [f"level={said['nth']}"] if "nth" in said else []


@OPENINGS.on("again &{word}")
def _once_more(action: Action, said: Said) -> bool:
    action.again = action.speech.last_action("attack") is not None
    return action.again and action.begin("attack")


@OPENINGS.on(
    "[make~|take~|use~] [{article}] ({nth}|another|extra|next|last) (&(attack|swing|shot | {weapon}) | 1 &{outcome})"
)
def _again(action: Action, said: Said) -> None:
    action.again = True


@OPENINGS.on("[make~|take~] {n} [more] &([{weapon}] attacks|swings|shots)")
def _several(action: Action, said: Said) -> bool:
    action.again = "more" in action.speech.phrase
    return action.repeat(int(said["n"]))


# Saves and checks.


@OPENINGS.on(
    "{making} ({what:ability} {save} | {save} [on] {what:ability} | {what:death} [{save}|roll])",
    "{making} {what:concentration} [{save} | {check}]",
    "{making} {save} (for|on | to keep|maintain) {what:concentration}",
    "{how:makes} [on] [{whose:article}] [dc {dc:n}] {save}",
    "{how:makes} &(against [{article}] {new_name}) | {save} | saved",
)
def _save(action: Action, said: Said) -> bool:
    return _roll(action, "save", said)


@OPENINGS.on("{making} ({what:skill} [{check}] | {what:ability} {check} | check~ ({what:skill} | {what:ability}))")
def _check(action: Action, said: Said) -> bool:
    return _roll(action, "check", said)


def _roll(action: Action, verb: str, said: Said) -> bool:
    action.name, how = said.get("what", ""), stems(said.get("how", ""))
    action.words += [f"dc={said['dc']}"] if "dc" in said else []
    # `makes her save` says that she passed, unless a number follows. `makes a save` does not.
    made = "make" in how and said.get("whose", "a") not in ("a", "an", "another")
    made = made and not any(map(str.isdigit, (each.word for each in action.speech.words[action.speech.at :])))
    passed = made or {"pass", "succeed"} & set(how)
    action.strike.outcome = (
        "failure" if {"fail", "failure", "blow", "botch", "flub"} & set(how) else "success" if passed else ""
    )
    return action.begin(verb)


def _number_first(action: Action) -> bool:
    """`gets a 14 on her dex save`. The details take it from the number on."""
    roll = "{what:rolled_for} [{save} | {check}] | {what:skill} | {save}"
    found = action.speech.longest("{series} [total] (to save | {for_a_roll} (" + roll + "))", action.speech.at)
    if found is None:
        return False
    action.name = found[1].get("what", "")
    is_check = action.name in ALL_SKILLS or ("check" in found[1] and action.name in ABILITIES)
    return action.begin("check" if is_check else "save")


@OPENINGS.on("keep~|maintain~|hold~ [{article}] concentration")
def _keeps(action: Action, said: Said) -> bool:
    action.name, action.strike.outcome = "concentration", "success"
    return action.begin("save")


# The actor's own weapons and powers beat other meanings of their words.


@OPENINGS.on("[use~|make~] [{article}] {weapon} attack~", "[use~|make~] [{article}] {weapon}")
def _weapon(action: Action, said: Said) -> bool:
    actor, weapon = action.actor, said["weapon"]
    if actor and action.speech.state.turn != actor.id and actor.power(f"{weapon.name} Attack"):
        return action.cost != "reaction" and action.use(actor.power(f"{weapon.name} Attack") or weapon)
    action.weapon = weapon.name
    return action.begin("attack")


@OPENINGS.on("breathe~ [{kinds} | {word} &(on|at|over|,)] | [use~] [{article}] breath [weapon|attack]")
def _breath(action: Action, said: Said) -> bool:
    own = [each for each in (action.actor.powers if action.actor else ()) if "breath" in each.name.lower()]
    kind = said.get("kinds", [said.get("word", "")])[0]
    found = [each for each in own if not each.is_trait and kind in f"{each.name} {each.words}".lower()]
    return bool(found) and action.use(action.speech.choose(*found))


@OPENINGS.on("[use~|activate~] [{article}] {power:own_power} [action]")
def _power(action: Action, said: Said) -> bool:
    power: Activity = said["power"]
    if power.name.lower() in EVERYDAY_VERBS and len(action.speech.phrase) == 1:
        return False
    is_rider = power.adds_to_a_hit or power.name == "Reckless Attack"
    if is_rider and not {"hit", "ranged", "damage"} & set(power.words) and action.speech.sees("[on] ({one} | {him})"):
        action.using.append(power)
        return action.begin("attack")
    return action.use(power)


@OPENINGS.on("[{verb}] [{article}] ({nth} level | level {n}) &{word}", "upcast~", "{verb}")
def _own_verb(action: Action, said: Said) -> bool:
    """The ruleset's own verb. After `cast`, `item` and `act` comes a name, which need not be a known one."""
    speech = action.speech
    action.begin(said.get("verb", "cast"))
    action.words += [f"level={said.get('nth') or said['n']}"] if {"nth", "n"} & set(said) else []
    named = (
        speech.take("[{article}] ({power} | {new_name})")
        if action.verb.target == "list" and action.verb.has_late_target
        else None
    )
    if named:
        action.power = named.get("power")
        action.name = quoted(action.power.name if action.power else named["new_name"])
    return True


# Attacks and grips.


def _is_named_for(weapon: str, verb: str) -> bool:
    return weapon.endswith((verb, f"{verb}er"))


@OPENINGS.on("{word}")
def _weapon_as_verb(action: Action, said: Said) -> bool:
    """`bites`, though it was given no bite; and `clubs`, if it has a greatclub."""
    forms = [each for each in stems(said["word"]) if len(each) > 2]
    held = action.actor.weapons if action.actor else ()
    own = [each.name for each in held if any(_is_named_for(key(each.name), form) for form in forms[1:])]
    action.weapon = own[0] if len(own) == 1 else next((form for form in forms if form in _NATURAL), "")
    return bool(action.weapon) and action.begin("attack")


OPENINGS.table(
    _verb,
    {
        "hit~ | land~ a|an hit|attack|blow": "attack hit",
        "crit~ | critically hit~ | (score~|land~) a crit|critical [hit]": "attack crit",
        "kill~|slay~ | finish~ [off] &{one} | cut~ down": "attack kill",
        "miss~|whiff~": "attack miss",
        "shoot~|fire~|loose~|shot|shots [off] [[{article}] arrow|bolt &at]": "attack ranged",
        "throw~|hurl~|toss~|fling~|lob~ !{one} &([{article}] ({weapon} | {power} | {new_name}) at)": "attack ranged",
        "stab~|swing~|slash~|hack~|smash~|bash~|whack~|slice~|chop~|swipe~|lunge~|thrust~|club~|maul~": "attack melee",
        "strike~ | lash~ out": "attack",
        "punch~|kick~|headbutt~|elbow~ | {unarmed}": "attack unarmed",
        "grab~|seize~|wrestle~ [hold of]": "grapple",
        "knock~|shove~|push~ {whom} (prone|down|over | to the ground)": "trip",
        "(knock~|shove~|push~) (prone|down|over)": "trip",
        "stand~|get~ [back] up [from prone] | get~ [back] on|to {article} ft": "stand",
        "let~ go | let~ {whom} go | put~|set~ ({whom} down | down {whom})": "release",
        "(break~|wriggle~|squirm~|pull~|get~|struggle~|slip~|twist~) free|loose|out [from|of] | escape~ from"
        " | break~ {article} grapple|grip|hold": "escape",
    },
)


@OPENINGS.on("[make~|take~|get~] [{article}] (aoo | opportunity attack~ | attack of opportunity)")
def _opportunity(action: Action, said: Said) -> None:
    if not action.begin("aoo"):
        action.cost = "reaction"
        action.begin("attack")


@OPENINGS.on("(pick~|lift~|scoop~) ({whom} up | up {whom}) | lift~ {whom}")
def _picks_up(action: Action, said: Said) -> bool:
    """Lifting a friend, or one who is helpless, is no contest and no attack."""
    action.targets = said.get("one") or action.speech.referent(said["him"], hostile=False)
    if action.targets and _lets_itself(action, action.targets[0]):
        action.cost = action.cost or "free"
        action.roll_of(None).words.append("willing")
    return bool(action.targets) and action.begin("grapple")


@OPENINGS.on("drop~ {one}")
def _drops(action: Action, said: Said) -> bool:
    """One that it holds is let go of, and a foe is felled."""
    if action.actor and action.speech.state.grip(action.actor.id, said["one"][0].id):
        return _verb(action, "release", said)
    return not _lets_itself(action, said["one"][0]) and _verb(action, "attack kill", said)


@OPENINGS.on("carry~|drag~|haul~ {whom} {way}")
def _carries(action: Action, said: Said) -> bool:
    action.targets = said.get("one") or action.speech.referent(said["him"], hostile=False)
    if not action.begin("drag") and action.begin("move"):
        action.words.append("along")
        action.roll_of(None).words += ["willing"] * any(_lets_itself(action, each) for each in action.targets)
    return True


def _lets_itself(action: Action, other: Creature) -> bool:
    return other.incapacitated or bool(action.actor and action.actor.team == other.team)


# Moving, and deeds that are only told.


@OPENINGS.on(
    "{how:rises} [up] {n} ft|' [up|higher | into the air]",
    "{how:sinks} {n} ft|'",
    "fly~ {n} ft|' ({how:rises} | {how:sinks})",
)
def _flies(action: Action, said: Said) -> bool:
    actor = action.actor
    if actor is None:
        return False
    change = int(said["n"]) * (-1 if "down" in said["how"] or said["how"].startswith(("de", "di")) else 1)
    action.words.append(f"ft={said['n']}")
    action.then.append(f"set {action.speech.listed([actor])} altitude={max(actor.altitude + change, 0)}")
    return action.begin("walk")


@OPENINGS.on(
    "{moves} {way} [{towards} {prose}] [,] [another] {n} [ft|'] {way} [{towards} {prose}]",
    "{any_verb} {way} {n} ft|' {way} [{towards} {prose}]",
)
def _walks(action: Action, said: Said) -> bool:
    if "any_verb" in said and action.speech.longest("{power}", action.speech.start):
        return False
    action.words.append(f"ft={said['n']}")
    return action.begin("walk")


@OPENINGS.on("({moves} ({way} {towards} {prose} | back|away|off|forward|closer|in) | {deed} !{one} {prose}) {end}")
def _deed(action: Action, said: Said) -> bool:
    """There is no map and no inventory, so it is logged as it was said."""
    speech = action.speech
    if not speech.start:  # With nobody before it, `back to the top` is no deed.
        return False
    action.name, action.cost = quoted(spelled(speech.words[speech.start : speech.at])), action.cost or "free"
    return action.begin("act")


@OPENINGS.on("hold~ [{article}] action|attack", "ready~")
def _readies(action: Action, said: Said) -> bool:
    speech = action.speech
    is_held = speech.word(speech.at - 1) in ("action", "attack")
    action.name = quoted(" ".join(["Ready", *([] if is_held else rest_as_typed(speech))]).replace('"', ""))
    return action.begin("act")


# Potions, and other powers.


@OPENINGS.on(
    "drink~|quaff~|chug~|down~|use~ [{article}] {potion} !of",
    "(feed~|give~|administer~) ({whom} {article} {potion} | {article} {potion} to {whom})",
    "pour~ {article} {potion} into|down|in {whom} ['s] [throat|mouth]",
)
def _potion(action: Action, said: Said) -> bool:
    """A potion with no more said is one of healing, unless the only one that it has is another."""
    speech, name = action.speech, said["potion"]
    own = [each for each in (action.actor.powers if action.actor else ()) if "potion" in each.name.lower()]
    is_bare = not {"healing", "health"} & set(speech.phrase)
    power = speech.choose(*own) if is_bare and own and not any(each.name == name for each in own) else None
    action.targets = said.get("one") or speech.referent(said.get("him"), hostile=False)
    power = power or (action.actor and action.actor.power(name)) or speech.vocabulary.power(name)
    return power is not None and action.use(power)


@OPENINGS.on("drink~|quaff~ [{article}] ({power} | {new_name})")
def _drinks(action: Action, said: Said) -> bool:
    return _named(action, "item", said)


@OPENINGS.on("heal~ ({who} | {him} | {himself}) [for {amount}] with|using [{article}] ({power} | {new_name})")
def _heals_with(action: Action, said: Said) -> bool:
    selves = [action.actor] if action.actor and "himself" in said else []
    action.targets = said.get("who") or selves or action.speech.referent(said["him"], hostile=False)
    action.words += [f"heal={said['amount'].dice}"] if "amount" in said else []
    action.heals = True
    return _named(action, "act", said)


@OPENINGS.on("(turn~|shift~|change~|transform~|wildshape~) &into")
def _shifts(action: Action, said: Said) -> bool:
    power = action.actor and action.actor.power("Wild Shape")
    return action.use(power) if power else False


@OPENINGS.on("inspire~")
def _inspires(action: Action, said: Said) -> bool:
    power = (action.actor and action.actor.power("Bardic Inspiration")) or None
    return power is not None and action.use(power)


@OPENINGS.on("give~|grant~ ({who} | {him}) [{article}] {power}")
def _gives(action: Action, said: Said) -> bool:
    action.targets = said.get("who") or action.speech.referent(said["him"], hostile=False)
    return action.use(said["power"])


_BEFORE_A_POWER = (
    "use~|add~|spend~|give~|place~|move~|activate~|invoke~|channel~|enter~|take~|do~|pop~|burn~|try~|unleash~"
    " | put~ [up] | go~|fly~ into | throw~|bring~ up | let~ loose"
)
OPENINGS.on(f"[{_BEFORE_A_POWER}] [{{article}}] {{power}} [action]")(_power)
OPENINGS.on("use~ [{article}] {power:some_power}", "{power:some_power}")(_power)


@OPENINGS.on("use~ [{article}] !([{nth}|extra|other|next|last] {verb} ({end} | on|at|against)) {new_name}")
def _new_power(action: Action, said: Said) -> bool:
    if weapons.words_for(said["new_name"], action.speech.vocabulary.edition):
        action.weapon = said["new_name"]
        return action.begin("attack")
    return _named(action, "act", said)


# Any verb will do, where the rest leaves no doubt.


@OPENINGS.on("{any_verb} {way} [at] ({who} | {him}) with [{article}] ({weapon} | {power})")
def _with_means(action: Action, said: Said) -> bool:
    """`zaps the ogre with ray of frost`"""
    power = said.get("power")
    if power and "extra" not in power.words:
        action.use(power)
    else:
        action.weapon, action.using = said["weapon"].name if "weapon" in said else "", [power] if power else []
        action.begin("attack")
    action.targets = said.get("who") or action.speech.referent(said["him"], action.is_hostile)
    return True


@OPENINGS.on("{any_verb} &([at] {whom} [with|at {edge}] [,] [and|but] ({rolling} {series} to hit | {outcome}))")
def _to_hit(action: Action, said: Said) -> bool:
    return not action.speech.longest("{power}", action.speech.start) and action.begin("attack")


@OPENINGS.on("roll~|get~ [a|an] &({series} to hit [on|against] {whom})")
def _rolls_to_hit(action: Action, said: Said) -> bool:
    return action.begin("attack")


@OPENINGS.on("{any_verb} [{prose}] [,] &({rolling} {n} [on|for] {skill} | {skill} [{check}] {n})")
def _with_a_skill(action: Action, said: Said) -> bool:
    """`searches the body, 15 investigation`"""
    return not action.speech.longest("{power}", action.speech.start)


def _named(action: Action, verb: str, said: Said) -> bool:
    if "power" in said:
        return action.use(said["power"])
    action.name = quoted(said["new_name"])
    return action.begin(verb)


@OPENINGS.on(
    "try~|attempt~|want~|decide~ to | {is} going to | go~ to | make~|take~|roll~ [{article}] | use~ {article} action to"
    " | use~ [{article}] &{verb} | get~|have~ [a|an] &{n} | , | and|then|now|will|gonna"
)
def _lead_in(action: Action, said: Said) -> None:
    pass


def read(action: Action) -> bool:
    """Read up to the verb. After a cost, any name will do for a power's, unless it is a slip for a verb."""
    speech = action.speech
    speech.verb = None
    while speech.verb is None and OPENINGS.follow(speech, action):
        pass
    if speech.verb is None and not _number_first(action) and action.cost and speech:
        first = speech.words[speech.at].token.text
        is_slip = first.islower() and slip_for(first, [*speech.vocabulary.actions, *_NATURAL, "shoot", "stab"])
        if not is_slip and (said := speech.take("{new_name}")):
            _named(action, "act", said)
    return speech.verb is not None
