"""A ruleset's verbs, in the words that its story gives them, or failing that in plain ones."""

import re
from collections import defaultdict

from ledger.base.text import printable
from ledger.model import events as e
from ledger.model.story import Attempt, Wording
from ledger.model.vocabulary import Verb
from ledger.recap import english, marks
from ledger.recap.grapples import depth
from ledger.recap.incidents import Incident
from ledger.recap.voice import Clause, Voice

_EASY = 10  # A margin that a table would call no contest.
_FAILURES = ("could not {do}", "tried in vain to {do}", "failed to {do}")
_SECOND_FAILURES = ("still could not {do}", "again failed to {do}")
_BLUNDERS = ("botched an attempt to {do}", "blundered in trying to {do}")
# What these verbs are between friends: with one who is up, and with one who is down.
_FRIENDLY = {
    "grapple": ("took hold of {t}", "picked {t} up"), "release": ("let go of {t}", "put {t} down"),
    "drag": ("pulled {moved} {ft} ft", "carried {moved} {ft} ft"), "move": ("pulled {t} along", "carried {t} along"),
}  # fmt: skip
_BLANK = re.compile(r"(\{actor\}|\{target\})")


def told(incident: Incident, voice: Voice, named: bool = False) -> Clause:
    """`named` says that the sentence has the target in it already."""
    if incident.failed:
        return Clause(incident.who, _failure(incident, voice, named) + luck(incident))
    verb = incident.frame.after.vocabulary.actions.get(incident.verb)
    if verb and verb.told and not has_story(incident):
        return _as_the_house_tells_it(verb.told, incident, voice)
    return Clause(incident.who, _success(incident, voice, named) + luck(incident))


def plainly(incident: Incident, voice: Voice) -> Clause:
    """The maneuver in its plainest words, for a list."""
    words, blanks = wording(incident), _blanks(incident, voice)
    if not (incident.failed or has_story(incident)):
        return told(incident, voice)
    did = f"failed to {words.do[0]}" if incident.failed else words.did[0]
    return Clause(incident.who, (_for_a_friend(incident, voice) or did).format_map(blanks))


def aim(incident: Incident, voice: Voice, named: bool = False) -> str:
    """What it set out to do, as in `grab Bo`."""
    words = wording(incident)
    return voice.pick(*(named and words.then_do) or words.do, **_blanks(incident, voice))


def plain_try(incident: Incident, voice: Voice) -> str:
    """What it set out to do, always in the same words, which are true whatever came of it."""
    words = incident.story.verbs[incident.verb] if has_story(incident) else wording(incident)
    blanks = _blanks(incident, voice)
    return words.do[0].format_map(blanks | {"t": blanks["t"] or "a grip"})


def luck(incident: Incident) -> str:
    if incident.overruled:
        return " by the GM's ruling"
    natural = incident.own.natural if incident.own and not incident.own.ruled else None
    return f" on a natural {natural}" if natural == (1 if incident.failed else 20) and not incident.critical else ""


def has_story(incident: Incident) -> bool:
    """The ruleset's wording. A house maneuver has none, even under a name that another ruleset's verb has."""
    verb = incident.frame.after.vocabulary.actions.get(incident.verb)
    return incident.verb in incident.story.verbs and not (verb and verb.rule.startswith("house."))


def wording(incident: Incident) -> Wording:
    verbs, course = incident.story.verbs, incident.story.course
    if has_story(incident):
        return verbs.get(f"{incident.verb} {course(_attempt(incident)) if course else ''}", verbs[incident.verb])
    do = _plain_aim(incident.frame.after.vocabulary.actions.get(incident.verb), incident.verb, bool(incident.target))
    escapes = incident.verb == "escape"  # The one verb that the figures count apart.
    return Wording((f"managed to {do}",), (do,), kind="escape" if escapes else "maneuver", parts=escapes)


def _plain_aim(verb: Verb | None, name: str, targeted: bool) -> str:
    """A template from the verb's own grammar."""
    if verb and verb.deed:
        return verb.deed.replace("{target}", "{t}").replace("{source}", "from {t}").replace("{at}", "on {t}")
    return name.replace("{", "{{").replace("}", "}}") + " {t}" * targeted


def _as_the_house_tells_it(template: str, incident: Incident, voice: Voice) -> Clause:
    names = {"{actor}": voice.name(incident, incident.actor), "{target}": voice.name(incident, incident.target)}
    parts = _BLANK.split(template.strip().rstrip("."))
    told = [names.get(part) or marks.typed(part) for part in parts[1:] if part]
    # Its first words are ours to give a capital.
    return Clause((), printable(parts[0]) + "".join(told))


def _for_a_friend(incident: Incident, voice: Voice) -> str:
    whom = {incident.target, *(event.creature for event in incident.each(e.Moved))} - {incident.actor, ""}
    friendly = whom and all(voice.roster.friends(incident.actor, each, incident) for each in whom)
    if incident.failed or incident.verb not in _FRIENDLY or not friendly:
        return ""
    before = incident.frame.before.creatures
    return _FRIENDLY[incident.verb][all(each in before and before[each].incapacitated for each in whom)]


def _success(incident: Incident, voice: Voice, named: bool) -> str:
    words, margin = wording(incident), incident.margin
    if gently := _for_a_friend(incident, voice):
        return gently.format_map(_blanks(incident, voice))
    if incident.own and incident.own.willing:
        return f"{words.did[0].format_map(_blanks(incident, voice))} without a struggle"
    did = voice.pick(*(named and words.then_did) or words.did, **_blanks(incident, voice))
    if incident.failures > 1 and not incident.answer:
        nth = english.ordinal(incident.failures + 1)
        return voice.pick("finally {did}", "{did} at the {nth} try", did=did, nth=nth)
    if margin is None or named or incident.blows or luck(incident) or incident.outcome == "partial":
        return did
    if margin <= 1:
        return voice.pick("only just {did}", "narrowly {did}", did=did)
    return voice.pick("{did}", "easily {did}", "{did}", did=did) if margin >= _EASY else did


def _failure(incident: Incident, voice: Voice, named: bool) -> str:
    do = aim(incident, voice, named)
    if incident.blundered:
        return voice.pick(*_BLUNDERS, do=do)
    if named or incident.answer:
        return f"could not {do}"
    if incident.failures:
        return voice.pick(*_SECOND_FAILURES, do=do)
    if incident.margin in (0, -1):
        return voice.pick("very nearly managed to {do}", "just failed to {do}", do=do)
    return voice.pick(*wording(incident).botched, *_FAILURES, **_blanks(incident, voice) | {"do": do})


def _attempt(incident: Incident) -> Attempt:
    actor, target, before, after = incident.actor, incident.target, incident.frame.before, incident.frame.after
    left = max((depth(grip) for grip in after.grips_on(actor) if incident.opponents.get(grip.by)), default=0)
    crowded = any(grip.by != actor and not before.grip(grip.on, grip.by) for grip in before.grips_on(target))
    own, was_held = depth(after.grip(actor, target)), bool(before.grip(target, actor))
    fell = bool(incident.each(e.Fell))
    return Attempt(incident.verb, incident.outcome, incident.declared.words, own, left, was_held, crowded, fell)


def _blanks(incident: Incident, voice: Voice) -> dict[str, object]:
    opposed = [each for each, won in incident.opponents.items() if won != incident.failed]
    moved = [event.creature for event in incident.each(e.Moved) if event.creature != incident.actor]
    holders = [grip.by for grip in incident.frame.before.grips_on(incident.actor)]
    targets = [incident.target] if incident.target else opposed or holders
    others = voice.name(incident, *(each for each, won in incident.opponents.items() if not won))
    given = {word: marks.typed(value) for word, value in incident.declared.words.items()}
    whom = {"t": voice.name(incident, *targets), "moved": voice.name(incident, *moved) or "a captive", "others": others}
    return defaultdict(str, given | whom, ft=incident.frame.step.result.ft)
