"""A weapon, a spell or any other power, in plain sentences."""

from collections.abc import Iterable

from ledger.base.text import counted, listed
from ledger.model import words as w
from ledger.model.activity import Activity
from ledger.model.predicates import predicate_of
from ledger.model.stats import items
from ledger.views import effects
from ledger.views.words import stats

_TIMES = {"action": "an action", "bonus": "a bonus action", "free": "no action", "reaction": "a reaction"}
_RESISTED = {"adv": "has advantage on", "dis": "has disadvantage on", "fails": "fails", "passes": "passes"}
_MOMENTS = {"cast": "as it is cast", "enters": "on entering", "turn-start": "as a turn starts there"}
# Each says a word by itself, with its value in place of the braces.
_SENTENCES = {
    "targets": "Targets: {}.", "strikes": "Strikes: {}.", "darts": "Darts: {}.", "only": "It affects only: {}.",
    "spares": "It does not affect: {}.", "counts-as": "It does not affect those immune to {}.",
    "hp-pool": "It reaches the weakest first, while {} covers their HP.", "upto": "The largest that it affects is {}.",
    "miss": "A miss deals {}.", "contest": "The casting ability must beat the target's {} check.",
    "with": "It is an attack with: {}.", "makes": "It makes: {}.", "shape": "It gives the shape that into= names.",
    "summons": "It summons: {}.", "max-cr": "The highest CR: {}.", "recharge": "It recharges on a {} or more.",
    "spends": "It spends: {}.", "unapplied": "Not applied: {}.", "lends": "The target is the one who uses it.",
    "grip": "The target is {}.", "room": "It can hold {}.", "escape-dc": "To escape is DC {}.",
    "regurgitates": "{} damage from within in one turn may make it spit them out.",
    "regurgitate-dc": "Its Con save against that is DC {}.", "versatile": "In two hands it deals {}.",
    "plus-damage": "It adds {} to the damage.", "plus-heal": "It adds {} to the healing.",
    "shelters": "It spares up to {} friends.", "unasked": "It applies by itself.", "forgoes": "Dice given up: {}.",
    "excuses": "Up to {} friends pass the save.", "one-of": "An action takes only one {}.",
    "one-rest": "It is used in one rest, and not in a fight.", "leaves": "It leaves at least {} HP.",
    "least-max": "It leaves an HP maximum of at least {}.",
    "as-attack": "It takes the place of one attack.", "refunded": "It costs nothing if the roll still fails.",
    "else-spends": "With no use left, it spends: {}.", "also-spends": "It also spends: {}.",
    "hours": "It lasts {} hours.", "using": "It brings in: {}.", "price": "Its cost, by level: {}.",
}  # fmt: skip
_TOLD = {
    *effects.TOLD, *_SENTENCES, "cost", "interrupt", "minutes", "level", "school", "components", "hit", "ranged",
    "kind", "area", "again", "more", "every", "top", "tiers", "choices", "targeted", "form", "uses", "per", "needs",
    "always", "prepares", "instantaneous", "bursts", "scaled-summons", "may-rebel", "up-to", "ignores-cover",
    "rides", "answers",
}  # fmt: skip


def described(power: Activity) -> list[str]:
    """A word that has no sentence here is given as it is written."""
    words = {**power.words, "makes": str(power.words.get("makes") or "").replace("|", " or ")}
    words.pop("spends" if power.cost.pool == w.LEGENDARY else "", None)
    found = [_heading(power), *_main(power)]
    if power.amends:
        found = [f"It changes an action{'' if power.is_trait else ' that is using= it'}."]
    found += [pattern.format(listed(items(words[name]))) for name, pattern in _SENTENCES.items() if words.get(name)]
    if words.get("form") and not words.get("shape"):
        found.append(f"It brings the {words['form']} that summons= names.")
    if again := words.get("again"):
        found.append(f"While it lasts, it is used again for {_TIMES[str(again)]}.")
    if power.needs:
        found.append(f"It can be used only{effects.only(power.needs).removeprefix(',')}.")
    if power.uses and not power.uses.recharge:
        found.append(
            f"Uses: {power.uses.max}, back {'never' if power.uses.per == 'never' else f'per {power.uses.per}'}."
        )
    told = {*_SENTENCES, "always", "needs", "uses", "per", "choices"} if power.amends else _TOLD
    rest = {name: value for name, value in words.items() if (power.amends or w.bare(name) == name) and name not in told}
    rest = {name: value for name, value in rest.items() if (name, value) != ("amends", True)}
    return [each for each in (*found, _scaling(power), f"Also: {stats(rest)}." * bool(rest)) if each]


def what_it_does(power: Activity) -> str:
    """In one line, for words that go on top of another power's."""
    return " ".join(described(power)[bool(_heading(power)) :]) or stats(power.words)


def by_level(spells: Iterable[Activity]) -> list[tuple[str, str]]:
    """A row for each level."""
    levels: dict[int, list[str]] = {}
    for each in spells:
        levels.setdefault(each.level or 0, []).append(each.name)
    return [(f"Level {level}" if level else "Cantrips", ", ".join(names)) for level, names in sorted(levels.items())]


def _heading(power: Activity) -> str:
    words, level = power.words, power.level
    found = []
    if power.is_spell and level is not None:
        school = str(words.get("school") or "spell")
        found.append(f"Level {level} {school}" if level else f"{school} cantrip")
    if minutes := words.get("minutes"):
        found.append(f"{effects.duration(10 * int(minutes))} to cast")
    elif power.is_trait or power.cost.time or power.cost.interrupt or found:
        time = power.cost.time or ("reaction" if power.cost.interrupt else "action")
        legendary = counted(power.cost.amount, "legendary action") if power.cost.pool == w.LEGENDARY else None
        found.append("always on" if power.is_trait else legendary or _TIMES[time])
    found += ["with a hit that is using= it"] * power.adds_to_a_hit
    found += [", ".join(str(words.get("components") or "")).upper()]
    found += ["concentration"] * any(w.bare(name) == "concentrate" and value for name, value in words.items())
    return _sentence("; ".join(filter(None, found)))


def _main(power: Activity) -> list[str]:
    """The roll and what follows from it, then what hangs on an `if=`, and then what falls on its user."""
    words, attack, save = power.words, power.attack, power.save
    rolls = []
    if attack:
        bonus = f" at {power.hit:+}" if power.hit is not None else ""
        rolls.append(f"a {'ranged' if attack.ranged else 'melee'} {'spell ' * (attack.bonus == 'spell')}attack{bonus}")
    if save:
        rolls.append(effects.a_save(save))
    does = listed(effects.outcome(power, in_full=True))
    if does and words.get("slays") == "at-0":
        does += " if that leaves no HP"
    half = " Half damage on a pass." if save and save.half else ""
    found = [_sentence(": ".join(filter(None, (", then ".join(rolls), does)))) + half]
    if power.area:
        moments = [_MOMENTS.get(each, "as a turn ends there") for each in power.area.moments]
        later = [each for each in power.area.inside.triggers if each.event not in power.area.moments]
        inside = power.area.inside._replace(names=("in it", *power.area.inside.names[1:]), triggers=tuple(later))
        found += [f"It is an area, and that befalls those in it {listed(moments)}." if moments else "It is an area."]
        found += [f"They are {effects.given(inside, True)}."] if inside.modifiers or later or inside.names[1:] else []
    for clause, given in w.clauses(words).items():
        own = [f"the target {_RESISTED[str(how)]} the save"] if (how := given.get("their-save")) else []
        own += [f"{dice} damage instead"] if (dice := given.get("instead")) else []
        kept = {name: value for name, value in given.items() if given.get("gives") or name not in w.SELECTORS}
        kept.setdefault("type", words.get("type"))
        own += effects.outcome(Activity(power.name, "act", kept), in_full=True)
        if clause.kind == "if" and own:
            found.append(_sentence(f"{effects.only(predicate_of(clause.about)).lstrip(', ')}: {listed(own)}"))
    if power.on_self:
        found.append(f"For its user: {listed(effects.outcome(power.on_self, in_full=True))}.")
    return found


def _scaling(power: Activity) -> str:
    words = power.words
    higher = next((value for name, value in words.items() if w.bare(name) == "higher"), None)
    gains = [*([str(higher)] if higher else []), *([f"one more of its {words['more']}"] if words.get("more") else [])]
    if not gains:
        return ""
    if power.level == 0:
        return f"It gains {listed(gains)} at levels 5, 11 and 17."
    levels = counted(int(every), "slot level") if (every := words.get("every")) else "slot level"
    return f"It gains {listed(gains)} for each {levels} higher{f', up to {top}' if (top := words.get('top')) else ''}."


def _sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}." if text else ""
