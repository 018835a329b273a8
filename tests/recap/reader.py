"""Reads a recap's English back, and checks each claim against the states of the fight.

It takes from the recap only the words, and the steps that each clause is about. Words that it cannot read fail.
"""

import re
from collections import Counter

from ledger.base.english import singular
from ledger.model import events as e
from ledger.model.evolve import folded
from ledger.recap import marks

_COUNTING = "no one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {word: n for n, word in enumerate(_COUNTING.split())} | {"both": 2, "once": 1, "twice": 2}
_ONE = r"(?:(?:the )?\x01[^\x03]+\x03|(?:all )?\w+ \x02[^\x03]+\x03|themself)"
_BLANKS = {
    "whom": rf"(?P<whom>{_ONE}(?:(?:, | and ){_ONE})*)",
    "name": r"\x02(?P<name>[^\x03]+)\x03",
    "using": r"(?: with (?:an? )?\x02(?P<name>[^\x03]+)\x03)?",
    "n": r"(?P<n>\d+)",
    "harm": r"(?: for (?P<n>\d+) (?:\w+ )?damage(?: in all| between them)?| to no effect)?",
    "luck": r"(?: on a natural (?P<natural>\d+)| by the GM's ruling)?",
}
_CLAIMS = []


def claim(pattern):
    def add(check):
        _CLAIMS.append((re.compile(f"(?:{pattern.format(**_BLANKS)})" + "(?: again| once more| yet again)?"), check))
        return check

    return add


def means(phrase, names, everyone):
    """Whether the phrase names or counts just those."""
    left = set(names) - set(re.findall("\x01([^\x03]+)\x03", phrase))
    if len(left) + phrase.count("\x01") != len(set(names)):
        return False
    for whole, count, kind in re.findall(r"(all )?(\w+) \x02([^\x03]+)\x03", phrase, re.I):
        pack = {each for each in everyone if each.rpartition(" ")[0] == singular(kind)}
        if len(left & pack) != _NUMBERS[count.lower()] or ((whole or count.lower() == "both") and pack - left):
            return False
        left -= pack
    return len(left) == ("themself" in phrase)


class Steps:
    """What some steps did, by name. With `overkill`, a monster's damage is in full, as the players hear it."""

    def __init__(self, frames, overkill=False):
        self.frames, self.everyone = frames, [each.name for each in frames[-1].after.creatures.values()]
        self.name = frames[-1].after.name
        self.changes = []  # Each event about a creature, with its sheet before and after.
        for step, state, _ in frames:
            for event in step.events:
                before, state = state, folded(state, [event])
                if (
                    isinstance(whose := getattr(event, "creature", None), str)
                    and whose in before.creatures.keys() & state.creatures
                ):
                    self.changes.append((event, before.creatures[whose], state.creatures[whose]))
        self.blows = [
            (
                event,
                was.name,
                event.amount if overkill and was.hp and not was.has("pc") else was.hp - now.hp + event.shed,
            )
            for event, was, now in self.changes
            if isinstance(event, e.Hurt)
        ]

    def those(self, test):
        return {now.name for _, was, now in self.changes if test(was, now)}

    def dropped(self):
        return self.those(lambda was, now: was.hp and not now.hp)

    def lost(self, names, effect=None):
        return sum(lost for event, name, lost in self.blows if name in names and event.effect == effect)

    def healed(self, name):
        return sum(now.hp - was.hp for _, was, now in self.changes if now.name == name and now.hp > was.hp)

    def due_saves(self, won):
        contests = [each for frame in self.frames for each in frame.step.contests if each.contest.role == "due"]
        return Counter(self.name(each.contest.roll.roller) for each in contests if each.verdicts[0].won == won)

    def by(self, who):
        """The steps of those, each of whom must have one."""
        found = [frame.step for frame in self.frames if self.name(frame.step.declaration.actor) in who]
        assert {self.name(step.declaration.actor) for step in found} == set(who)
        return found

    def aimed(self, who, whom, name=None):
        """Those steps, which must be at just those targets and with that weapon or spell."""
        found = self.by(who)
        assert means(whom, {self.name(each) for step in found for each in step.declaration.targets}, self.everyone)
        assert all(name in (None, step.result.weapon, step.declaration.words.get("name")) for step in found)
        return found

    def dealt(self, steps):
        own = {id(event) for step in steps for event in step.events}
        return sum(lost for event, _, lost in self.blows if id(event) in own and not event.effect)


def check(sentence, steps_of):
    """`steps_of` gives the `Steps` that have some numbers."""
    text, at, who, last = sentence.text, 0, (), ""
    for clause in sentence.clauses:
        steps, start = steps_of(clause.steps), text.lower().index(clause.did.lower(), at)
        subject = re.sub(r"^[,;:]?\s*(?:(?:and|but|then|though) )?", "", text[at:start]).strip()
        if subject == "who":
            who = (re.search("\x01([^\x03]+)\x03$", last)[1],)
        elif other := re.fullmatch(r"the other (\w+)", subject):
            who = [each for each in steps.everyone if each.split()[0] == who[0].split()[0] and each not in who]
            assert len(who) == _NUMBERS[other[1]]
        elif subject:
            who = clause.who
            assert means(subject, who, steps.everyone), marks.bare(text)
        assert not clause.who or set(who) == set(clause.who), marks.bare(text)
        assert is_true(clause.who, clause.did, steps), f"{marks.bare(clause.did)!r} in: {marks.bare(text)}"
        at, last = start + len(clause.did), clause.did
    assert text[at:] == ".", marks.bare(text)


def is_true(who, did, steps):
    for pattern, holds in _CLAIMS:
        if found := pattern.fullmatch(did):
            said = {key: int(each) if each.isdigit() else each for key, each in found.groupdict().items() if each}
            if natural := said.pop("natural", None):
                assert any(_has_face(frame.step, natural) for frame in steps.frames), did
            return holds(steps, set(who), **said)
    return _maneuver(steps, who, did)


def _has_face(step, face):
    """On a die that the table threw, or that decided something."""
    dice = [die for die in step.each(e.Rolled) if die.used and die.sides == 20 and die.face == face]
    return any(die.source == "table" or not step.declaration.outcome for die in dice)


def _hits(steps):
    return [step for step in steps if step.own_contest.verdicts[0].won]


@claim(
    r"(?P<verb>hit|struck|missed|landed a critical hit on) {whom}(?: (?P<times>twice|\w+ times))?{using}{harm}{luck}"
)
def _attacks(steps, who, verb, whom, times=None, name=None, n=0):
    tries = steps.aimed(who, whom, name)
    n = n or steps.dealt(tries) * (len(steps.frames) > len(tries) and verb != "missed")  # It comes after the reaction.
    counted = len(tries) == (_NUMBERS[times.split()[0]] if times else len(who)) or (verb == "missed" and len(who) > 1)
    critical = all(step.result.critical == ("critical" in verb) for step in tries)
    return counted and critical and _hits(tries) == tries * (verb != "missed") and steps.dealt(tries) == n


@claim(r"was already down")
def _on_the_fallen(steps, who):
    return all(each.hp == 0 for each in steps.frames[-1].before.creatures.values() if each.name in who)


@claim(r"landed (?:all|(?P<hits>\w+) of) (?P<count>\w+) (?:blows|attacks) on {whom}{using}{harm}")
def _some_blows(steps, who, count, whom, hits=None, name=None, n=0):
    tries = steps.aimed(who, whom, name)
    each_landed = {steps.name(step.declaration.actor) for step in _hits(tries)} == who
    numbers = (len(tries), len(_hits(tries)), steps.dealt(tries)) == (_NUMBERS[count], _NUMBERS[hits or count], n)
    return each_landed and numbers


@claim(r"(?:brought {whom} down|landed the finishing blow){using}(?P<critical> (?:on|with) a critical hit)?{luck}")
@claim(r"(?:felled|killed) {whom}{using}(?P<critical> (?:on|with) a critical hit)?{luck}")
def _felling(steps, who, whom=None, name=None, critical=None):
    (step,) = steps.aimed(who, whom, name) if whom else steps.by(who)
    return steps.name(step.declaration.targets[0]) in steps.dropped() and step.result.critical == bool(critical)


@claim(r"(?:cast|aimed|(?P<tried>tried to cast)) {name}(?: (?:at|on) {whom})?{harm}(?: in spite of the grapple)?")
@claim(r"attacked {whom}")
def _casting(steps, who, name=None, whom=None, n=None, tried=None):
    found = [step for step in steps.by(who) if name in (None, step.declaration.words.get("name"))]
    targets = {steps.name(each) for each in found[0].declaration.targets}
    aim = not whom or means(whom, targets, steps.everyone)
    return aim and n in (None, steps.dealt(found)) and bool(tried) == (found[0].result.outcome == "countered")


@claim(r"could not get {name} off in the grapple")
def _fizzle(steps, who, name):
    (step,) = steps.by(who)
    return step.result.outcome == "failure" and not steps.dealt([step])


@claim(r"the attack missed{luck}")
def _answered(steps, who):
    return not _hits([steps.frames[-1].step])


@claim(r"(?P<verb>stopped|failed to stop) it with {name}")
def _countered(steps, who, verb, name):
    *_, (cause, _, _) = steps.frames
    (own,) = (step for step in steps.by(who) if step.declaration.reacts_to == cause.number)
    return own.declaration.words["name"] == name and (cause.result.outcome == "countered") == (verb == "stopped")


@claim(r"turned a failed save into a success with Legendary Resistance")
def _resisted(steps, who):
    contests = steps.frames[-1].step.contests
    return who <= {steps.name(each.contest.roll.roller) for each in contests if each.verdicts[0].resisted}


@claim(r"took the shape of an? {name}|changed back")
def _shape(steps, who, name=None):
    return who <= steps.those(lambda was, now: was.shape != now.shape == name)


@claim(r"spent (?:their|its) last (?P<level>[\w-]+) slot")
def _last_slot(steps, who, level):
    pools = [
        "slot" + str(at)
        for at, word in enumerate(("first", "second", "third"), 1)
        if level in ("spell", f"{word}-level")
    ]

    def left(sheet):
        return sum(each.left for each in sheet.pools if each.name in pools)

    return who <= steps.those(lambda was, now: left(was) and not left(now))


@claim(r"made the save|resisted|they all made the save")
def _saved(steps, who):
    contests = [each for each in steps.frames[-1].step.contests if each.contest.role == "save"]
    passed = {
        steps.name(each.contest.roll.roller)
        for each in contests
        if each.verdicts[0].won and not each.verdicts[0].resisted
    }
    return who == passed if who else len(passed) == len(contests)


@claim(r"(?P<verb>passed|failed) (?P<count>\w+) (?:death saves?|saves? against .*?){luck}(?: each)?")
def _due(steps, who, verb, count):
    return all(steps.due_saves(verb == "passed")[each] >= _NUMBERS.get(count, 1) for each in who)


@claim(r"(?:still )?took {n} (?:\w+ )?damage(?: each)?")
@claim(r"(?:still )?(?P<last>lost the last) {n} HP(?: each)?")
def _took(steps, who, n, last=None):
    return all(steps.lost([each]) == n for each in who) and (not last or who <= steps.dropped())


@claim(r"took {n} (?:\w+ )?damage between them")
@claim(r"lost {n} HP(?: between them)? to “{name}”")
def _took_in_all(steps, who, n, name=None):
    return steps.lost(who, name) == n and all(steps.lost([each], name) for each in who)


@claim(r"went down|dropped|collapsed|succumbed to .*")
def _dropped(steps, who):
    return who <= steps.dropped()


@claim(r"died")
def _died(steps, who):
    return who <= steps.those(lambda was, now: was.fate != now.fate == "dead")


@claim(r"became stable")
def _stable(steps, who):
    return who <= steps.those(lambda was, now: was.fate != now.fate == "stable")


@claim(r"came round")
@claim(r"brought {whom} round{using}")
def _revived(steps, who, whom=None, name=None):
    revived = steps.those(lambda was, now: now.hp and not was.hp)
    return means(whom, revived, steps.everyone) and steps.aimed(who, whom, name) if whom else who <= revived


@claim(r"healed {whom} for {n} HP{using}")
def _healed(steps, who, whom, n, name):
    return steps.healed(steps.name(steps.aimed(who, whom, name)[0].declaration.targets[0])) == n


@claim(r"(?:was|were|started) \x02?(?P<state>paralyzed|burning)\x03?")
@claim(r"(?P<ended>was no longer|were no longer|shook off being) (?P<state>paralyzed)")
def _state(steps, who, state, ended=None):
    def has(sheet):
        return any(each.name.lower() == state for each in sheet.effects)

    return who <= steps.those(lambda was, now: has(was) and not has(now) if ended else has(now))


@claim(r"lost concentration on {name}")
def _concentration(steps, who, name):
    first, last = steps.frames[0], steps.frames[-1]
    (caster,) = (each.id for each in last.after.creatures.values() if each.name in who)
    return first.before.concentrating(caster) == name != last.after.concentrating(caster)


@claim(r"(?:lost hold of|got free of) {whom}")
@claim(r"came apart")
def _parted(steps, who, whom=None):
    ended = [
        {steps.name(each.by), steps.name(each.on)} for frame in steps.frames for each in frame.step.each(e.GripEnded)
    ]
    names = set(re.findall("\x01([^\x03]+)\x03", whom or ""))
    return all(who | {each} in ended for each in names) if whom else who in ended


_FAILED = "could not|in vain|failed|botched|blundered|nearly managed|and missed|found no grip|came to nothing"


def _maneuver(steps, who, did):
    """A ruleset has its own words for these, so it reads only who, on whom, how often and whether it worked."""
    tries = steps.by(who)
    times = re.search(r"twice|\w+(?= times)", did)
    around = {*tries[0].declaration.targets, *(each.creature for each in tries[0].each(e.Moved))}
    around |= {each.opponent for event in tries[0].contests for each in event.contest.pairings}
    return (
        all(step.declaration.verb in ("grapple", "escape", "drag", "release") for step in tries)
        and all((step.result.outcome == "failure") == bool(re.search(_FAILED, did)) for step in tries)
        and len(tries) == (_NUMBERS[times[0]] if times else 1)
        and set(re.findall("\x01([^\x03]+)\x03", did)) <= set(map(steps.name, around))
    )
