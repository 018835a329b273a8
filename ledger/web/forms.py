"""What the form for a draft needs: its targets, who rolls, its boxes, its odds, and why it would be refused."""

from typing import Any

import attrs

from ledger.base.refusal import Refusal
from ledger.model.activity import Activity
from ledger.model.creature import Creature
from ledger.model.vocabulary import Verb
from ledger.session.dry_runs import DryRun
from ledger.session.session import Session
from ledger.views import odds, status
from ledger.web import advice, amounts, drafts, fields, labels, library, rollers, rulings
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
    boxes = fields.Boxes(moment, verb, draft, activity, ruling=kind == "change")
    form = _form(moment, given, draft, activity, boxes.main())
    unfinished = not form["whole"] or (verb.name in ("set", "houserule") and not (draft.words or draft.options))
    rolls = [] if unfinished else rollers.described(moment.rows(draft) or [], moment.state)
    totals = [] if unfinished else moment.totals(draft)
    faces = [] if unfinished else _faces(moment, draft, verb)
    in_parts = len({each.strike for each in totals}) < sum(each.word == "for" for each in totals)
    may_be_blank = in_parts or (moment.table_dice and bool(rolls or totals or faces or verb.name == "order"))
    shown = [each["name"] for each in (*faces, *form["fields"])]
    return form | {
        "order": _order(moment) if verb.name == "order" else None,
        "rolls": rolls,
        "amounts": [*map(_amount, totals), *faces],
        "kept": kept,
        "groups": boxes.groups([*shown, *(each.word for each in totals if each.word not in draft.words)]),
        "blanks": may_be_blank and kind != "change",
        **_outlook(moment, draft, kind, unfinished),
    }


def for_a_seat(moment: Moment, given: Draft) -> dict[str, Any]:
    """With only the seat's own rolls, and nothing of what they are against."""
    draft, verb = moment.completed(given), moment.verb(given)
    activity = _activity(moment, draft, verb)
    form = _form(moment, given, draft, activity, fields.Boxes(moment, verb, draft, activity).of_a_seat())
    form |= {"rolls": [], "amounts": [], "groups": [], "refusal": None}
    if draft.actor is None:
        return form | {"summary": "", "targets": None}
    named = moment.power(moment.state.creatures[draft.actor], str(draft.words.get("name", "")))
    if moment.is_unknown(draft) or (named and "name" in draft.first and named.verb != verb.name):
        return form | {"whole": False, "refusal": "Choose one from the list."}
    if not form["whole"]:
        return form
    rows = [
        each._replace(against="", flags=(), opposed=False) for each in moment.rows(draft) or [] if each.key[0] == "/"
    ]
    if activity.answers and activity.has_own_roll and not rows:  # Whether it needs one hangs on what it answers.
        rows = [rollers.Row(drafts.roll_key(), draft.actor, "d20", "If it takes a check", 1, (), adjustable=False)]
    form["rolls"] = [each | {"plain": True} for each in rollers.described(rows, moment.state)]
    form["amounts"] = [] if verb.name == "save" else list(map(_amount, moment.totals(draft)))  # Those are a foe's dice.
    try:
        tried = moment.tried(moment.fitted(attrs.evolve(moment.with_totals(draft), blanks=True)))
    except Refusal as refusal:
        return form | {"whole": False, "refusal": refusal.cause}
    # A reaction is played before the step that it answers, which may since have dropped the one who reacts.
    if isinstance(tried, Refusal) and not activity.answers:
        return form | {"whole": False, "refusal": advice.for_a_form(tried)}
    return form


def boxes_of_a_seat(moment: Moment, draft: Draft) -> list[fields.Field]:
    verb = moment.verb(draft)
    return fields.Boxes(moment, verb, draft, _activity(moment, draft, verb)).of_a_seat()


def _form(moment: Moment, given: Draft, draft: Draft, activity: Activity, boxes: list[fields.Field]) -> dict[str, Any]:
    """What the GM's form and a seat's share. It is `whole` once it has its targets and all that is required."""
    verb = moment.verb(draft)
    targets = _targets(moment, draft, verb, activity)
    least = 1 if not targets or targets.get("repeats") else targets["most"] or 1
    unaimed = bool(targets and targets["needed"] and len(draft.targets) < least)
    return {
        "summary": _summary(moment, draft, verb, activity),
        "targets": targets,
        "implied": [] if given.targets else draft.targets,
        "strikes": _strikes(moment, draft),
        "fields": boxes,
        "namedFirst": drafts.is_named_first(verb),
        "unaimed": unaimed,
        "whole": not unaimed and all(draft.words.get(each["name"]) for each in boxes if each["required"]),
    }


def _strikes(moment: Moment, draft: Draft) -> list[str]:
    """A heading for each, if there are several."""
    strikes, name = moment.strikes(attrs.evolve(draft, rolls={})) if draft.actor else [], moment.state.name
    if strikes[1:]:
        return [f"{labels.capital(each.activity.name)} at {name(each.declaration.targets[0])}" for each in strikes]
    is_spread = strikes and strikes[0].activity.words.get("darts") and len(set(draft.targets)) > 1
    return [f"Dart at {name(each)}" for each in draft.targets] if is_spread else []


def _activity(moment: Moment, draft: Draft, verb: Verb) -> Activity:
    """Its weapon or power, with the draft's words on top. Until there is a target, a stand-in will do."""
    state, name = moment.state, str(draft.words.get("name", ""))
    if verb.name == "power" and (known := state.vocabulary.power(name, state.options)):
        return Activity(known.name) if "from" in draft.words else known
    stand_in = moment.others(draft.actor)[:1] if draft.actor and verb.target != "none" else []
    dry_run = moment.waived(attrs.evolve(draft, rolls={}, targets=draft.targets or tuple(each.id for each in stand_in)))
    actor = state.creatures.get(draft.actor or "")
    return (
        dry_run.activity
        if isinstance(dry_run, DryRun)
        else (actor and moment.power(actor, name)) or Activity(verb.name)
    )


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
    if isinstance(dry_run, DryRun) and draft.verb == "add" and dry_run.after and not draft.party:
        joined = list(dry_run.after.creatures.values())[-1]
        return found | {
            "sheet": ", ".join(filter(None, [status.hit_points(joined), f"AC {joined.armor_class}", joined.type]))
        }
    if isinstance(dry_run, DryRun):
        return found | {"chances": [] if dry_run.later else _chances(dry_run)}
    waivers = [each for each in WAIVERS.items() if draft.actor and moment.allows(fitted.saying(**{each[0]: True}))]
    return found | {"refusal": advice.for_a_form(dry_run), "waivers": waivers}


def _chances(dry_run: DryRun) -> list[tuple[str, str, str]]:
    """Each thing that may come of it, with what to call that, and its chance."""
    if not (chance(dry_run) and (forecast := dry_run.forecast())):
        return []
    names, chances = dict[str, str](), forecast.odds.outcomes | forecast.odds.stakes
    if all(each.role == "save" for each in dry_run.contests):
        names = _OF_SAVES if dry_run.contests[1:] else _OF_A_SAVE
    elif dry_run.contests[0].pairings[0].kind == "ac":
        names = _OF_AN_ATTACK
    return [(key, names.get(key) or labels.plain(key), odds.percent(each, 0)) for key, each in chances.items() if each]


def _summary(moment: Moment, draft: Draft, verb: Verb, activity: Activity) -> str:
    name = str(draft.words.get("name", ""))
    if name and (verb.target == "list" or verb.name == "power") and activity.words and not moment.is_unknown(draft):
        return library.about(moment.state, activity)
    return "" if drafts.wields(verb) or name or verb.name in ("add", "set", "save") else verb.purpose


def _targets(moment: Moment, draft: Draft, verb: Verb, activity: Activity) -> dict[str, Any] | None:
    state = moment.state
    if draft.actor is None:
        if verb.name == "rest":
            among = list(map(_creature, status.in_order(state)))
            return {"label": "Who, if not the whole party", "most": None, "needed": False, "among": among}
        if verb.subjects in ("none", "many") or (draft.first and draft.targets and "area" not in draft.first):
            return None
        most = {"two": 2, "list": None}.get(verb.subjects, 1)
        label = {"two": "Which two", "optional": "Until the turn of"}.get(verb.subjects, "Who")
        among = list(map(_creature, status.in_order(state)))
        needed = verb.subjects != "optional"
        return {"label": label, "most": most, "needed": needed, "among": among, "roles": _ROLES.get(verb.name)}
    if verb.target == "none":
        return None
    others, listing, volley = moment.others(draft.actor), verb.target == "list", moment.volley(draft)
    # Summons come from nowhere, and a reaction is about the step that it answers.
    if (activity.words.get("form") and not activity.words.get("shape")) or activity.answers:
        return None
    aimed = not listing or drafts.wields(verb) or activity.attack is not None or volley > 1
    aimed &= not activity.words.get("bursts")
    harms = activity.is_harmful and not (activity.area or activity.answers)
    heals = any(each.heal for each in activity.results) and (verb.name != "act" or "by-the-point" in activity.words)
    told = moment.is_unknown(draft) and any(map(str.strip, draft.amounts.values()))
    needed = verb.target in ("needed", "implied") or (
        listing and (aimed or activity.needs_a_target or harms or heals or told)
    )
    tried = others[:MOST_TRIED] if aimed and volley == 1 and verb.target != "optional" else []
    among = [*(_tried(moment, draft, each) for each in tried), *map(_creature, others[len(tried) :])]
    among.sort(key=lambda each: bool(each.get("refusal")))
    if verb.target == "implied" and among and not among[0].get("refusal"):  # The rest are in no grip with the actor.
        among = [each for each in among if not each.get("refusal") or each["id"] in draft.targets]
    among += [_creature(state.creatures[draft.actor])] if not aimed and draft.actor in state.creatures else []
    if volley > 1:
        label = f"Targets: up to {volley}, and the rest at the first"
        return {"label": label, "most": volley, "repeats": True, "needed": True, "among": among}
    label = "Who is in it" if activity.area else "Target" if aimed else "Targets"
    label += (
        ""
        if needed
        else f", if not {state.name(draft.actor)}"
        if activity.results and not activity.area
        else ", if any"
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


def _amount(box: amounts.Amount) -> fields.Field:
    return {
        "name": box.key,
        "place": "amounts",
        "label": box.label,
        "about": box.about,
        "strike": box.strike,
        "hint": "total",
    }


def _faces(moment: Moment, draft: Draft, verb: Verb) -> list[fields.Field]:
    """A box for the faces of all the dice but the d20s."""
    dice = moment.other_dice(draft)
    is_wanted = dice or draft.words.get("rolled") or (moment.table_dice and verb.name == "next")
    return [
        {"name": "rolled", "label": labels.of_word("rolled"), "about": ", then ".join(dice), "hint": "4, 2"}
    ] * bool(is_wanted)


def _order(moment: Moment) -> list[dict[str, Any]]:
    found = [each for each in status.in_order(moment.state) if each.team]
    return [{"id": each.id, "name": each.name, "init": each.init} for each in found]
