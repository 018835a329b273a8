"""The lines that work on an encounter's history."""

from collections.abc import Sequence
from functools import partial
from itertools import islice, takewhile

from ledger.base import limits
from ledger.base.advice import Fix, advised, joined
from ledger.base.names import did_you_mean, key
from ledger.base.refusal import Refusal
from ledger.base.text import listed, shortened
from ledger.base.text import typed as as_typed
from ledger.engine import openings
from ledger.history.edits import Edit, Editor
from ledger.history.fight import Fight
from ledger.history.rulings import Rulings
from ledger.history.timeline import Place, Timeline
from ledger.language import steps, values
from ledger.language.history_lines import HistoryLine
from ledger.language.resolver import NameResolver
from ledger.language.tokens import Token
from ledger.model.activity import Activity
from ledger.model.declaration import Declaration
from ledger.model.events import TurnStarted
from ledger.model.operations import RULINGS
from ledger.model.state import State
from ledger.model.stats import items
from ledger.model.step import Step
from ledger.session.answer import Answer, Plan
from ledger.session.mending import mends
from ledger.session.opened import OpenLedger
from ledger.session.rulebooks import game_of
from ledger.session.step_reader import StepReader
from ledger.session.writing import writing
from ledger.views import rulings

_MOST_ANSWERED = 4
_REACH = 30  # How far back a turn is looked through, where no order bounds it.


def planned(session: OpenLedger, line: str, typed: HistoryLine) -> Plan:
    fight = session.fight()
    timeline, editor = fight.timeline, Editor(fight.timeline, line, typed.reason)
    frame, notices, hints = None, list[str](), list[str]()
    if typed.kind in ("undo", "redo"):
        edit = editor.undo() if typed.kind == "undo" else editor.redo()
    elif typed.kind == "restore":
        is_number = values.NUMBER.fullmatch(typed.about)
        edit = editor.restore(limits.bounded(typed.about) if is_number else bookmarked(session, fight, typed.about))
    elif typed.kind == "rewind":
        edit = editor.rewind(timeline.find(typed.about))
    elif typed.kind == "dispute":
        place = timeline.find(typed.about)
        edit, frame = editor.dispute(place), fight.frame(place)
    elif typed.kind == "uphold":
        left = [each.step for each in timeline.loose_ends]
        places = _places(timeline, typed.about, "all", left, "Nothing is left to settle.")
        edit, frame = editor.uphold(places), fight.frame(places[0])
    else:
        reader = StepReader(session, fight)
        edit, notices, hints = _ruling(reader, editor, typed), reader.notices, reader.hints
    moved = timeline.journal.operation(edit.operation.about or 0) if typed.kind in ("undo", "redo") else None

    def tell() -> str:
        return joined([rulings.told(edit, typed.preview, frame, moved), *dict.fromkeys(notices)])

    def advice() -> list[str]:
        is_made = typed.kind in RULINGS and not typed.preview
        return [*hints, *mends(fight, edit.conflicts, edit.state), *(_reactions(fight, edit) if is_made else ())]

    answer = Answer(tell, edit=edit, hints=advice)
    return (lambda: answer) if typed.preview else writing(session, fight, editor, answer)


def as_an_afterthought(reader: StepReader, editor: Editor, declared: Declaration, power: Activity) -> Plan | None:
    """What adds to a hit, such as a smite, is often said after it. It is then a ruling on that hit."""
    timeline, actor = editor.timeline, declared.actor or editor.timeline.state().turn
    turn = takewhile(lambda place: not timeline.step(place).first(TurnStarted), islice(timeline.backwards(), _REACH))
    place = next((each for each in turn if timeline.step(each).declaration.actor == actor), None)
    hit = place and timeline.step(place)
    if not (place and hit and hit.declaration.verb == "attack" and hit.result.outcome == "success"):
        return None
    old, new = hit.declaration.words, declared.words
    if not set(declared.targets) <= set(hit.declaration.targets) or power.name in items(old.get("using")):
        return None
    words = {name: value for name, value in new.items() if name not in ("name", "for", "type", "cost")}
    words["using"] = ",".join([*items(old.get("using")), power.name])
    if "extra" in power.words and ("for" in old or "for" in new):
        kind = new.get("type") or str(power.words["extra"]).partition("[")[2].partition("]")[0]
        words["for"] = f"{old.get('for', '?')}+{new.get('for', '?')}" + f"[{kind}]" * bool(kind)
    ruling = Declaration("attack", words=words, versus=declared.versus, rolled=declared.rolled, force=declared.force)
    edit = Rulings(editor, reader.game).overrule(place, lambda *_: ruling)
    answer = Answer(lambda: joined([rulings.told(edit), *reader.notices]), edit=edit)
    return writing(reader.session, reader.fight, editor, answer)


def _reactions(fight: Fight, edit: Edit) -> list[str]:
    """Who could answer a step that the ruling has turned, as with Shield for what is now a hit."""
    game, changes, found = game_of(fight), edit.difference.changes if edit.difference else (), []
    turned = [each for each in changes if each.old and each.new and (each.flipped or each.old.saves != each.new.saves)]
    for old, new, old_state, state, *_ in turned[:_MOST_ANSWERED]:
        assert old and new and old_state and state
        before = list(openings.reactions_to(game, old_state, old))
        for each in openings.reactions_to(game, state, new):
            if all((each.actor, each.words) != (other.actor, other.words) for other in before):
                who, name = state.name(each.actor or ""), str(each.words["name"])
                line = " ".join(
                    [as_typed(who), *[each.verb] * (each.verb == "cast"), as_typed(name), f"after={new.number}"]
                )
                fix = Fix("To do so", line, f"{who}: {name}")
                found.append(advised(f"{who} could now answer step {new.number} with {name}.", fix))
    return found[:_MOST_ANSWERED]


def bookmarked(session: OpenLedger, fight: Fight, name: str) -> int:
    """The operation that a bookmark names."""
    bookmarks = session.encounters.campaign.bookmarks(fight.number)
    for each in bookmarks:
        if key(each.name) == key(name):
            return each.op
    names = [each.name for each in bookmarks]
    known = f"They are {listed(names, most=12)}." if names else "Make one with: bookmark NAME"
    raise Refusal(f"There is no bookmark called {shortened(name)}.{did_you_mean(name, names)} {known}")


def _ruling(reader: StepReader, editor: Editor, typed: HistoryLine) -> Edit:
    ruling = Rulings(editor, reader.game)
    if typed.kind == "void":
        conflicts, none = editor.timeline.state().conflicts, "No step is in conflict, so there is nothing to void."
        return ruling.void(_places(editor.timeline, typed.about, "conflicts", conflicts, none))
    place = editor.timeline.find(typed.about)
    if typed.kind == "overrule":
        return ruling.overrule(place, partial(_overruling, reader, typed.rest))
    label, rest = steps.read_label(typed.rest)
    rule = ruling.replace if typed.kind == "replace" else ruling.insert
    edit = rule(place, label, lambda state: reader.step(state, rest))
    if edit.decided:
        reader.note_names(edit.decided)
    return edit


def _overruling(reader: StepReader, typed: Sequence[Token], state: State, step: Step) -> Declaration:
    words, said = steps.ruling_as_meant(NameResolver(state, reader.lexicon), step.declaration, typed)
    reader.notices += [f"Read as: overrule {step.number} {said}"] if said else []
    return reader.ruling(state, step, words)


def _places(timeline: Timeline, typed: str, word: str, meant: Sequence[int], if_none: str) -> list[Place]:
    """A step, a list of them, or the `word` for those `meant`. A label beats both of those readings."""
    if ("," not in typed and typed.lower() != word) or timeline.labelled(typed.removeprefix("@")):
        return [timeline.find(typed)]
    if "," in typed:
        return [timeline.find(each) for each in typed.split(",") if each] or [timeline.find(typed)]
    wanted = set(meant)
    if found := list(islice((place for place in timeline.backwards() if place.step in wanted), len(wanted))):
        return found
    raise Refusal(if_none)
