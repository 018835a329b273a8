"""What the form for a draft needs: its targets, who rolls, its boxes, its odds, and why it would be refused."""

from typing import Any

import attrs

from ledger.base.refusal import Refusal
from ledger.library import powers as library
from ledger.model.activity import Activity
from ledger.model.creature import Creature
from ledger.model.vocabulary import Verb
from ledger.session.dry_runs import DryRun
from ledger.session.session import Session
from ledger.views import odds, status
from ledger.web import advice, drafts, fields, labels, rollers, rulings
from ledger.web.drafts import Draft
from ledger.web.moment import Moment, chance

MOST_TRIED = 24  # In a larger crowd, the other targets show no odds.
WAIVERS = {"reaction": "Do it as a reaction", "force": "Allow it anyway"}
_OF_AN_ATTACK = {"success": "Hit", "failure": "Miss"}
_OF_A_SAVE = {"success": "It fails the save", "failure": "It saves"}
_OF_SAVES = {"success": "All fail", "partial": "Some save", "failure": "All save"}
_ROLES = {"impose": ("holds", "is held")}


def described(session: Session, sent: object, ruling: object) -> dict[str, Any]:
    kind, step = rulings.read(ruling)
    moment, given = Moment(session, step), drafts.read(sent)
    moment = moment.for_inserting(given.actor) if kind == "insert" else moment
    given, kept = rulings.with_kept_dice(moment, given) if kind == "change" else (given, None)
    draft, verb = moment.completed(given), moment.verb(given)
    activity = _activity(moment, draft, verb)
    targets = _targets(moment, draft, verb, activity)
    stored = {name: value for name, value in activity.words.items() if name not in given.words}
    boxes = fields.Boxes(moment, verb, draft, stored, ruling=kind == "change")
    main = boxes.main()
    unaimed, unfinished = _is_unaimed(draft, targets), _is_unfinished(draft, targets, main)
    unfinished |= verb.name in ("set", "houserule") and not (draft.words or draft.options)
    rolls = [] if unfinished else rollers.described(moment.rows(draft) or [], moment.state)
    amounts = [] if unfinished else _amounts(moment, draft, verb, activity)
    return {
        "summary": _summary(draft, verb),
        "targets": targets,
        "implied": [] if given.targets else draft.targets,
        "order": _order(moment) if verb.name == "order" else None,
        "fields": main,
        "namedFirst": drafts.is_named_first(verb),
        "rolls": rolls,
        "amounts": amounts,
        "kept": kept,
        "groups": boxes.groups([each["name"] for each in (*amounts, *main)]),
        "tableDice": moment.table_dice and bool(rolls or amounts or verb.name == "order") and kind != "change",
        "unaimed": unaimed,
        **_outlook(moment, draft, kind, unfinished),
    }


def for_a_seat(moment: Moment, given: Draft) -> dict[str, Any]:
    """With only the seat's own rolls, and nothing of what they are against."""
    draft, verb = moment.completed(given), moment.verb(given)
    activity = _activity(moment, draft, verb)
    targets = _targets(moment, draft, verb, activity) if draft.actor else None
    main = fields.Boxes(moment, verb, draft, {}, ruling=False).of_a_seat()
    unfinished = _is_unfinished(draft, targets, main)
    refusal = None if unfinished or not draft.actor else moment.tried(moment.fitted(attrs.evolve(draft, blanks=True)))
    name, actor = str(draft.words.get("name", "")), moment.state.creatures.get(draft.actor or "")
    if name and actor and not moment.power(actor, name):
        refusal, unfinished = Refusal("Choose one from the list."), True
    rows = [] if unfinished or not draft.actor else [each for each in moment.rows(draft) or [] if each.key[0] == "/"]
    own = [each._replace(against="", flags=(), opposed=False) for each in rows]
    return {
        "summary": _summary(draft, verb) if draft.actor else "",
        "targets": targets,
        "implied": [] if given.targets else draft.targets,
        "fields": main,
        "namedFirst": drafts.is_named_first(verb),
        "rolls": [each | {"plain": True} for each in rollers.described(own, moment.state)],
        "amounts": []
        if unfinished
        else [each for each in _amounts(moment, draft, verb, activity) if each["name"] != "rolled"],
        "groups": [],
        "unaimed": _is_unaimed(draft, targets),
        "refusal": advice.for_a_form(refusal) if isinstance(refusal, Refusal) else None,
        "ready": not unfinished and not isinstance(refusal, Refusal),
    }


def boxes_of_a_seat(moment: Moment, draft: Draft) -> list[fields.Field]:
    return [
        *fields.Boxes(moment, moment.verb(draft), draft, {}, ruling=False).of_a_seat(),
        *({"name": each, "kind": "number", "choices": []} for each in ("for", "heal", "temp") if draft.actor),
    ]


def _is_unaimed(draft: Draft, targets: dict[str, Any] | None) -> bool:
    return bool(targets and targets["needed"] and len(draft.targets) < (targets["most"] or 1))


def _is_unfinished(draft: Draft, targets: dict[str, Any] | None, boxes: list[fields.Field]) -> bool:
    return _is_unaimed(draft, targets) or any(each["required"] and not draft.words.get(each["name"]) for each in boxes)


def _activity(moment: Moment, draft: Draft, verb: Verb) -> Activity:
    """Its weapon or power, with the draft's words on top. Until there is a target, a stand-in will do."""
    if verb.name == "power" and (known := moment.state.vocabulary.power(str(draft.words.get("name", "")))):
        return Activity(known.name) if "from" in draft.words else known
    stand_in = moment.others(draft.actor)[:1] if draft.actor and verb.target != "none" else []
    dry_run = moment.waived(attrs.evolve(draft, rolls={}, targets=draft.targets or tuple(each.id for each in stand_in)))
    return dry_run.activity if isinstance(dry_run, DryRun) else Activity(verb.name)


def _outlook(moment: Moment, draft: Draft, kind: str | None, unfinished: bool) -> dict[str, Any]:
    found: dict[str, Any] = {"line": None, "refusal": None, "waivers": [], "chances": []}
    if unfinished:
        return found
    try:
        found["line"] = rulings.line(moment, kind, draft) if kind else moment.lines(draft)[-1]
    except Refusal as refusal:
        return found | {"refusal": advice.for_a_form(refusal)}
    fitted = moment.fitted(attrs.evolve(draft, blanks=True, scores={} if draft.targets else draft.scores))
    dry_run = moment.tried(fitted)
    if isinstance(dry_run, DryRun):
        return found | {"chances": _chances(dry_run)}
    waivers = [each for each in WAIVERS.items() if draft.actor and moment.allows(fitted.saying(**{each[0]: True}))]
    return found | {"refusal": advice.for_a_form(dry_run), "waivers": waivers}


def _chances(dry_run: DryRun) -> list[tuple[str, str, str]]:
    """Each thing that may come of it, with what to call that, and its chance."""
    if not (dry_run.forecast and chance(dry_run)):
        return []
    names, chances = dict[str, str](), dry_run.forecast.odds.outcomes | dry_run.forecast.odds.stakes
    if all(each.role == "save" for each in dry_run.contests):
        names = _OF_SAVES if dry_run.contests[1:] else _OF_A_SAVE
    elif dry_run.contests[0].pairings[0].kind == "ac":
        names = _OF_AN_ATTACK
    return [(key, names.get(key) or labels.plain(key), odds.percent(each, 0)) for key, each in chances.items() if each]


def _summary(draft: Draft, verb: Verb) -> str:
    from_library = (
        library.find(str(draft.words.get("name", ""))) if verb.target == "list" or verb.name == "power" else None
    )
    if from_library:
        return from_library.about
    return "" if verb.word("with") or verb.name in ("add", "set", "save") else verb.purpose


def _targets(moment: Moment, draft: Draft, verb: Verb, activity: Activity) -> dict[str, Any] | None:
    state = moment.state
    if draft.actor is None:
        if verb.name == "rest":
            among = list(map(_creature, status.in_order(state)))
            return {"label": "Who, if not the whole party", "most": None, "needed": False, "among": among}
        if verb.subjects in ("none", "many") or (draft.first and draft.targets):
            return None
        most = {"two": 2, "list": None}.get(verb.subjects, 1)
        label = {"two": "Which two", "optional": "Until the turn of"}.get(verb.subjects, "Who")
        among = list(map(_creature, status.in_order(state)))
        needed = verb.subjects != "optional"
        return {"label": label, "most": most, "needed": needed, "among": among, "roles": _ROLES.get(verb.name)}
    if verb.target == "none":
        return None
    others, listing = moment.others(draft.actor), verb.target == "list"
    aimed = not listing or activity.attack is not None
    needed = verb.target in ("needed", "implied") or (listing and (activity.needs_a_target or activity.is_harmful))
    tried = others[:MOST_TRIED] if aimed and verb.target != "optional" else []
    among = [*(_tried(moment, draft, each) for each in tried), *map(_creature, others[len(tried) :])]
    among.sort(key=lambda each: bool(each.get("refusal")))
    if verb.target == "implied" and among and not among[0].get("refusal"):  # The rest are in no grip with the actor.
        among = [each for each in among if not each.get("refusal") or each["id"] in draft.targets]
    among += [_creature(state.creatures[draft.actor])] if not aimed and draft.actor in state.creatures else []
    label = ("Target" if aimed else "Targets") + (
        "" if needed else f", if not {state.name(draft.actor)}" if activity.results else ", if any"
    )
    return {"label": label, "most": 1 if aimed else None, "needed": needed, "among": among}


def _creature(creature: Creature) -> dict[str, Any]:
    return {"id": creature.id, "name": creature.name, "pc": creature.has("pc")}


def _tried(moment: Moment, draft: Draft, target: Creature) -> dict[str, Any]:
    own = {key: roll for key, roll in draft.rolls.items() if key.startswith(("/", f"{target.id}/"))}
    dry_run = moment.waived(attrs.evolve(draft, targets=(target.id,), rolls=own))
    if isinstance(dry_run, Refusal):
        return _creature(target) | {"refusal": advice.for_a_form(dry_run)}
    return _creature(target) | ({} if moment.for_a_seat else {"odds": chance(dry_run)})


def _amounts(moment: Moment, draft: Draft, verb: Verb, activity: Activity) -> list[fields.Field]:
    """The boxes for what the table rolled, other than d20s. A total that is typed is final, with nothing added."""
    dice = moment.other_dice(draft)
    found, words = [], activity.words
    hurts = activity.damage or (verb.word("with") and not activity.results)
    if verb.word("for") and draft.actor and (hurts or draft.words.get("for")):
        told = " + ".join(each.dice for each in activity.damage)
        found.append(_amount("for", told, "total"))
    found += [
        _amount(name, str(words[name]), "total")
        for name in ("heal", "temp")
        if draft.actor and words.get(name) and verb.word(name)
    ]
    if dice or draft.words.get("rolled") or (moment.table_dice and verb.name == "next"):
        found.append(_amount("rolled", ", then ".join(dice), "4, 2") | {"kind": "faces"})
    return found


def _amount(name: str, about: str, hint: str) -> fields.Field:
    return {"name": name, "kind": "number", "label": labels.of_word(name), "about": about, "hint": hint}


def _order(moment: Moment) -> list[dict[str, Any]]:
    found = [each for each in status.in_order(moment.state) if each.team]
    return [{"id": each.id, "name": each.name, "init": each.init} for each in found]
