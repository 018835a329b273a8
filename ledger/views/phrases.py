"""What a step was, and how it came out, in a few words."""

from ledger.base.english import an, plural
from ledger.base.text import listed
from ledger.history.fight import Frame
from ledger.model import events as e
from ledger.model.declaration import Declaration
from ledger.model.state import Offer
from ledger.model.stats import items
from ledger.model.step import Step
from ledger.model.vocabulary import Vocabulary
from ledger.views import gm_lines
from ledger.views.dialect import for_typists
from ledger.views.words import Namer, stats

_KINDS = {"unarmed": "an unarmed strike", "natural": "a natural weapon", "light": "a light weapon", "spell": "a spell"}


class _Blanks(dict[str, object]):
    def __missing__(self, key: str) -> str:
        return ""


def namer(frame: Frame) -> Namer:
    """Names as they stood at this step, even of a creature whose `add` has since been voided."""

    def name(creature: str) -> str:
        found = frame.after.creatures.get(creature) or frame.before.creatures.get(creature)
        return found.name if found else frame.step.declaration.names.get(creature) or frame.after.name(creature)

    return name


def deed(declared: Declaration, name: Namer, vocabulary: Vocabulary) -> str:
    """An action without its actor, as in `grapple Bo`. A verb with no `deed` reads as itself and its target."""
    target = listed(map(name, dict.fromkeys(declared.targets)), most=6)
    if declared.verb in ("save", "check"):
        return _test(declared, target)
    words = _Blanks(
        declared.words, target=target, source=f"from {target}" if target else "", at=f"on {target}" if target else ""
    )
    words["hold"] = f"the {words['hold']} on" if words["hold"] else ""
    verb = vocabulary.actions.get(declared.verb)
    pattern = (verb and verb.deed) or declared.verb + " {target}"
    return " ".join(filter(None, (word.format_map(words) for word in pattern.split())))


def _test(declared: Declaration, target: str) -> str:
    words, due = declared.words, declared.answers
    if due:
        return (
            f"roll a save against {due.about}"
            if due.kind not in ("death", "concentration")
            else f"roll a {due.about} save"
        )
    dc = f"DC {words['dc']}" if "dc" in words else ""
    what = " ".join(filter(None, (dc, str(words.get("ability", "")).replace("-", " ").capitalize(), declared.verb)))
    return f"roll {an(what)}" + (f" {'against' if 'against' in words else 'on'} {target}" if target else "")


def does(phrase: str) -> str:
    """`push Bo` as `pushes Bo`."""
    verb, space, rest = phrase.partition(" ")
    return plural(verb) + space + rest


def offered(offer: Offer, name: Namer, vocabulary: Vocabulary) -> str:
    """What an offer allows, and the word that takes it."""
    if offer.power:
        return f"{name(offer.to)} may use {offer.power} on those near it"
    verb = vocabulary.actions.get(offer.verb)
    pattern = (verb and (verb.offer or verb.deed)) or offer.verb + " {target}"
    hint = for_typists(f" ({offer.verb})") if not pattern.startswith(offer.verb) else ""
    return f"{name(offer.to)} may {pattern.format_map(_Blanks(target=name(offer.target)))}{_countering(offer)}{hint}"


def _countering(offer: Offer) -> str:
    return f" with {an(offer.maneuver)}" if offer.maneuver else ""


def what(frame: Frame, trying: bool = False) -> str:
    """The step as a clause. An action that did not come off is only tried."""
    step, name = frame.step, namer(frame)
    declared, result = step.declaration, step.result
    if declared.actor is None:
        return gm_lines.told(frame, name)
    phrase = _as_it_went(frame, name) if not trying else None
    phrase = phrase or deed(declared, name, frame.after.vocabulary)
    taken = next((each.offer for each in step.each(e.OfferClosed) if each.taken), None)
    phrase += _countering(taken) if taken else ""
    assumed = result.weapon == "unarmed" and "with" not in declared.words and {"for", "type"} & set(declared.words)
    if result.weapon and result.weapon != "other" and not assumed:
        phrase += f" with {_KINDS.get(result.weapon) or _the(result.weapon)}"
    if limb := declared.words.get("limb"):
        phrase += f", at the limb that holds {name(limb)}" if isinstance(limb, str) else ", at a limb"
    phrase += f", using {listed(items(declared.words['using']))}" if declared.words.get("using") else ""
    verb = frame.after.vocabulary.actions.get(declared.verb)
    aimed = any(each.contest.role == "save" or each.contest.pairings[0].kind == "ac" for each in step.contests)
    tried = (trying or result.outcome not in ("success", "done", "countered")) and not (aimed or (verb and verb.made))
    return f"{name(declared.actor)} {f'tries to {phrase}' if tried else does(phrase)}"


def _as_it_went(frame: Frame, name: Namer) -> str | None:
    """A truer phrase than the verb's own, now that its effects are known."""
    declared = frame.step.declaration
    actor, ft = frame.before.creatures.get(declared.actor or ""), declared.words.get("ft")
    if actor is None or frame.step.result.outcome not in ("success", "done"):
        return None
    if declared.verb == "escape" and not (frame.step.first(e.GripEnded) or frame.step.first(e.EffectEnded)):
        return "loosen the hold"
    if declared.verb == "walk" and (actor.altitude or actor.has("underwater")):
        return f"{'fly' if actor.altitude else 'swim'} {ft} ft"
    dragged = [name(each.creature) for each in frame.step.each(e.Moved) if each.creature != actor.id]
    return f"drag {listed(dragged, most=6)} {ft} ft" if declared.verb == "drag" and dragged else None


def _the(weapon: str) -> str:
    """A name with a capital, as from a stat block or a legend, takes no article."""
    return f"the {weapon}" if weapon.islower() and not weapon.startswith(("the ", "a ", "an ")) else weapon


def verdict(frame: Frame) -> str:
    """`success by 3`, `a miss by 2` and so on; nothing if nothing was at stake."""
    step, result = frame.step, frame.step.result
    contested = deciding(step)
    if result.outcome in ("done", "countered") or step.is_idle or not step.contests:
        return "" if result.outcome == "done" else result.outcome
    if contested is None:
        return _saves(frame)
    if any(each.about == "image" for each in step.each(e.Remarked)):
        return "a hit on an image"
    if any(went.resisted for went in contested.verdicts):
        return f"{result.outcome}, by resisting"
    pairs = list(zip(contested.contest.pairings, contested.verdicts, strict=True))
    attack = pairs[0][0].kind == "ac"
    word = (
        {"success": "a critical hit" if result.critical else "a hit", "failure": "a miss"}[result.outcome]
        if attack
        else result.outcome
    )
    if result.outcome == "partial":
        return f"partial, beating {listed(namer(frame)(each.opponent) for each, went in pairs if went.won)}"
    if any(went.ruled for _, went in pairs):
        return f"{word}, by the GM's ruling" if any(went.own for _, went in pairs) else word
    pairing, went = min(pairs, key=lambda pair: (pair[1].won, pair[1].margin))
    if pairing.kind in ("ac", "death") and went.own and went.own.kept in (1, 20):
        return f"{word} on a natural {went.own.kept}"
    if pairing.kind == "natural":
        return f"{word} on a natural 20" if went.won else f"{word}, without a natural 20"
    if pairing.against is None:
        return f"{word} without a roll"
    return f"{word} by {abs(went.margin)}" if went.margin else f"{word} on a tie"


def deciding(step: Step) -> e.Contested | None:
    """The roll that gave the step its outcome, unless its targets' saves did."""
    contests = step.contests
    if step.declaration.answers:
        return contests[-1] if contests else None
    casting = (each for each in contests if each.contest.role == "casting" and not each.verdicts[0].won)
    return step.own_contest or next(casting, None)


def _saves(frame: Frame) -> str:
    saves, name = frame.step.saves, namer(frame)
    passed = [name(each) for each, did in saves.items() if did]
    if len(saves) == 1:
        return f"{name(next(iter(saves)))} {'saves' if passed else 'fails the save'}"
    if len(passed) in (0, len(saves)):
        return "they all save" if passed else "nobody saves"
    return f"{listed(passed, most=6)} {'saves' if len(passed) == 1 else 'save'}"


def summary(frame: Frame) -> str:
    """The step and how it went, with no full stop."""
    declared = frame.step.declaration
    words, rested = declared.words, not frame.step.is_idle and declared.verb not in ("note", "end")
    notes = ["reaction"] * declared.reaction + ["interrupt"] * bool(words.get("in-place")) + ["forced"] * declared.force
    notes += (
        [{"bonus": "bonus action"}.get(str(words["cost"]), str(words["cost"]))]
        if declared.actor and "cost" in words
        else []
    )
    notes += [stats(declared.options)] if declared.options and declared.verb != "houserule" else []
    notes += [f"following step {declared.tie.step}"] if rested and declared.tie and not declared.strike else []
    notes += [f"answering step {declared.reacts_to}"] if declared.reacts_to else []
    notes += [str(words["choice"])] if words.get("choice") else []
    notes += ["all that is left of a voided remove"] * declared.vestige
    clause, went = what(frame) + (f" ({', '.join(notes)})" if notes else ""), verdict(frame)
    return f"{clause}: {went}" if went else clause


def headline(frame: Frame) -> str:
    return sentence(summary(frame))


def sentence(text: str) -> str:
    return text if text.rstrip('"”').endswith((".", "!", "?")) else text + "."
