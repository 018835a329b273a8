"""A stored step as the draft that made it, and the ruling that a change to that draft amounts to."""

import attrs

from ledger.base.refusal import Refusal
from ledger.base.text import listed
from ledger.model import events as e
from ledger.model.declaration import Side
from ledger.model.step import Step
from ledger.model.vocabulary import Verb
from ledger.model.words import SELF, on_self
from ledger.views.rolls import is_bonus
from ledger.web import amounts, drafts, rollers
from ledger.web.drafts import Boxes, Draft, roll_key
from ledger.web.moment import Moment


def read(sent: object) -> tuple[str | None, str | None]:
    """The kind of ruling that a form is for, and its step."""
    match sent:
        case None:
            return None, None
        case {"kind": "change" | "replace" | "insert" as kind, "step": int(step)}:
            return kind, str(step)
    raise Refusal("That form did not arrive whole. Load the page again.")


def draft_of(moment: Moment, step: Step) -> Draft:
    """The draft that would make this step. `moment` is the one just before it."""
    declared = step.declaration
    verb = moment.verb(Draft(declared.verb))
    if declared.party:
        return Draft("add", party=True)
    words = drafts.as_typed({name: value for name, value in declared.words.items() if not name.startswith(SELF)}, verb)
    named = declared.targets or declared.subjects  # A ruling may since have taken some of them out of the fight.
    draft = Draft(
        verb.name,
        declared.actor,
        tuple(each for each in named if each in moment.state.creatures) or named,
        words,
        drafts.as_typed(on_self(declared.words), verb),
        drafts.as_typed(declared.options, verb),
        scores={each.creature: str(each.stats["init"]) for each in step.each(e.StatsSet) if verb.name == "order"},
    ).saying(
        force=declared.force or "",
        reaction=declared.reaction or "",
        outcome=declared.outcome or "",
        after=str(declared.tie.step) if declared.tie else "",
        rolled=_other_faces(step),
    )
    boxes = moment.totals(draft)
    typed = amounts.typed(boxes, draft.words)
    in_boxes = draft.saying(**{each.word: "" for each in boxes if each.key in typed})
    return attrs.evolve(in_boxes, rolls=_rolls(moment, step, draft, verb), amounts=typed)


def _other_faces(step: Step) -> str:
    """In the order of `rolled=`. A GM line's d20s are among them, and a called total has its bonus dice in it."""
    called = {each.roller for each in step.each(e.Called) if each.used}
    dice = [die for die in step.each(e.Rolled) if die.used and not (is_bonus(die) and die.roller in called)]
    return ", ".join(str(die.face) for die in dice if not step.declaration.actor or not die.purpose.startswith("d20"))


def _rolls(moment: Moment, step: Step, draft: Draft, verb: Verb) -> dict[str, Boxes]:
    declared = step.declaration
    rows = moment.rows(draft) or rollers.rows([[each.contest for each in step.contests]], verb, declared.actor)
    opponents = [row.roller for row in rows if not row.key.startswith("/")]
    sides: dict[str, Side] = {
        next((row.key for row in rows if row.key[0] == "/" and row.adjustable), "/0"): declared.own
    }
    for side in declared.versus:
        if opponent := side.creature or next(iter(opponents), None):
            sides[roll_key(opponent)] = side
    found = {
        key: Boxes(adv=side.adv, dis=side.dis, bonus=_signed(side.bonus), skill=side.skill or "", flags=side.flags)
        for key, side in sides.items()
    }
    for row in rows:
        own = (row.roller, row.purpose)
        total = next((each for each in step.each(e.Called) if (each.roller, each.purpose) == own), None)
        dice = sorted((die.ordinal, die.face) for die in step.each(e.Rolled) if (die.roller, die.purpose) == own)
        faces = () if total else tuple(str(face) for _, face in dice)
        found[row.key] = attrs.evolve(found.get(row.key, Boxes()), faces=faces, total=str(total.total) if total else "")
    return {key: roll for key, roll in found.items() if roll != Boxes()}


def _signed(bonus: str | None) -> str:
    return "" if not bonus else bonus if bonus[0] in "+-" else f"+{bonus}"


def line(moment: Moment, kind: str, draft: Draft) -> str | None:
    """None if nothing is changed. A die that is left as it fell is not typed again, so its record stays as it is."""
    assert moment.place is not None
    number = moment.place.step
    if kind != "change":
        return f"{kind} {number} {moment.lines(draft)[-1]}"
    was = draft_of(moment, moment.fight.timeline.step(moment.place))
    old, draft = (moment.with_totals(attrs.evolve(each, blanks=True)) for each in (was, draft))
    rows = moment.rows(draft)
    d20s = dict.fromkeys(draft.rolls, 2) if rows is None else {row.key: row.d20s for row in rows}
    rolls = {key: _new_dice(old.rolls.get(key, Boxes()), draft.rolls.get(key, Boxes()), d20s[key]) for key in d20s}
    faces = "" if draft.words.get("rolled") == old.words.get("rolled") else str(draft.words.get("rolled", ""))
    new = attrs.evolve(draft, rolls=rolls).saying(rolled=",".join(faces.replace(",", " ").split()))
    new = attrs.evolve(new, scores={}) if new.targets else new
    added = _added(old.saying(rolled=""), new, moment.verb(new))
    if added is None:
        return f"replace {number} {moment.written(new)}"
    words = " ".join(drafts.tail(moment.with_marked_faces(added), moment.verb(new), moment.name))
    return f"overrule {number} {words}" if words else None


def with_kept_dice(moment: Moment, draft: Draft) -> tuple[Draft, str | None]:
    """With each die that was cleared put back, since no ruling rolls one again; and what to say of that."""
    assert moment.place is not None
    old, rolls, kept = draft_of(moment, moment.fight.timeline.step(moment.place)), dict(draft.rolls), []
    for row in moment.rows(draft) or []:
        was, now = old.rolls.get(row.key, Boxes()), draft.rolls.get(row.key, Boxes())
        faces = now.shown(row.d20s)
        if now.total.strip() or not row.d20s or (was.total and any(faces)):
            continue
        pairs = list(zip(faces, (*was.faces, "", ""), strict=False))
        if cleared := [before for face, before in pairs if before and not face] or [was.total] * bool(was.total):
            kept.append(f"{moment.state.name(row.roller)}'s {listed(cleared)}")
            rolls[row.key] = attrs.evolve(now, faces=tuple(face or before for face, before in pairs), total=was.total)
    before, after = (str(each.words.get("rolled", "")).replace(",", " ").split() for each in (old, draft))
    if before[len(after) :] and not any(draft.amounts.values()):
        kept.append(f"the dice that showed {', '.join(before[len(after) :])}")
    told = f"The ledger never rolls a die again, so a blank keeps {listed(kept)}. To change one, type its new face."
    return attrs.evolve(draft, rolls=rolls), told if kept else None


def _new_dice(old: Boxes, new: Boxes, d20s: int) -> Boxes:
    was, now = old.shown(d20s), new.shown(d20s)
    faces = tuple(face if face and face != before else "?" for before, face in zip(was, now, strict=True))
    total = new.total if d20s and new.total.strip() != old.total else ""
    return attrs.evolve(new, faces=faces if set(faces) - {"?"} else (), total=total)


def _added(old: Draft, new: Draft, verb: Verb) -> Draft | None:
    """The words that `overrule` would put on top; or None if something is taken away, which only `replace` can do."""
    parts = [(old.words, new.words), (old.own, new.own), (old.options, new.options)]
    words, own, options = ({name: now[name] for name in now if now[name] != was.get(name)} for was, now in parts)
    rolls = {key: _adjusted(old.rolls.get(key, Boxes()), roll) for key, roll in new.rolls.items()}
    same_cast = (old.verb, old.actor, old.targets, old.scores) == (new.verb, new.actor, new.targets, new.scores)
    renamed = any(word.bare and word.kind != "dice" and word.name in words for word in verb.words)
    if not same_cast or renamed or None in rolls.values() or any(was.keys() - now.keys() for was, now in parts):
        return None
    return Draft(new.verb, words=words, own=own, options=options, rolls={k: v for k, v in rolls.items() if v})


def _adjusted(old: Boxes, new: Boxes) -> Boxes | None:
    if (old.bonus and not new.bonus.strip()) or (old.skill and not new.skill) or set(old.flags) - set(new.flags):
        return None
    cleared = (old.adv and not new.adv) or (old.dis and not new.dis)
    return attrs.evolve(
        new,
        normal=cleared,
        adv=new.adv and (cleared or not old.adv),
        dis=new.dis and (cleared or not old.dis),
        bonus="" if new.bonus == old.bonus else new.bonus,
        skill="" if new.skill == old.skill else new.skill,
        flags=tuple(flag for flag in new.flags if cleared or flag not in old.flags),
    )
