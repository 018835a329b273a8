"""What can fill a `{slot}` of a pattern: creatures, numbers, amounts, powers, weapons, and common turns of phrase."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ledger.base import names
from ledger.base.refusal import Refusal, Unknown
from ledger.base.text import quoted, shortened
from ledger.dice.notation import DAMAGE_TYPES
from ledger.language import sides, values
from ledger.language.lexicon import ARTICLES, LINE_WORDS, NAME_WORDS, SMALL_WORDS
from ledger.language.resolver import EVERYDAY
from ledger.language.sayings.creatures import COMMON, alike, named, one, runs, who
from ledger.language.sayings.heard import ORDINALS, SAME, spelled, stems, written
from ledger.language.sayings.patterns import Ends, Said
from ledger.language.sayings.speech import Speech
from ledger.language.tokens import Token
from ledger.model.activity import Activity
from ledger.model.creature import Creature
from ledger.model.stats import ABILITIES, ALL_SKILLS, LASTING, SIZES

_DICE = re.compile(r"\(*[0-9]*d[0-9%]\S*|[0-9]{1,7}(?:\+[0-9]*d[0-9]\S*)?")
_D20 = re.compile(r"[tn]?-?[0-9]{1,7}|\?")
_ENDS_A_NAME = (
    "{link} | {ability} | to|for|with|using|in|into|from|or|then|nat|adv|dis|twice|recklessly|level|everyone|who|dc|ac"
    "|he|she|it|they|him|her|them|hit~|miss~|heal~|deal~|do~|give~|roll~|fail~|pass~|summon~|regain~"
)
_KEYS = {
    "prof": "pb", "proficiency": "pb", "proficiency-bonus": "pb", "max-hp": "maxhp", "max": "maxhp", "temphp": "temp",
    "temp-hp": "temp", "thp": "temp", "resistance": "resist", "resists": "resist", "resistant": "resist",
    "immunity": "immune", "vulnerability": "vulnerable", "distance": "ft", "spelldc": "spell-dc", "tohit": "hit",
    "spell-save-dc": "spell-dc", "spell-attack": "spell-hit", "weapon": "with", "from": "by", "armor-class": "ac",
    "hit-points": "hp", "health": "hp", "escape-dc": "grab",
}  # fmt: skip
_VERBS_IN_SPEECH = ("takes", "deals", "saves", "checks", "attacked", "with", "using", "into", "summons", "only")
_SKILLS = {said: each for each in ALL_SKILLS for said in (each, each.replace("-", " "))}
_ON_ANY_STEP = ("after", "rolled", "outcome")
_ROUNDS = {"round": 1, "minute": 10, "hour": 600}
_NICKNAMES = {
    "inspire~": "Bardic Inspiration", "turn~|shift~|change~|transform~|wildshape~ &into": "Wild Shape",
    "mock~": "Vicious Mockery", "counter~": "Counterspell", "deflect~": "Deflect Attacks|Deflect Missiles",
    "choose~|chose|decide~ to succeed|pass|save": "Legendary Resistance",
}  # fmt: skip


class Amount(NamedTuple):
    """A number or dice, and what it was said to be: `7 fire damage`, `5 hp`, `9 from sneak attack`."""

    dice: str
    type: str = ""
    noun: str = ""
    rider: Activity | None = None


def _word_slot(value: Callable[[str], object]) -> Callable[[Speech, int], Ends]:
    """A slot for one word, which fits if it has a `value`."""
    return lambda speech, at: iter([(at + 1, found)] if (found := value(speech.word(at))) else [])


def _token_slot(value: Callable[[Token], object]) -> Callable[[Speech, int], Ends]:
    """The same for a word as it was typed, other than a `key=value`."""
    return lambda speech, at: (
        (at + 1, found) for each in speech.words[at : at + 1] if not each.token.pair and (found := value(each.token))
    )


def _phrase_slot(pattern: str, value: Callable[[Said], object]) -> Callable[[Speech, int], Ends]:
    """The same for a pattern."""
    return lambda speech, at: ((end, found) for end, said in speech.matches(pattern, at) if (found := value(said)))


# Numbers.


def _series(speech: Speech, at: int) -> Ends:
    """`17`, `17 and 9` or `19, 8 and 15`."""
    if _D20.fullmatch(speech.word(at)):
        for after, said in speech.matches("{how:and} [a|an]", at + 1):
            for end, rest in _series(speech, after):
                if not ("and" in said["how"] and "," in map(speech.word, range(after, end))):
                    yield end, [speech.word(at), *rest]
        yield at + 1, [speech.word(at)]


def _dice(speech: Speech, at: int) -> Ends:
    """A number or dice. A sum of plain numbers is left to be read as two amounts."""
    end = at + 1
    if _DICE.fullmatch(speech.word(at)):
        while speech.word(end) in ("+", "-") and _DICE.fullmatch(speech.word(end + 1)):
            if "d" not in speech.word(at) + speech.word(end + 1):
                break
            end += 2
        yield end, "".join(map(speech.word, range(at, end)))


def _amount(speech: Speech, at: int) -> Ends:
    found = speech.longest(
        "{dice} [more|extra] [points [of]] [{type} | fall~ &damage] [[from|for|of] {rider}] [{noun}]", at
    )
    if found:
        end, said = found
        noun, has_fallen = said.get("noun", ""), speech.word(end - 2).startswith("fall")
        noun = "temp" if noun.startswith(("temp", "thp")) else "damage" if "damage" in noun else noun and "hp"
        noun = noun or "points" * (speech.word(end - 1) == "points")
        yield end, Amount(said["dice"], said.get("type", "bludgeoning" * has_fallen), noun, said.get("rider"))


def _amounts(speech: Speech, at: int) -> Ends:
    """`7 slashing and 3 fire`. After `and` or a comma, a number with no type may be a d20, so it is left."""
    for end, first in _amount(speech, at):
        for last, said in speech.matches("([,] plus|+ [a|an|another] | {how:and} [another]) {amounts}", end):
            second = said["amounts"][0]
            if "how" not in said or ((second.type or second.rider) and (first.type or first.noun)):
                yield last, [first, *said["amounts"]]
        yield end, [first]


def _pair(speech: Speech, at: int) -> Ends:
    """A `key=value` of the verb: as typed, apart, or under another name, as in `dc 14`, `hp = 7` and `prof=3`."""
    verb = speech.verb
    if verb is None or at >= len(speech.words):
        return
    if typed := speech.words[at].token.pair:
        said, value = typed
        key = said if verb.word(said) or not verb.word(_key(said)) else _key(said)
        if not value.text and speech.word(at + 1) not in ("", ","):
            at, value = at + 1, speech.words[at + 1].token
        more = speech.longest("{and} {kinds}" if key != "rolled" else ", {kinds:series} !{unit}", at + 1)
        end, rest = (more[0], more[1]["kinds"]) if more and (key == "rolled" or _lists(speech, key)) else (at + 1, [])
        yield end, f"{key}={','.join([written(value), *rest])}"
        return
    for length in (3, 2, 1):
        said = "-".join(map(speech.word, range(at, at + length)))
        key = said if verb.word(said) else _key(said)
        if not (key in _VERBS_IN_SPEECH and verb.name in speech.vocabulary.actions):
            for start, _ in speech.matches("[=|of|is|to]", at + length):
                yield from ((end, f"{key}={value}") for end, value in _value(speech, start, key))


def _key(said: str) -> str:
    return _KEYS.get(said) or SAME.get(said, said)


def _lists(speech: Speech, key: str) -> bool:
    word = speech.verb.word(key) if speech.verb else None
    return word is not None and word.kind in ("names", "defences")


def _value(speech: Speech, at: int, key: str) -> Ends:
    """It must be one that the key can take, or `cover and` would be a pair."""
    option = speech.vocabulary.options.get(key)
    word = option.word if option else speech.verb.word(key) if speech.verb else None
    said = speech.word(at)
    if at >= len(speech.words) or speech.words[at].token.pair or said in (",", *SMALL_WORDS):
        return
    if word is None:
        yield from [(at + 1, said)] * (key in _ON_ANY_STEP and (key != "after" or said.isdigit() or said == "last"))
    elif word.kind == "creature":
        yield from ((end, speech.listed(found)) for end, found in one(speech, at))
    elif _lists(speech, key) and (kinds := speech.longest("{kinds} [damage]", at)):
        yield kinds[0], ",".join(kinds[1]["kinds"])
    elif word.kind == "dice":
        yield from _dice(speech, at)
    elif not (word.bare or word.kind == "flag" or (word.optional and key != "grab")):
        try:
            values.read(word, said or speech.words[at].token.text)
        except Refusal:
            return
        unit = key in ("ft", "speed", "altitude", "push", "pull") and speech.word(at + 1) == "ft"
        yield at + 1 + unit, said if said.isdigit() or said in ABILITIES else written(speech.words[at].token)


def _kinds(speech: Speech, at: int) -> Ends:
    """Types of damage or conditions, as in `fire, cold and poisoned`."""
    if speech.word(at) in (*DAMAGE_TYPES, *values.GROUPS_OF_TYPES, *speech.vocabulary.condition_names):
        yield from ((end, [speech.word(at), *said["kinds"]]) for end, said in speech.matches("{and} {kinds}", at + 1))
        yield at + 1, [speech.word(at)]


# Powers and weapons.


def _forms(speech: Speech, at: int, end: int) -> Iterator[str]:
    """The name that these words would be, were their first or their last in another tense."""
    words = spelled(speech.words[at:end]).lower().split()
    yield from (" ".join([*words[:-1], stem]) for stem in stems(words[-1] if words else ""))
    yield from (" ".join([stem, *words[1:]]) for stem in stems(words[0] if words[1:] else "")[1:])


def _own(things: Callable[[Creature], Iterable[Activity]], whole: bool) -> Callable[[Speech, int], Ends]:
    """A slot for one of the actor's, by all the words of its name or by some, in any order and any tense."""

    def slot(speech: Speech, at: int) -> Ends:
        owned = list(things(speech.actor)) if speech.actor else []
        for end in runs(speech, at) if owned else ():
            keys = set(map(names.key, _forms(speech, at, end)))
            found = [each for each in owned if names.key(each.name) in keys]
            said = [stems(word) for word in spelled(speech.words[at:end]).lower().split()]
            if not found and not {speech.word(at), speech.word(end - 1)} & {*COMMON, "attack", "attacks", "action"}:
                found = [each for each in owned if _are_among(said, re.findall(r"[\w']+", each.name.lower()), whole)]
            if len(found) == 1:
                yield end, found[0]
                return

    return slot


def _are_among(said: list[tuple[str, ...]], words: list[str], whole: bool) -> bool:
    """Unless the name must be `whole`, some words will do, and `sword` is in `longsword`."""
    known = {*words, *(word.removesuffix("s") for word in words)}
    known |= (
        set() if whole else {word[at:] for word in words for at in range(len(word) - 2)} & {forms[0] for forms in said}
    )
    return all(known.intersection(forms) for forms in said) and (len(said) == len(words) or not whole)


def _power(speech: Speech, at: int) -> Ends:
    yield from speech.slot("own_power", at)
    is_inspired = speech.actor and any(each.name == "Inspired" for each in speech.actor.effects)
    held = {"bardic [inspiration] [die]": "Inspiration"} if is_inspired else {}  # It spends one that it holds.
    held |= {"blast~": "Eldritch Blast"} if speech.actor and "warlock" in speech.actor.class_levels else {}
    for pattern, known_as in (held | _NICKNAMES).items():
        if said := speech.longest(pattern, at):
            yield from ((said[0], each) for each in map(speech.power, known_as.split("|")) if each)
    for end in runs(speech, at):
        if found := next(filter(None, map(speech.vocabulary.power, _forms(speech, at, end))), None):
            is_speech = found.name.lower() in EVERYDAY and speech.word(at) != found.name.lower()  # As `harms` is.
            yield from [] if is_speech else [(end, speech.power(found.name))]
            return


def _as_a_rider(said: Said) -> Activity | None:
    """A power that adds to a hit."""
    power: Activity = said["power"]
    return power if power.adds_to_a_hit and not {"hit", "damage", "with"} & set(power.words) else None


def _new_name(speech: Speech, at: int) -> Ends:
    """The name of a power, a weapon or a beast that is not known. It runs up to a word that means something."""
    if at >= len(speech.words) or speech.words[at].token.pair:
        return
    if speech.words[at].token.quoted:
        yield at + 1, speech.words[at].token.text
    elif speech.word(at)[0].isalpha() and speech.word(at) not in SMALL_WORDS:
        end = at + 1
        while more := _more_of_a_name(speech, end):
            end = more
        if end > at + 1 or speech.word(at) not in LINE_WORDS:
            yield end, spelled(speech.words[at:end])


def _more_of_a_name(speech: Speech, start: int) -> int | None:
    """Where its next word ends, with any `of the` that leads up to it. A mistyped target is no part of it."""
    at = max(end for end, _ in speech.matches("[of] [the]", start))
    word = speech.word(at)
    if word == "'s":
        return at + 1
    if not speech.longest("!{named} {letters}", at) or at in speech.doubts:
        return None
    if speech.word(start) == "of":  # As in `wall of force`.
        return at + 1
    if speech.longest(_ENDS_A_NAME, at):
        return None
    if speech.longest("at|on", at + 1) or speech.longest("{type} {word} at|on", at):
        return at + 1
    if word in NAME_WORDS and speech.words[at].token.text.istitle():  # As in `Repelling Force`.
        return at + 1
    is_meaningful = word in speech.resolver.lexicon.words or speech.vocabulary.actions["act"].word(word)
    return None if is_meaningful or names.slip_for(word, speech.resolver.ids) else at + 1


def _verb(speech: Speech, at: int) -> Ends:
    actions, forms = speech.vocabulary.actions.values(), stems(speech.word(at))
    return ((at + 1, verb.name) for stem in forms for verb in actions if stem in (verb.name, *verb.aliases))


def _area(speech: Speech, at: int) -> Ends:
    """The name of a spell, or of anyone's trait."""
    traits = {names.key(each.name): each for creature in speech.state.creatures.values() for each in creature.powers}
    for end in runs(speech, at):
        name = spelled(speech.words[at:end])
        if found := traits.get(names.key(name)) or speech.vocabulary.power(name):
            yield end, found


def _initiatives(speech: Speech, at: int) -> Ends:
    """`ana 18, the goblins 12` as `ana=18` and so on, parted by tabs. A name with no number stays a name."""
    ways = speech.matches(
        "[{and}] [then] {who} ([=|roll~|get~|have~|on|at|with] [a|an] {n:integer} | !({and} {who} {n}))", at
    )
    if found := max(ways, key=lambda each: each[0], default=None):
        end, said = found
        roll = speech.listed(said["who"]) + (f"={said['n']}" if "n" in said else "")
        yield next(((last, f"{roll}\t{rest}") for last, rest in _initiatives(speech, end)), (end, roll))


def unknown(speech: Speech, at: int, choices: Iterable[str] = ()) -> Refusal:
    """The refusal for the word at that place."""
    if at >= len(speech.words):
        said = shortened(spelled(speech.words[speech.at :] or speech.words))
        return Unknown(f"{said} is not understood.", hint="Add what is missing from its end, or say it another way.")
    token, rest = speech.words[at].token, shortened(spelled(speech.words[at:]))
    known = [*choices, *speech.resolver.ids]
    close = "" if speech.slot("named", at) or token.word in (*known, *COMMON) else names.did_you_mean(token.text, known)
    cause = f"{token} is not understood there.{close}"
    return speech.doubts.get(at) or Unknown(cause, hint=f"Reword or leave out: {rest}")


SLOTS: dict[str, str | Callable[[Speech, int], Ends]] = {
    # Creatures.
    "named": named,
    "one": one,
    "who": who,
    "alike": alike,
    "acting": lambda speech, at: (each for each in one(speech, at) if each[1][0].id == speech.state.turn),
    "subject": "({who} | {he}) [all|both|each]",
    "whom": "{who:one} | {him}",
    "whomever": "{who} | {him}",
    "he": "he|she|it|they|i",
    "him": "him|it|them | her (&({ends_name} | up|down|back|away|go|prone|over|throat|mouth) | !{new_name})",
    "himself": "himself|herself|itself|themselves|themself|myself",
    "they": "he|she|it|who|which|both|all|everyone | they [all|both] | [the] target | all|both of them",
    "rest": "[the] rest|others | everyone else | the other {word} &{their_verb}",
    "we": "[the] party|everyone|we|they|all",
    "initiatives": _initiatives,
    # Numbers and amounts.
    "n": _word_slot(lambda word: re.fullmatch("[0-9]{1,7}", word) and word),
    "signed": _word_slot(lambda word: re.fullmatch(r"[+-][0-9]\S*|[+-]d[0-9]\S*", word) and word),
    "count": _phrase_slot("{n} | a|an|another", lambda it: it.get("n", "1")),
    "integer": _word_slot(lambda word: values.NUMBER.fullmatch(word) and word),
    "times": _word_slot(lambda word: re.fullmatch("[x×][0-9]+|[0-9]+[x×]", word) and word.strip("x×")),
    "groups": _word_slot(lambda word: "/" in word and sides.are_dice(word) and [word]),
    "nth": _word_slot(ORDINALS.get),
    "series": _series,
    "dice": _dice,
    "amount": _amount,
    "amounts": _amounts,
    "rounds": _phrase_slot("{count} {span}", lambda it: int(it["count"]) * _ROUNDS.get(it["span"].rstrip("s"), 0)),
    "span": "round~ | minute~ | hour~",
    "time": "minute~|hour~|day~",
    "unit": "{noun} | {type} | points | ft|' | {span} | level | to hit|save | more|extra | {rider} | darts|rays|beams",
    "noun": "[{hp} [of]] damage | {hp} | healing | temp [{hp}] | thp",
    "hp": "hp | hit point~ | health",
    "hurting": "for|damage|deal~|do~",
    "regains": "heal~|regain~|recover~ | get~|gain~ back",
    "a_level": "{level:nth} level | level {level:n}",
    # Names of things.
    "own_power": _own(lambda actor: actor.powers, whole=True),
    "some_power": _own(lambda actor: (each for each in actor.powers if not each.is_trait), whole=False),
    "power": _power,
    "a_power": "{power} | !({power} !of|'s|{capital}) {name:new_name}",
    "reaction": _phrase_slot("{power}", lambda it: it["power"].answers or it["power"].cost.time == "reaction"),
    "rider": _phrase_slot("[{article}] ({power} | {power:some_power})", _as_a_rider),
    "weapon": _own(lambda actor: actor.weapons, whole=True),
    "some_weapon": _own(lambda actor: actor.weapons, whole=False),
    "unarmed": "unarmed [strike~|attack~] | fist~",
    "missile": "[{article}] arrow~|bolt~|stone~ &at",
    "potion": _phrase_slot(
        "[last|other|only] [{grade}] [healing|health] potion~ [of [{grade}] healing]",
        lambda it: f"Potion of {it.get('grade', '').title()} Healing".replace("  ", " "),
    ),
    "grade": "greater|superior|supreme",
    "area": _area,
    "zone": _phrase_slot("{area}", lambda it: it["area"].area and quoted(it["area"].name)),
    "an_area": "[{by:one} 's | {article}] {area:zone}",
    "new_name": _new_name,
    "ends_name": _ENDS_A_NAME,
    "short_name": lambda speech, at: ((end, spelled(speech.words[at:end])) for end in sorted(runs(speech, at))[:3]),
    "a_beast": "{beast:new_name} | {beast:three_words}",
    "three_words": "{name_word} [!{ends_name}|{weighty} {name_word} [!{ends_name}|{weighty} {name_word}]]",
    "name_word": _token_slot(lambda token: token.word[:1].isalpha()),
    "capital": _token_slot(lambda token: token.text[:1].isupper()),
    "skill": _phrase_slot("{a:word} [{b:word} [{c:word}]]", lambda it: _SKILLS.get(" ".join(it.values()))),
    "ability": "|".join(ABILITIES),
    "type": "|".join(DAMAGE_TYPES),
    "kinds": _kinds,
    "size": "|".join(SIZES),
    "condition": "|".join((*LASTING, "prone")),
    "state": "dead|stable|surprised|underwater",
    "class": "barbarian|bard|cleric|druid|fighter|monk|paladin|ranger|rogue|sorcerer|warlock|wizard",
    # Rolls.
    "rolling": "[roll~|get~|with|on|using | that|it 's] [a|an]",
    "edge": "adv|dis",
    "outcome": "hit~|miss~|whiff~|crit~|land~ | critical [hit]",
    "came_out": "{rolling} {series} (to hit | [,] [for] {dice} [{type}] damage) | {outcome}",
    "strike": "attack~|swing~|shot~|strike~|ray~|beam~|dart~|missile~|bolt~|arrow~|blow~|1",
    "save": "save|saves | saving throw~",
    "the_save": "[on] [{article}] [{what:ability} | {area}] {save}",
    "check": "check~|roll|test",
    "a_check": "{what:skill} [{check}] | {what:ability} {check}",
    "makes": "make~|roll~ | {passes} | {fails}",
    "making": "[{how:makes}] [on] [{whose:article}] [dc {dc:n}]",
    "passes": "pass~|succeed~|success",
    "fails": "fail~|failure|blow~|botch~|flub~",
    "went": "{passes} | {fails} [to save] | save~ | make~ it | do~ not [save|pass | make it] !{fails}",
    "their_verb": "{went} | make~|roll~|get~|need~ | [use~|burn~] [{article}] {resists} | {ability} {save} | {skill}",
    "resists": "resist~ | legendary resistance",
    "kept": "keep~|maintain~|hold~",
    "shakes": "shake~|shrug~ (it off | off {article} {prose})",
    "ending": "to (end|break|resist | shake off)",
    "own_save": "({makes} | {rolling} {n}) {for_a_roll} concentration|death",
    "rolled_for": "{ability} | death|concentration",
    "for_a_roll": "[on|for | to keep|maintain|hold] [{article}]",
    "death": "death",
    "concentration": "concentration",
    "recharged": "recharge~ | {is} back|recharged | (no | do~ not | fail~ [to | {article}]) recharge",
    # Verbs.
    "verb": _verb,
    "any_verb": "!(fall~|drop~|teleport~|push~|pull~|throw~|block~|get~|have~|lose~|need~|add~)"
    " !({is} | {went} | {weighty} | {one}) {inflected}",
    "inflected": _word_slot(lambda word: word.isalpha() and word not in COMMON and stems(word)[1:] and word),
    "swings": "stab~|swing~|slash~|hack~|smash~|bash~|whack~|slice~|chop~|swipe~|lunge~|thrust~|club~|maul~|whip~",
    "invokes": "use~|add~|spend~|give~|place~|move~|activate~|invoke~|channel~|enter~|take~|do~|pop~|burn~|try~"
    "|unleash~ | put~ [up] | go~|fly~ into | throw~|bring~ up | let~ loose",
    "summons": "summon~|conjure~|call~|get~",
    "paying": "[as|with|for|use~|spend~|take~|burn~] [{article} | {n}]",
    "opportunity": "[make~|take~|get~] [{article}] (aoo | opportunity attack~ | attack of opportunity)",
    "reacts": "{opportunity} | casts|uses|reacts | {reaction}",
    "moves": "move~|run~|walk~|step~|go~|swim~|climb~|crawl~|back~|retreat~|advance~|sprint~|jump~|leap~|fly~|sneak~"
    "|duck~|dart~|rush~|hurry~|head~|dive~|creep~|circle~|charge~|flank~",
    "way": "[back|away|forward|closer|off|over|in|out|up|down|around]",
    "towards": "to|at|toward|towards|from|into|behind|across|through|onto|beside|next|past|along|around"
    "|of|under|up|down",
    "flight": "{rises} [,] [up] {n} ft|' [{rises}] | {sinks} {n} ft|'"
    " | fly~|climb~ {n} ft|' {rises}|{sinks} [{article} {prose}]",
    "rises": "fly~|climb~ up|upward | take~ off|flight | rise~|ascend~|soar~ | up|higher | into the air|sky",
    "sinks": "[{moves}|{any_verb}] down | descend~|dive~",
    "deed": "draw~|sheathe~|stow~|open~|close~|shut~|shout~|yell~|say~|drop~|switch~|swap~|reload~|stay~"
    " | pick~ up | put~ away | pull~ out",
    "a_thing": "!({one} | a|an {power} on|at) {prose}",
    "joins": "join~|enter~ [{fight} | the fray|room | in] | appear~|arrive~ | show~ up | come~|burst~|run~ in",
    "leaves": "leave~|exit~ | (step~|move~|walk~|run~|get~|{is}) out of",
    "a_rest": "[a|an] {length} rest~",
    "length": "short|long",
    # Other words.
    "text": _token_slot(lambda token: token.quoted and token.text),
    "clause": _word_slot(lambda word: word == "self" or word.startswith(("if=", "when="))),
    "word": _word_slot(str),
    "pair": _pair,
    # Words that only add colour, such as `behind the cart`. They stop short of any that could change a step.
    "prose": "{colour} ({prose} | !{colour})",
    "colour": "{named} | !{named}|{weighty} {letters}",
    "letters": _word_slot(lambda word: word.replace("'", "").replace("-", "").isalpha()),
    "article": "|".join((*ARTICLES, "my")),
    "link": "at|on|onto|against|and|of|as|but|again|each",
    "and": ", and | , | and",
    "but": "but | except [for]",
    "is": "is|are|was|were|'s|'re [all|both|now|still]",
    "source": "from|by ({one} ['s {prose}] | [{article}] {power} | {prose})",
    "means": "with|using",
    "start_or_end": "start|end",
    "fight": "[the] fight|combat|battle|encounter",
    "every": "both|all",
    "anymore": "[anymore | any more|longer | now]",
    "aimed_at": "[centered|centred|aimed] at|on | onto|against|over|from|for|targeting|catching|hitting",
    "not": "no longer | not",
    "adding": "with|use~|plus|add~|from|try~|including",
    "behind": "[{they} [{is}]] [with|behind|through|in|has|have]",
    "end": "&(, | and|then|but) | !{word}",
    "weighty": "and|then|but|with|using|adv|dis|prone|bonus|reaction|free|force|half|damage|hit~|miss~|provoke~|swing~"
    "|shoot~|stab~|strike~|grab~|kill~|take~|heal~|use~|secret|not|no|never|fail~|recharge~|level|potion~|deal~"
    "|crit~|whiff~|slay~|finish~ | {verb} | {condition} | {own_power}",
}
