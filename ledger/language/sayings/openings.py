"""How an action starts: who acts, at what cost, and with which verb, weapon or power."""

from ledger.base.names import key, slip_for
from ledger.base.refusal import Unknown
from ledger.base.text import quoted
from ledger.language.resolver import EVERYDAY_VERBS
from ledger.language.sayings.action import LEGENDARY, Action
from ledger.language.sayings.heard import spelled, stems
from ledger.language.sayings.line import rest_as_typed
from ledger.language.sayings.patterns import Said
from ledger.language.sayings.speech import Phrases
from ledger.library import weapons
from ledger.model.creature import Creature

OPENINGS = Phrases[Action]()
COSTS = {
    "{paying} (bonus [action] | off-hand | off hand | cunning action | nimble escape)": "bonus",
    "{paying} (free [action] | lair action)": "free",
    "{paying} legendary [action~] !resistance": LEGENDARY,
    "{paying} (reaction | readied [action] | held action) | react~ [with|by]": "reaction",
}
_NATURAL = ("bite", "claw", "sting", "slam", "gore")


def _verb(action: Action, meant: str, said: Said) -> bool:
    """`meant` is the verb, which a power that was named replaces, and then any plain words.

    Among them may be: `hit`, `miss`, `crit`, `kill`, `ranged`, `melee`, `unarmed`, and `friend` for whom `him` is.
    """
    verb, *how = action.speech.filled(meant, said).split()
    if not (action.use(said["power"]) if "power" in said else action.begin(verb)):
        return False
    action.name = quoted(said["name"]) if "name" in said else action.name
    action.targets += action.speech.whom(said, hostile="friend" not in how)
    action.words += [each for each in how if "=" in each]
    action.struck = bool({"hit", "miss", "crit", "kill"} & set(how))
    action.strike.outcome = "failure" if "miss" in how else "success" * action.struck
    action.strike.critical, action.downs = "crit" in how, "kill" in how
    action.reach = next((each for each in how if each in ("ranged", "melee")), "")
    fists = (each.name for each in action.held if each.name in ("Fist", "Unarmed Strike"))
    action.weapon = said["weapon"].name if "weapon" in said else next(fists, "unarmed") * ("unarmed" in how)
    return True


# Before the verb.


@OPENINGS.on("{one} ['s]", "{alike} ['s]", "{who} [all|both|each]")
def _actor(action: Action, said: Said) -> bool:
    """Of several goblins, `the goblin` is the one whose turn it is."""
    speech = action.speech
    found = said.get("one") or said.get("who") or [each for each in said["alike"] if each.id == speech.state.turn]
    if action.names_actor or not found or ("," in speech.phrase and "and" not in speech.phrase):
        return False
    speech.actor, action.actors, action.names_actor = found[0], found, True
    return True


@OPENINGS.on("{he} ['s|'re]")
def _pronoun(action: Action, said: Said) -> bool:
    action.by_pronoun = not action.names_actor
    return action.by_pronoun


def pays(action: Action, cost: str, said: Said) -> bool:
    """After the verb, a cost between a comma and another verb starts a new sentence."""
    speech = action.speech
    is_next = speech.verb and speech.after(",", "and", "then") and speech.sees("to | [,] {verb}|{power}|{weapon}")
    if fits := action.cost in ("", cost) and (said.get("n", "1") == "1" or cost == LEGENDARY) and not is_next:
        action.cost = cost
    return fits


OPENINGS.table(pays, {pattern + " [to|on|for] &{word}": cost for pattern, cost in COSTS.items()})


@OPENINGS.on("[use~] action surge~ [to|and|,] &{word}")
def _uncounted_surge(action: Action, said: Said) -> bool:
    """Where its uses are counted, it is a step of its own."""
    return not (action.actor and action.actor.power("Action Surge")) and pays(action, "free", said)


@OPENINGS.on("recklessly | go~ reckless")
def recklessly(action: Action, said: Said) -> None:
    action.using.append("Reckless Attack")
    if not action.speech.verb and action.speech.sees("on|at|against"):
        action.begin("attack")


@OPENINGS.on("again &{word}")
def _once_more(action: Action, said: Said) -> bool:
    action.again = action.speech.last_action("attack") is not None
    return action.again and action.begin("attack")


@OPENINGS.on(
    "[make~|take~|use~] [{article}] ({nth}|another|extra|next|last) (&(attack|swing|shot | {weapon}) | 1 &{outcome})",
    "[make~|take~] {n} [more] &([{weapon}] attacks|swings|shots)",
)
def _further(action: Action, said: Said) -> bool:
    action.again = "n" not in said or "more" in action.speech.phrase
    return "n" not in said or action.repeat(int(said["n"]))


# Saves and checks.


def _roll(action: Action, verb: str, said: Said) -> bool:
    action.name, how = said.get("what", ""), stems(said.get("how", ""))
    action.words += action.speech.filled("dc={dc}", said).split()
    # `makes her save` says that she passed, unless a number follows. `makes a save` does not.
    made = "make" in how and said.get("whose", "a") not in ("a", "an", "another")
    made = made and not any(each.word.isdigit() for each in action.speech.words[action.speech.at :])
    passed = made or not said.keys().isdisjoint(("passes", "kept", "shakes"))
    action.strike.outcome = "failure" if "fails" in said else "success" if passed else ""
    return action.begin(verb)


OPENINGS.table(
    _roll,
    {
        "{making} ({what:ability} {save} | {save} [on] {what:ability} | {what:death} [{save}|roll])": "save",
        "{making} {what:concentration} [{save} | {check}] | {kept} [{article}] {what:concentration}": "save",
        "{making} {save} (for|on | to keep|maintain) {what:concentration}": "save",
        "{how:makes} [on] [{whose:article}] [dc {dc:n}] {save}": "save",
        "{how:makes} &(against [{article}] {new_name}) | {save} | saved | {shakes}": "save",
        "{making} ({a_check} | check~ ({what:skill} | {what:ability}))": "check",
    },
)


def _number_first(action: Action) -> bool:
    """`gets a 14 on her dex save`. The details take it from the number on."""
    rolls = "{check:a_check} | {what:rolled_for} | {save}"
    found = action.speech.longest(
        "[nat] {series} [total] (to save | {ending} | {for_a_roll} (" + rolls + "))", action.speech.at
    )
    return found is not None and _roll(action, "check" if "check" in found[1] else "save", found[1])


# The actor's own weapons and powers beat other meanings of their words.


@OPENINGS.on("[use~|make~] [{article}] {weapon} [attack~|strike~|{swings} | {missile}]")
def _weapon(action: Action, said: Said) -> bool:
    actor, name = action.actor, said["weapon"].name
    legendary = actor and (actor.power(f"{name} Attack") or actor.power(f"{name} (legendary)"))
    if actor and legendary and action.speech.state.turn != actor.id:
        return action.cost != "reaction" and action.use(legendary)
    return _verb(action, "attack", said)


@OPENINGS.on("breathe~ [{kinds} | {word} &(on|at|over|,)] | [use~] [{article}] breath [weapon|attack]")
def _breath(action: Action, said: Said) -> bool:
    own = [each for each in (action.actor.powers if action.actor else ()) if "breath" in each.name.lower()]
    kind = said.get("kinds", [said.get("word", "")])[0]
    found = [each for each in own if not each.is_trait and kind in f"{each.name} {each.words}".lower()]
    return bool(found) and action.use(action.speech.choose(*found))


@OPENINGS.on("[use~|activate~] [{article}] {power:own_power} [action]")
def _power(action: Action, said: Said) -> bool:
    speech, power = action.speech, said["power"]
    if power.name.lower() in EVERYDAY_VERBS and len(speech.phrase) == 1:
        return False
    if power.name.lower() == "attack" and action.actor and speech.state.turn in (None, action.actor.id):
        return False  # That is a legendary action, and this is the verb.
    is_rider = power.adds_to_a_hit or power.name == "Reckless Attack"
    if not (is_rider and not {"hit", "ranged", "damage"} & set(power.words) and speech.sees("[on] {whom}")):
        return action.use(power)
    may_add = speech.last_action("attack") and speech.sees("[on] {whom} [,] [for] {amounts} {end}")
    if may_add and speech.choose(False, True):  # `smites the ogre for 14` may be about the hit that it has just made.
        return action.use(power)
    action.using.append(power)
    return action.begin("attack")


@OPENINGS.on("[{verb}] [{article}] {a_level} &{word}", "upcast~", "{verb}")
def _own_verb(action: Action, said: Said) -> bool:
    """The ruleset's own verb. After `cast`, `item` and `act` comes a name, which need not be a known one."""
    _verb(action, said.get("verb", "cast") + " level={level}", said)
    is_named = action.verb.target == "list" and action.verb.has_late_target
    if is_named and (named := action.speech.take("[{article}] {a_power}")):
        action.power = named.get("power")
        action.name = quoted(action.power.name if action.power else named["name"])
    return True


# Attacks and grips.


@OPENINGS.on("{word}")
def _weapon_as_verb(action: Action, said: Said) -> bool:
    """`bites`, though it was given no bite; and `clubs`, if it has a greatclub."""
    forms = [each for each in stems(said["word"]) if len(each) > 2]
    endings = (*forms[1:], *(f"{each}er" for each in forms[1:]))
    own = [each.name for each in action.held if key(each.name).endswith(endings)]
    natural = () if action.speech.slot("some_power", action.speech.start) else _NATURAL
    action.weapon = own[0] if len(own) == 1 else next((form for form in forms if form in natural), "")
    return bool(action.weapon) and action.begin("attack")


OPENINGS.table(
    _verb,
    {
        "hit~ | land~ a|an hit|attack|blow": "attack hit",
        "crit~ | critically hit~ | (score~|land~) a crit|critical [hit]": "attack crit",
        "kill~|slay~ | finish~ [off] &{one} | cut~ down": "attack kill",
        "miss~|whiff~": "attack miss",
        "shoot~|fire~|loose~|shot|shots [off] [{missile}]": "attack ranged",
        "throw~|hurl~|toss~|fling~|lob~ !{one} &([{article}] ({weapon} | {a_power}) at)": "attack ranged",
        "{swings}": "attack melee",
        "strike~ | lash~ out | roll~|get~ [a|an] &({series} to hit [on|against] {whom})": "attack",
        "punch~|kick~|headbutt~|elbow~ | {unarmed}": "attack unarmed",
        "grab~|seize~|wrestle~ [hold of]": "grapple",
        "knock~|shove~|push~ ({whom} (prone|down|over | to the ground) | prone|down|over)": "trip",
        "stand~|get~ [back] up [from prone] | get~ [back] on|to {article} ft": "stand",
        "let~ go | let~ {whom} go | put~|set~ ({whom} down | down {whom})": "release",
        "(break~|wriggle~|squirm~|pull~|get~|struggle~|slip~|twist~) free|loose|out [from|of] | escape~ from"
        " | break~ {article} grapple|grip|hold": "escape",
    },
)


@OPENINGS.on("{opportunity}")
def _opportunity(action: Action, said: Said) -> None:
    if not action.begin("aoo"):
        action.cost = "reaction"
        action.begin("attack")


@OPENINGS.on("(pick~|lift~|scoop~) ({whom} up | up {whom}) | lift~ {whom}")
def _picks_up(action: Action, said: Said) -> bool:
    """Lifting a friend, or one who cannot act, is no contest and no attack."""
    if _verb(action, "grapple friend", said) and any(_lets_itself(action, each) for each in action.targets):
        action.cost = action.cost or "free"
        action.roll_of(None).words.append("willing")
    return bool(action.targets)


@OPENINGS.on("drop~ {who:one}")
def _drops(action: Action, said: Said) -> bool:
    """One that it holds is let go of, and a foe is felled."""
    if action.actor and action.speech.state.grip(action.actor.id, said["who"][0].id):
        return _verb(action, "release", said)
    return not _lets_itself(action, said["who"][0]) and _verb(action, "attack kill", said)


@OPENINGS.on("carry~|drag~|haul~ {whom} {way}")
def _carries(action: Action, said: Said) -> None:
    if not _verb(action, "drag friend", said) and _verb(action, "move friend", said):
        action.words.append("along")
        action.roll_of(None).words += ["willing"] * any(_lets_itself(action, each) for each in action.targets)


def _lets_itself(action: Action, other: Creature) -> bool:
    return other.incapacitated or bool(action.actor and action.actor.team == other.team)


# Moving, and deeds that are only told.


@OPENINGS.on("{flight} [with|carrying {whom}]")
def _flies(action: Action, said: Said) -> bool:
    action.begin("walk")
    if "whom" in said:
        _carries(action, said)
    if actor := action.actor:
        altitude = max(actor.altitude + int(said["n"]) * (-1 if "sinks" in said else 1), 0)
        line = f"set {action.speech.listed([actor, *action.targets])} altitude={altitude}"
        action.then += [line] * (altitude != actor.altitude)
    return action.add("ft={n}", said)


@OPENINGS.on(
    "{moves} ({way} {towards} {prose} | back|away|off|forward|closer|in) {end}",
    "({deed} {a_thing} | take~ cover [{prose}]) {end}",
)
def _deed(action: Action, said: Said) -> bool:
    """There is no map and no inventory, so it is logged as it was said."""
    speech = action.speech
    if not speech.start:  # With nobody before it, `back to the top` is no deed.
        return False
    deed, is_aloft = spelled(speech.words[speech.start : speech.at]), action.actor and action.actor.altitude
    if speech.longest("{sinks} | drop~ down" if is_aloft else "fly~ up|upward !to", speech.start):
        raise Unknown(f"{deed} changes its height.", hint="Say by how much, as in: flies up 10 feet. Or say: lands")
    action.cost, action.only_told = action.cost or "free", True
    return _verb(action, "act", {"name": deed})


@OPENINGS.on("hold~ [{article}] action|attack", "ready~")
def _readies(action: Action, said: Said) -> bool:
    what = [] if action.speech.phrase[1:] else rest_as_typed(action.speech)
    return _verb(action, "act", {"name": " ".join(["Ready", *what]).replace('"', "")})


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
    power = power or speech.power(name)
    return power is not None and _verb(action, "item friend", said | {"power": power})


@OPENINGS.on("heal~ ({whomever} | {himself}) [[for] {dice} [{noun}]] with|using [{article}] {a_power}")
def _heals_with(action: Action, said: Said) -> bool:
    action.heals = True
    return _verb(action, "act friend heal={dice}", said)


OPENINGS.table(
    _verb,
    {
        "{moves} {way} [{towards} {prose}] [,] [another] {n} [ft|'] {way} [{towards} {prose}]": "walk ft={n}",
        "!{power} {any_verb} {way} {n} ft|' {way} [{towards} {prose}]": "walk ft={n}",
        "!{power} {any_verb} &([at] {whom} [with|at {edge}] [,] [and|but] {came_out})": "attack",
        "{regains}|get~ {article} {a_level} [spell] slot [back] with|using|from {power}": "act level={level}",
        "drop~ a|an {power} &on|at": "cast",
        "drink~|quaff~ [{article}] {a_power}": "item",
        "give~|grant~ {whomever} [{article}] {power}": "act friend",
    },
)
OPENINGS.on("[{invokes}] [{article}] {power} [action]", "[use~ [{article}]] {power:some_power}")(_power)


@OPENINGS.on("use~ [{article}] !([{nth}|extra|other|next|last] {verb} ({end} | on|at|against)) {name:new_name}")
def _new_power(action: Action, said: Said) -> bool:
    if weapons.words_for(said["name"], action.speech.vocabulary.edition):
        action.weapon = said["name"]
        return action.begin("attack")
    return _verb(action, "act", said)


# Any verb will do, where the rest leaves no doubt.


@OPENINGS.on("{any_verb} {way} [at] {whomever} with [{article}] ({weapon} &{word} | {power})")
def _with_means(action: Action, said: Said) -> bool:
    """`zaps the ogre with ray of frost`. A weapon needs more to follow, since one may only be threatened with it."""
    if "power" in said and said["power"].adds_to_a_hit:
        action.using.append(said.pop("power"))
    is_kind = "power" in said and not said["power"].is_harmful
    return _verb(action, "attack" + " friend" * is_kind, said)


@OPENINGS.on(
    "try~|attempt~|want~|decide~ to | {is} going to | go~ to | make~|take~|roll~ [{article}]",
    "use~ {article} action to | use~ [{article}] &{verb} | get~|have~ [a|an] &{n}|nat | , | and|then|now|will|gonna",
    "spend~|use~|burn~ a|1 (ki|focus|sorcery [point~] | [{level:nth} level] [spell] slot) on|for|to",
    "!([{word} to] {power}) {any_verb} [{prose}] [,] &({rolling} {n} [on|for] {skill} | {skill} [{check}] {n})",
)
def _lead_in(action: Action, said: Said) -> None:
    """A power knows its own cost, and `searches the body` adds nothing to `15 investigation`."""
    action.words += action.speech.filled("level={level}", said).split()


def read(action: Action) -> bool:
    """Read up to the verb. After a cost, any name will do for a power's, unless it is a slip for a verb."""
    speech = action.speech
    speech.verb = None
    while speech.verb is None and OPENINGS.follow(speech, action):
        pass
    if speech.verb is None and not _number_first(action) and action.cost and speech:
        first = speech.words[speech.at].token.text
        is_slip = first.islower() and slip_for(first, [*speech.vocabulary.actions, *_NATURAL, "shoot", "stab"])
        if not is_slip and (said := speech.take("{name:new_name}")):
            _verb(action, "act", said)
    return speech.verb is not None and (not action.actors[1:] or action.repeat(len(action.actors)))
