"""Whole sentences that stand for GM lines: what befalls someone, whose turn it is, rests, gear and setting up."""

from itertools import takewhile

from ledger.base import names
from ledger.base.english import singular
from ledger.base.refusal import Refusal, Unknown
from ledger.base.text import quoted, typed
from ledger.language import writing
from ledger.language.sayings import gm_lines
from ledger.language.sayings.patterns import Said
from ledger.language.sayings.speech import Phrases, Speech, Who
from ledger.library import weapons
from ledger.model import events as e
from ledger.model.activity import Activity
from ledger.model.creature import Creature
from ledger.model.step import Step


class News:
    """The plain lines of one sentence."""

    def __init__(self, speech: Speech) -> None:
        self.speech = speech
        self.lines: list[str] = []

    def say(self, template: str, said: Said) -> bool:
        """Add a line, with any more of its verb's words that follow. The sentence must end there."""
        speech = self.speech
        if "he" in said and "who" not in said:
            if not (found := speech.involved() or list(filter(None, [speech.actor]))):
                return False
            said = said | {"who": Who([speech.choose(*(found[:-1] or found if "dead" in template else found))])}
        line = speech.filled(template, said)
        verb = line.partition(" ")[0]
        has_more = verb in speech.vocabulary.gm_lines and not speech.sees("{and} {n}")
        more = gm_lines.stats(speech, verb) if has_more else []
        if not speech.sees("{end}"):
            return False
        self.lines.append(" ".join([line, *more]))
        speech.mentioned = said.get("who", speech.mentioned)
        return True


NEWS = Phrases[News]()

NEWS.table(
    News.say,
    {
        "{subject} (die~ | dead | {is} dead|killed|slain|destroyed)": "set {who} dead",
        "kill {who} !{word}": "set {who} dead",
        "{subject} ({is} knocked out | pass~ out)": "set {who} unconscious",
        "{subject} (stabilize~|stabilise~ | {is} stable|stabilized|stabilised)": "set {who} stable",
        "{one} stabilize~|stabilise~ {who}": "set {who} stable",
        "{subject} [{is}] surprised | {named} surprise~ {who}": "set {who} surprised",
        "{subject} wake~ [up]": "set {who} unconscious=no",
        "{subject} (land~ | come~ down) [!at ({towards} | on) {prose}]": "set {who} altitude=0",
        "{subject} (dive~|swoop~|fly~|descend~) [back] [down] to the ground|floor": "set {who} altitude=0",
        "{subject} {is} [flying|hovering] {n} ft|' (up | in the air)": "set {who} altitude={n}",
        "{who:one} {is} grappled|grabbed by {one}": "impose {one} {who}",
        "{who} {is} frightened|afraid of {one}": "effect {who} frightened by={one}",
        "{who} mount~ {one} | {who} get~|climb~ on|onto {one}": "set {who} mount={one}",
        "{subject} dismount~": "set {who} mount=none",
        "{subject} ({is} (at | down to | back to) | drop~ to | have~) {n} {hp} [left]": "set {who} hp={n}",
        "{subject} (({is} down | drop~) to | {is} at) {n}": "set {who} hp={n}",
        "{subject} (go~ down | {is} down | drop~ | collapse~)": "set {who} hp=0",
        "{subject} gain~|get~ {dice} (temp [{hp}] | thp)": "heal {who} {dice} temporary",
        "[{one}] give~ {who} {dice} (temp [{hp}] | thp)": "heal {who} {dice} temporary",
        "{subject} fall~ [for] {n} ft|'": "fall {who} ft={n}",
        "{subject} fall~ (out of | from) the air|sky": "fall {who}",
        "{subject} (leave~|flee~|surrender~ | get~ away) [[from] ({fight} | the room)]": "remove {who}",
        # On its own turn, one that runs off may only be moving.
        "{subject} (give~ up | {is} gone) | !({acting} run~) {who} run~ away|off": "remove {who}",
        "{who} (enter~ | step~|move~|walk~|run~|go~ into | {is} in) {an_area}": "enter {who} {area} by={by}",
        "{who} {leaves} {an_area}": "leave {who} {area} by={by}",
        "{subject} (drop~|end~|stop~|break~ [{article}] concentration|concentrating)": "effect {who} concentration off",
        "{subject} ((turn~|change~|shift~|go~) back | revert~) [to|into [{article}] {prose}]": "effect {who} shape off",
        "{subject} drop~|end~|leave~ [out of] [{article}] (wild shape | [beast] form|shape)": "effect {who} shape off",
        "{who} {is} [in] (the party | [the] pcs|players | a pc|player | player character~)": "set {who} pc",
        "the party is {who}": "set {who} pc",
        "{who} {is} (on {article} side | our side | with the party | [an] ally|allies)": "set {who} side=party",
        "{who} (go~|act~|{is} (on|at) [init] [count] | ['s] init [is|of] | have~ init) {n}": "set {who} init={n}",
        "{one} delay~|wait~ [{article} turn] until after {other:one}": "delay {other}",
        # Rests and time.
        "[{we}] [take~|have~|finish~] {a_rest} [for everyone|all | overnight]": "rest {length}",
        "{who} [take~|have~|finish~] {a_rest} | {a_rest} for {who}": "rest {length} {who}",
        "[{we}] (take~ an hour 's rest | rest~ for an|1 hour)": "rest short",
        "[{we}] (sleep~|rest~|camp~ for the night)": "rest long",
        "half an hour (pass~ | go~ by | later) | [{we}] wait~ [for] half an hour": "wait 30 minutes",
        "{count} {time} (pass~ | go~ by | later)": "wait {count} {time}",
        "[{we}] wait~ [for] {count} {time}": "wait {count} {time}",
        # The start and the end.
        "([roll~ [for]] init [order] | order) [{is} | ,] {initiatives}": "order {initiatives}",
        "start~|begin~ {fight} | {fight} start~|begin~ | [everyone] roll~ [for] init": "order",
        "{fight} ([{is}] over|done | end~) | (end [of] | that 's) {fight}": "end",
        "end [of] [the] turn | next turn|up|player|creature | done | that 's (it|all | {article} turn)": "next",
    },
)


# Damage and healing.


@NEWS.on(
    "({subject} (take~|lose~|suffer~ | {is} hit|hurt for) | damage {who} [for|by]) [another] {amounts} [{source}]",
    "{subject} {is} hit {source} for {amounts}",
    "[[{one} | {article} {prose}] deal~] {amounts} to {who} [{source}]",
)
def _hurt(news: News, said: Said) -> bool:
    """What it came from only adds colour, unless that is a creature or a spell."""
    first, speech = said["amounts"][0], news.speech
    may_heal = first.noun == "temp" or (first.noun == "hp" and speech.word(speech.start)[:1].isdigit())
    if may_heal or any(each.rider for each in said["amounts"]):
        return False
    if "prose" in said and names.slip_for(said["prose"].split()[-1], speech.resolver.ids):
        return False
    magical = " magical" * bool("power" in said and said["power"].magical)
    return news.say("damage {who} {total} by={one}" + magical, said | {"total": gm_lines.amounts(said)})


@NEWS.on(
    "{subject} ({regains} | regenerate~ | {is} healed) [for|by] {amounts} [{source}]",
    "{subject} get~ {amounts} back",
    "([{one}] heal~ {who} | {one} heal~ {himself}) [for|by] {amounts} [from|by {one}]",
)
def _healed(news: News, said: Said) -> bool:
    if any(each.type or each.noun in ("damage", "temp") for each in said["amounts"]):
        return False
    said = said | {"who": said["one"]} if "himself" in said else said
    return news.say("heal {who} {total} by={one}", said | {"total": gm_lines.amounts(said)})


# Conditions and effects.


@NEWS.on(
    "{subject} [{is} | fall~|drop~|go~|become~|get~|turn~] [knocked] {kinds}",
    "{subject} {is} {not} ({kinds} | {state}) {anymore}",
)
def _becomes(news: News, said: Said) -> bool:
    """With an ending or a source, it is an effect."""
    kinds = said.get("kinds") or [said["state"]]
    if not (kinds[1:] or "not" in said) and news.speech.sees("[,] (until | for {rounds} | by {one})"):
        return news.say(f"effect {{who}} {kinds[0]}", said)
    fits = all(map(news.speech.vocabulary.gm_lines["set"].word, kinds))
    return fits and news.say("set {who} " + " ".join(each + "=no" * ("not" in said) for each in kinds), said)


@NEWS.on(
    "{who} ({is} {not} | stop~) {name:new_name} {anymore}",
    "{who} (end~|drop~|dismiss~|lose~) [{article}] ({power} | {name:new_name})",
    "{who} 's ({power} | {name:short_name}) (end~|expire~ | wear~ off | run~ out | {is} over)",
    "[the] ({power} | {name:short_name}) (end~|expire~ | wear~ off) [on|for {who}]",
)
def _ends(news: News, said: Said) -> bool:
    """An effect that it bears, by the effect's name or the power's; or the spell that it is concentrating on."""
    speech, state = news.speech, news.speech.state
    power = said.get("power")
    name = power.name if power else said["name"]
    given = str(power.words.get("gives") or power.words.get("self gives") or name) if power else name
    anyone = said.get("who") or Who(state.creatures.values())
    casters = Who(each for each in anyone if names.key(state.concentrating(each.id) or "") == names.key(name))
    if len(casters) == 1 and "on" not in map(speech.word, range(speech.start, speech.at)):
        return news.say("effect {who} concentration off", {"who": casters})
    borne = sorted({effect.name for each in anyone for effect in each.effects})
    found = names.matches(name, borne) or names.matches(given, borne)
    if not found:
        if power:
            speech.doubts[speech.start] = Unknown(f"There is no {name} there to end.", hint="show lists the effects.")
        return False
    meant = speech.choose(*found)
    bearers = Who(each for each in anyone if any(effect.name == meant for effect in each.effects))
    return news.say("effect {who} {name} off", {"who": bearers, "name": quoted(meant)})


@NEWS.on("{one} (({is} | reach~|hit~ | level~|go~ up to) level {n} | level~ up)")
def _levels_up(news: News, said: Said) -> bool:
    classes = said["one"][0].class_levels
    if len(classes) > 1:
        raise Unknown("Say in which class, as in: set ana class=fighter:3,rogue:2")
    level = said.get("n") or said["one"][0].character_level + 1
    return news.say("set {one} " + (f"class={next(iter(classes))}:{level}" if classes else f"level={level}"), said)


@NEWS.on("{one} ({is} [back] (to|at) | heal~ to) full [{hp}]")
def _whole_again(news: News, said: Said) -> bool:
    return news.say(f"set {{one}} hp={said['one'][0].maxhp}", said) if said["one"][0].maxhp else False


@NEWS.on("{who} lose~ [{article}] concentration [on {area}]")
def _loses_concentration(news: News, said: Said) -> bool:
    """If a save for it is due, that is what failed."""
    is_due = any(due.to == said["who"][0].id and due.kind == "concentration" for due in news.speech.state.due)
    return news.say("{who} save concentration outcome=failure" if is_due else "effect {who} concentration off", said)


@NEWS.on("{one} (gain~|take~|get~|have~ | pick~ up) {count} level~ of exhaustion")
def _tires(news: News, said: Said) -> bool:
    has_now = "has" in news.speech.phrase
    level = int(said["count"]) + (0 if has_now else said["one"][0].exhaustion)
    return news.say(f"set {{one}} exhaustion={level}", said)


@NEWS.on(
    "[{one} ['s]] [{article}] [!(do~|fail~|no) {what:short_name}]"
    " ({how:recharged} | recharge~ [roll] [,] [is|of|on|roll~] [a] {n})",
    "[{one}] ({how:recharged} [{article}] {what:short_name} | get~ {article} {what:short_name} back)",
    "[{one}] roll~ [a] {n} to|for|on [{article}] (recharge | {what:short_name})",
    "[{one}] roll~ to|for recharge [[{article}] {what:short_name}] [,] [a] {n}",
)
def _recharge(news: News, said: Said) -> bool:
    """`the dragon's breath is back`"""
    owner = said["one"][0] if "one" in said else news.speech.actor
    own = (each.name for each in (owner.powers if owner else ()) if each.words.get("recharge"))
    words = {"breath", "weapon", "attack", *" ".join(own).lower().split()}
    is_about_it = set(said["what"].lower().split()) <= words if "what" in said else "back" not in news.speech.phrase
    if not (owner and is_about_it):
        return False
    failed = any(word in ("no", "not") or word.startswith("fail") for word in news.speech.phrase)
    return news.say("{one} recharge " + said.get("n", "fails" if failed else "passes"), {"one": Who([owner])})


# Turns.


@NEWS.on(
    "[it 's|is | now] {who} ('s|' turn|go | [, you] {is} up|next [next|now] | [go~] next|now|again | goes)",
    "([go~|skip~|move~] [on|over|back] to | now | next [up] [is|,] | up next [is|,]) {who} ['s|' turn]",
)
def _turn_of(news: News, said: Said) -> bool:
    """On that creature's own turn, `next NAME` would pass a whole round, which nobody means by it."""
    speech, state = news.speech, news.speech.state
    ids = [each.id for each in said["who"]]
    if state.turn in ids:
        speech.doubts[speech.start] = Unknown(f"It is {state.name(state.turn or '')}'s turn already.")
        return False
    speech.actor = next((each for each in speech.turns() if each.id in ids), said["who"][0])
    return news.say("next {who}", {"who": Who([speech.actor])})


@NEWS.on(
    "[{one} | {he}] (end~|pass~|skip~|finish~ [{article}] turn | {is} done|finished | do~ nothing)",
    "{one} (pass~ | 's turn ({is} over|done | end~))",
    "([that] end~ [of] | that 's) {one} 's turn | that 's it|all for {one}",
)
def _turn_over(news: News, said: Said) -> bool:
    speech, state = news.speech, news.speech.state
    owes_a_save = any(due.to == state.turn for due in state.due) and speech.word(speech.at - 1).startswith("pass")
    if "one" in said and said["one"][0].id != state.turn:
        speech.doubts[speech.start] = Unknown(f"It is not {said['one'][0].name}'s turn, so it cannot end it.")
        return False
    return not owes_a_save and news.say("next", {})


@NEWS.on("[back to the] top [of the round|order] | new|next round | [start [of]] round {n}")
def _new_round(news: News, said: Said) -> bool:
    state = news.speech.state
    standing = [state.creatures[each] for each in state.order if not state.creatures[each].has_fallen]
    is_next = int(said.get("n", 0)) in (0, (state.round or 0) + 1)
    return bool(standing) and is_next and news.say("next {who}", {"who": Who(standing[:1])})


@NEWS.on("{initiatives} [for|on] [{article}] init [roll~] {end}")
def _rolled_initiative(news: News, said: Said) -> bool:
    """`ana 18, bo 12 for initiative`. The fight starts only if that is everyone."""
    speech = news.speech
    rolls = [each.rpartition("=") for each in said["initiatives"].split("\t")]
    if not all(named for named, _, _ in rolls):
        return False
    if sum(named.count(",") + 1 for named, _, _ in rolls) == len(speech.state.creatures) > 1:
        news.lines.append(" ".join(["order", *map("".join, rolls)]))
    else:
        news.lines += [f"set {named} init={number}" for named, _, number in rolls]
    return True


@NEWS.on(
    "{who} [each] (spend~|use~|roll~|burn~) {count} hit dice|die [each] [[,] [and] "
    "((heal~|regain~|for | get~ [back]) [for] {n} [{hp}] [back] | {n} {hp}|total | [roll~] [a|an] {series})]"
)
def _hit_dice(news: News, said: Said) -> bool:
    """After a short rest, they are part of it."""
    faces = said.get("series", [])
    if len(faces) == 1 < int(said["count"]):
        faces, said = [], said | {"n": faces[0]}
    if faces and len(faces) != int(said["count"]) * len(said["who"]):
        raise Unknown("Give a face for each hit die, or else all that it heals, as in: heals 13")
    steps = (each.declaration for each in news.speech.resolver.past())
    since = takewhile(lambda each: each.verb not in ("next", "order", "wait", "attack", "damage"), steps)
    rests = [each for each in since if each.verb == "rest" and each.words.get("length") == "short"]
    has_rested = any(not each.subjects or said["who"][0].id in each.subjects for each in rests) or news.speech.rested
    healing = f"rolled={','.join(faces)}" if faces else "heal={n}"
    return news.say(f"rest short {{who}} hit-dice={{count}} {healing}" + " same" * has_rested, said)


# Gear, and setting up.


@NEWS.on("{one} (drop~ | throw~ down|away | let~ go of | give~|hand~|pass~|toss~ [{to:one}]) [{article}] &{word}")
def _drops(news: News, said: Said) -> bool:
    """A weapon is dropped, or handed over."""
    speech, is_handed = news.speech, news.speech.longest("{one} give~|hand~|pass~|toss~", news.speech.start)
    speech.actor = said["one"][0]
    said = said | (speech.take("({weapon} | {weapon:some_weapon}) [to {to:one}]") or {})
    if "weapon" not in said or bool(is_handed) != ("to" in said):
        return False
    fits = news.say("weapon {one} {name} off", said | {"name": typed(said["weapon"].name)})
    taker = said.get("to", []) if fits else []
    news.lines += [writing.weapon_line([each.name], said["weapon"], speech.resolver.lexicon) for each in taker]
    return fits


@NEWS.on("{one} (pick~ [back] up | retrieve~) {article} {new_name} | {one} pick~ {article} {name:short_name} [back] up")
def _picks_up(news: News, said: Said) -> bool:
    """A weapon that was dropped comes back as it was."""
    speech, wanted = news.speech, names.key(said.get("new_name") or said["name"])
    owner = said["one"][0]
    had = (weapon for step in speech.resolver.past() for weapon in _weapons_given(step, owner))
    weapon = next((each for each in had if names.key(each.name).endswith(wanted)), None)
    if weapon is None or any(each.name == weapon.name for each in owner.weapons):
        return False
    news.lines.append(writing.weapon_line([owner.name], weapon, speech.resolver.lexicon))
    return True


def _weapons_given(step: Step, owner: Creature) -> list[Activity]:
    joined = (each.creature for each in step.each(e.Joined) if each.creature.id == owner.id)
    armed = [each.weapon for each in step.each(e.Armed) if each.on and each.creature == owner.id]
    return [*armed, *(weapon for each in joined for weapon in each.weapons)]


@NEWS.on("{one} hand~|pass~|toss~ ({to:one} {count} {potion} | {count} {potion} to {to:one})")
def _hands_over(news: News, said: Said) -> bool:
    name, number, giver = said["potion"], int(said["count"]), said["one"][0]
    if (pool := giver.pool(name)) and pool.left < number:
        raise Refusal(f"{giver.name} has {pool.left} left of {name}.")
    if pool:
        news.lines.append(news.speech.filled(f"pool {{one}} {quoted(name)} left={pool.left - number}", said))
    news.lines.append(_stocked(news.speech, said["to"][0], name, number, more=True))
    return True


def _stocked(speech: Speech, owner: Creature, name: str, number: int, more: bool) -> str:
    pool = owner.pool(name)
    if pool is None:
        return f"power {speech.listed([owner])} {quoted(name)} uses={number}"
    number += pool.left * more
    return f"pool {speech.listed([owner])} {quoted(name)} max={max(number, pool.max)} left={number}"


@NEWS.on(
    "({who} (have~|carry~|wield~|own~ | {is} (armed with | using|carrying|wielding) | 's|has got | fight~ with)"
    " | give {who}) &({count} | {article})"
)
def _gear(news: News, said: Said) -> bool:
    """`a shortbow and two healing potions`. A weapon is the library's, or else needs its numbers."""
    speech, lines = news.speech, list[str]()
    while item := speech.take("[{and}] ({count} | {article}) ({potion} | [{signed}] {new_name} [{signed} {end}])"):
        if "potion" in item:
            lines += [_stocked(speech, each, item["potion"], int(item.get("count", 1)), False) for each in said["who"]]
            continue
        name = item["new_name"] if item.get("count", "1") == "1" else singular(item["new_name"])
        words = [*speech.filled("magic={signed}", item).replace("+", "").split(), *gm_lines.stats(speech, "weapon")]
        if not (weapons.words_for(name, speech.vocabulary.edition) or any("damage=" in each for each in words)):
            return False
        lines.append(" ".join(["weapon", speech.listed(said["who"]), typed(name), *words]))
    news.lines += lines if speech.sees("{end}") else []
    return bool(news.lines)


@NEWS.on("{who} ({is} | have~ | 's) [now]")
def _stats(news: News, said: Said) -> bool:
    speech = news.speech
    words = gm_lines.stats(speech, "set")
    return bool(words) and news.say("set {who} {words}", said | {"words": " ".join(words)})


@NEWS.on("there {is} | bring~ in | &({count} | another | {name_word}) {word}")
def _arrives(news: News, said: Said) -> bool:
    """`two wolves join the fight`, or `Dorn is a level 5 fighter` of someone who is not here yet."""
    speech, start = news.speech, news.speech.start
    is_announced = "word" not in said
    speech.at = speech.at if is_announced else start
    if not is_announced and speech.sees("{one}") and not speech.sees("{count} | another"):
        return False
    lines = gm_lines.newcomers(speech)
    joins = any(speech.longest("{joins}", at) for at in range(start, speech.at))
    # A mistyped name must not become a creature, as in `Dron has 12 hp`.
    is_counted = speech.longest("{count}", start) and any(" hp=" in each for each in lines)
    has_a_class = len(lines) == 1 and " class=" in lines[0] and speech.words[start].token.text.istitle()
    news.lines += lines if (is_announced or joins or is_counted or has_a_class) and speech.sees("{end}") else []
    return bool(news.lines)
