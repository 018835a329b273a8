"""What a GM line did, in a few words."""

from ledger.base.text import listed
from ledger.history.fight import Frame
from ledger.model import events as e
from ledger.model.stats import LASTING, Value
from ledger.views.words import Namer, pool_name, stats

_STATES = ("prone", "underwater", "stable", "dead", *LASTING)
_FLAGS: dict[tuple[str, Value], str] = {
    **{(flag, True): flag for flag in _STATES},
    **{(flag, False): f"no longer {flag}" for flag in _STATES},
    ("secret", False): "revealed",
    ("secret", True): "secret",
}


def told(frame: Frame, name: Namer) -> str:
    step = frame.step
    joins = any(event.creature.has("secret") for event in step.each(e.Joined))
    marked = step.declaration.words.get("secret") and step.declaration.verb in ("tag", "effect", "roll", "end")
    return _told(frame, name) + " (secret)" * bool(joins or marked)


def _told(frame: Frame, name: Namer) -> str:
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
            if len(words) == 1 and (state := _FLAGS.get(next(iter(words.items())))):
                return f"{who} {'is' if len(names) == 1 else 'are'} {state}"
            return f"Set {who}: {stats(words, name)}"
        case "tag":
            return f"{who} {'is' if len(names) == 1 else 'are'} {'no longer ' * bool(words.get('off'))}{words['text']}"
        case "weapon" | "power":
            named = str(words.get("weapon", words.get("name")))
            if words.get("off"):
                return f"{who} {'has' if len(names) == 1 else 'have'} no {named} now"
            armed = step.first(e.Armed) if declared.library else None
            words = armed.weapon.words if armed else words
            given = stats({key: value for key, value in words.items() if key not in ("weapon", "name", "verb", "from")})
            return f"A {declared.verb} for {who}: {named}" + (f" ({given})" if given else "")
        case "pool":
            pools = [each.pool for each in step.each(e.PoolChanged) if each.on]
            left = (
                f"{pools[0].left} of {pools[0].max} left of {pool_name(pools[0].name)}"
                if pools
                else f"no {words['name']} now"
            )
            return f"{who} {'has' if len(names) == 1 else 'have'} {left}"
        case "effect":
            if words.get("off"):
                return f"An end to {words['name']} for {who}"
            condition = str(words["name"]).lower() in (*LASTING, "prone")
            verb = ("is", "are") if condition else ("has", "have")
            return f"{who} {verb[len(names) > 1]} {words['name']}"
        case "rename":
            return f"{declared.names.get(declared.subjects[0], who)} is now called {words['name']}"
        case "reveal" | "conceal":
            how = "revealed" if declared.verb == "reveal" else "concealed (secret)"
            return f"{who or 'The encounter'} {'are' if names[1:] else 'is'} {how}"
        case "end":
            return "The fight is over" + (f": {words['text']}" if "text" in words else "")
        case "remove":
            return f"{who} {'leaves' if len(names) == 1 else 'leave'}"
        case "order":
            order = step.first(e.OrderSet)
            objects = {each.id for each in frame.after.creatures.values() if not each.takes_turns}
            inits = {each: f" ({init})" for each, init in declared.initiatives.items()}
            takers = [each for each in order.order if each not in objects] if order else []
            named = listed((name(each) + inits.get(each, "") for each in takers), most=20)
            return f"Order: {named}" if order else "Order"
        case "delay":
            return f"{name(frame.before.turn) if frame.before.turn else 'Someone'} waits until after {who}"
        case "next":
            return f"Round {turn[0].round}, {name(turn[0].creature)}'s turn" if turn else "Next turn"
        case "damage" | "heal":
            return f"{'Damage to' if declared.verb == 'damage' else 'Healing for'} {who}" + (
                f", by {name(str(words['by']))}" if words.get("by") else ""
            )
        case "impose":
            terms = [str(words["hold"])] if "hold" in words else []
            terms += [f"escape DC {words['dc']}"] if "dc" in words else []
            return f"{names[0]} seizes {names[1]}" + (f" ({', '.join(terms)})" if terms else "")
        case "rest":
            return f"A {words['length']} rest" + (f" for {who}" if who else "")
        case "wait":
            unit = str(words["unit"]).removesuffix("s")
            return f"1 {unit} passes" if words["amount"] == "1" else f"{words['amount']} {unit}s pass"
        case "enter" | "leave":
            return f"{who} {declared.verb}{'s' * (len(names) == 1)} {words.get('area', 'an area')}"
        case "separate":
            return f"The GM separates {who}"
        case "fall":
            return f"{who} goes over an edge" if "ft" in words else f"{who} loses control"
        case "houserule":
            return f"House rule: {stats(declared.options)}"
        case "roll":
            return f"Roll {words['amount']}" + (f" ({words['label']})" if "label" in words else "")
        case "note":
            return f"{'Secret note' if words.get('secret') else 'Note'}: {words['text']}"
    return f"{declared.verb} {who}".strip()
