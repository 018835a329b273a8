"""What a step was, and how it came out, in a few words."""

from collections.abc import Callable, Mapping

from ledger.base.text import listed
from ledger.history.fight import Frame
from ledger.model import events as e
from ledger.model.creature import BONUSES, Value
from ledger.model.declaration import Declaration
from ledger.model.state import Offer

Namer = Callable[[str], str]

# A verb that is not here reads as itself and its target, so a new ruleset needs no entry.
_DEEDS = {
    "follow": "follow up on {target}",
    "raise": "tighten the hold on {target}",
    "joint": "wrench {target}'s joint",
    "escape": "escape {source}",
    "struggle": "struggle for room to act",
    "aoo": "make an opportunity attack on {target}",
    "maneuver": "make a maneuver on {target} ({text})",
    "cast": "cast {name}",
    "item": "use {name}",
    "walk": "walk {ft} ft",
    "drag": "drag {target} {ft} ft",
    "stand": "stand up",
    "save": "roll a DC {dc} {ability} save",
    "check": "roll a DC {dc} {ability} check",
    "release": "release {hold} {target}",
}
_SELF_EVIDENT = ("attack", "aoo", "save", "check")  # They are made, not tried, whatever comes of them.
_KINDS = {"unarmed": "an unarmed strike", "natural": "a natural weapon", "light": "a light weapon", "spell": "a spell"}
_FLAGS: dict[tuple[str, Value], str] = {
    **{(flag, True): flag for flag in ("prone", "incapacitated", "underwater")},
    **{(flag, False): f"no longer {flag}" for flag in ("prone", "incapacitated", "underwater")},
    ("secret", False): "revealed",
}
_OFFERS = {"aoo": "attack {}", "follow": "follow up on {}"}


class _Blanks(dict[str, object]):
    def __missing__(self, key: str) -> str:
        return ""


def namer(frame: Frame) -> Namer:
    """Names as they stood at this step, even of a creature whose `add` has since been voided."""

    def name(creature: str) -> str:
        found = frame.after.creatures.get(creature) or frame.before.creatures.get(creature)
        return found.name if found else frame.step.declaration.names.get(creature) or frame.after.name(creature)

    return name


def deed(declared: Declaration, name: Namer) -> str:
    """An action without its actor, as in `grapple Bo`."""
    target = name(declared.target) if declared.target else ""
    words = _Blanks(declared.words, target=target, source=f"from {target}" if target else "")
    words["ability"] = str(words["ability"]).capitalize()
    words["hold"] = f"the {words['hold']} on" if words["hold"] else ""
    return " ".join(_DEEDS.get(declared.verb, declared.verb + " {target}").format_map(words).split())


def does(phrase: str) -> str:
    """`push Bo` as `pushes Bo`."""
    verb, space, rest = phrase.partition(" ")
    verb = "flie" if verb == "fly" else verb
    return verb + ("es" if verb.endswith(("s", "sh", "ch", "x")) else "s") + space + rest


def offered(offer: Offer, name: Namer) -> str:
    """What an offer allows, and the word that takes it."""
    what = _OFFERS.get(offer.verb, offer.verb + " {}").format(name(offer.target))
    hint = f" ({offer.verb})" if not what.startswith(offer.verb) else ""
    return f"{name(offer.to)} may {what}{_countering(offer)}{hint}"


def _countering(offer: Offer) -> str:
    return f" with {'an' if offer.maneuver[0] in 'aeiou' else 'a'} {offer.maneuver}" if offer.maneuver else ""


def stat(name: str, value: Value, names: Namer = str) -> str:
    """One stat as a line gives it."""
    if isinstance(value, bool):
        return name if value else f"{name}=no"
    if name == "mount" and value:
        return f"mount={names(str(value))}"
    signed = isinstance(value, int) and (name in BONUSES or name in ("hit", "pb"))
    return f"{name}={value:+}" if signed else f"{name}={'none' if value is None else value}"


def stats(given: Mapping[str, Value], names: Namer = str) -> str:
    return " ".join(stat(name, value, names) for name, value in given.items())


def what(frame: Frame, trying: bool = False) -> str:
    """The step as a clause. An action that did not come off is only tried."""
    step, name = frame.step, namer(frame)
    declared, result = step.declaration, step.result
    if declared.actor is None:
        return _gm_line(frame, name)
    phrase = _as_it_went(frame, name) if not trying else None
    phrase = phrase or deed(declared, name)
    taken = next((each.offer for each in step.each(e.OfferClosed) if each.taken), None)
    phrase += _countering(taken) if taken else ""
    if result.weapon and result.weapon != "other":
        phrase += f" with {_KINDS.get(result.weapon) or _the(result.weapon)}"
    tried = (trying or result.outcome in ("failure", "partial", "conflict")) and declared.verb not in _SELF_EVIDENT
    return f"{name(declared.actor)} {f'tries to {phrase}' if tried else does(phrase)}"


def _as_it_went(frame: Frame, name: Namer) -> str | None:
    """A truer phrase than the verb's own, now that its effects are known."""
    declared = frame.step.declaration
    actor, ft = frame.before.creatures.get(declared.actor or ""), declared.words.get("ft")
    if actor is None or frame.step.result.outcome not in ("success", "done"):
        return None
    if declared.verb == "escape" and not frame.step.each(e.GripEnded):
        return "loosen the hold"
    if declared.verb == "walk" and (actor.altitude or actor.has("underwater")):
        return f"{'fly' if actor.altitude else 'swim'} {ft} ft"
    dragged = [name(each.creature) for each in frame.step.each(e.Moved) if each.creature != actor.id]
    return f"drag {listed(dragged, most=6)} {ft} ft" if declared.verb == "drag" and dragged else None


def _the(weapon: str) -> str:
    """A name with a capital, as from a stat block or a legend, takes no article."""
    return f"the {weapon}" if weapon.islower() and not weapon.startswith(("the ", "a ", "an ")) else weapon


def _gm_line(frame: Frame, name: Namer) -> str:
    step = frame.step
    declared, words = step.declaration, step.declaration.words
    names = [name(each) for each in declared.subjects]
    who = listed(names, most=6)
    turn = step.each(e.TurnStarted)[-1:]
    match declared.verb:
        case "add":
            joined = [event.creature.name for event in step.each(e.Joined)] or [str(words["name"])]
            return f"{joined[0]} joins" if len(joined) == 1 else f"{listed(joined, most=6)} join"
        case "set":
            if len(words) == 1 and (told := _FLAGS.get(next(iter(words.items())))):
                return f"{who} {'is' if len(names) == 1 else 'are'} {told}"
            return f"Set {who}: {stats(words, name)}"
        case "tag":
            return f"{who} {'is' if len(names) == 1 else 'are'} {'no longer ' * bool(words.get('off'))}{words['text']}"
        case "weapon":
            given = stats({key: value for key, value in words.items() if key != "weapon"})
            return f"A weapon for {who}: {words['weapon']}" + (f" ({given})" if given else "")
        case "remove":
            return f"{who} {'leaves' if len(names) == 1 else 'leave'}"
        case "order":
            order = step.first(e.OrderSet)
            return f"Order: {listed(map(name, order.order), most=20)}" if order else "Order"
        case "delay":
            return f"{name(frame.before.turn) if frame.before.turn else 'Someone'} waits until after {who}"
        case "next":
            return f"Round {turn[0].round}, {name(turn[0].creature)}'s turn" if turn else "Next turn"
        case "damage" | "heal":
            return f"{'Damage to' if declared.verb == 'damage' else 'Healing for'} {who}"
        case "impose":
            terms = [str(words["hold"])] if "hold" in words else []
            terms += [f"escape DC {words['dc']}"] if "dc" in words else []
            return f"{names[0]} seizes {names[1]}" + (f" ({', '.join(terms)})" if terms else "")
        case "separate":
            return f"The GM separates {who}"
        case "fall":
            return f"{who} loses control"
        case "houserule":
            return f"House rule: {stats(declared.options)}"
        case "roll":
            return f"Roll {words['amount']}" + (f" ({words['label']})" if "label" in words else "")
        case "note":
            return f"{'Secret note' if words.get('secret') else 'Note'}: {words['text']}"
    return f"{declared.verb} {who}".strip()


def verdict(frame: Frame) -> str:
    """`success by 3`, `a miss by 2` and so on; nothing if nothing was at stake."""
    result, contested = frame.step.result, frame.step.first(e.Contested)
    if result.outcome in ("done", "conflict") or contested is None:
        return "" if result.outcome == "done" else result.outcome
    pairs = list(zip(contested.contest.pairings, contested.verdicts, strict=True))
    attack = pairs[0][0].kind == "ac"
    word = {"success": "a hit", "failure": "a miss"}[result.outcome] if attack else result.outcome
    if result.outcome == "partial":
        return f"partial, beating {listed(namer(frame)(each.opponent) for each, went in pairs if went.won)}"
    if any(went.ruled for _, went in pairs):
        return f"{word}, by the GM's ruling"
    pairing, went = min(pairs, key=lambda pair: (pair[1].won, pair[1].margin))
    if attack and went.own and went.own.kept in (1, 20):
        return f"{word} on a natural {went.own.kept}"
    if pairing.kind == "natural":
        return f"{word} on a natural 20" if went.won else f"{word}, without a natural 20"
    if pairing.against is None:
        return f"{word} without a roll"
    return f"{word} by {abs(went.margin)}" if went.margin else f"{word} on a tie"


def headline(frame: Frame) -> str:
    declared = frame.step.declaration
    notes = ["reaction"] * declared.reaction + ["forced"] * declared.force
    notes += [stats(declared.options)] if declared.options and declared.verb != "houserule" else []
    clause = what(frame) + (f" ({', '.join(notes)})" if notes else "")
    return sentence(f"{clause}: {verdict(frame)}" if verdict(frame) else clause)


def sentence(text: str) -> str:
    return text if text.rstrip('"”').endswith((".", "!", "?")) else text + "."
