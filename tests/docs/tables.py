"""The docs' tables of verbs, rules and options, from what the rulesets declare, and its counts of the library.

A table follows a comment such as `<!-- options: holds -->`. To rewrite them all: python -m tests.docs.tables
"""

import re
from functools import cache

from ledger import rulesets
from ledger.engine.rules import CORE_OPTIONS, CORE_RULES
from ledger.library import monsters
from ledger.library import powers as library
from ledger.library.editions import EDITIONS
from ledger.views.reference import allowed
from tests.docs.pages import PAGES

_MARKED = re.compile(r"(?m)^<!-- (verbs|rules|options|library): (\w+) -->\n(?:\n(?:\|.*\n)+)?")
COMMON_VERBS = ("attack", "save", "check", "walk", "stand", "act")


def verbs(name):
    actions = rulesets.get("holds" if name == "core" else name).vocabulary.actions.values()
    yield "Verb", "What it does"
    for verb in actions:
        if (verb.name in COMMON_VERBS) == (name == "core"):
            usage = verb.usage.replace(" [FACES]", "").replace(" [vs FACES]", "")
            yield ", or ".join(f"`{each}`" for each in (usage, *verb.aliases)), verb.summary


def rules(name):
    if name == "core":
        # A rule that the reference explains at length is not told twice.
        told = "".join(page.read_text("utf-8") for page in PAGES if page.name in ("combat.md", "powers.md"))
        yield "Rule", "Our reading"
        yield from ((f"{rule.title} `{rule.id}`", rule.reading) for rule in CORE_RULES if f"`{rule.id}`" not in told)
        return
    yield "Rule", "The book", "Our reading"
    yield from ((f"{rule.title} `{rule.id}`", rule.book, rule.reading) for rule in rulesets.get(name).rules)


def options(name):
    yield "Option", "Default", "Takes", "Meaning"
    for option in CORE_OPTIONS if name == "core" else rulesets.get(name).options:
        yield f"`{option.name}`", f"`{option.default}`", allowed(option), option.summary


@cache
def left_out():
    """For each kind of entry in each edition: whether each says that something is not applied."""
    found = {}
    for edition in EDITIONS:
        for entry in library.listings(edition.year):
            if entry.classes or entry.verb != "cast":  # The halves of a spell such as Enlarge/Reduce do not count.
                kind = "Spells" if entry.classes else "Features, feats, traits and items"
                written = " ".join((entry.written, *entry.choices.values()))
                found.setdefault((kind, edition.year), []).append("unapplied=" in written)
        for sheet in (monsters.find(name, edition) for name in monsters.names(edition)):
            own = [each for each in (*sheet.weapons, *sheet.powers) if each.verb != "cast"]
            found.setdefault(("Monsters", edition.year), []).append(any(each.words.get("unapplied") for each in own))
    return found


def counts(_):
    yield "Entries", "2014", "Wholly applied", "2024", "Wholly applied"
    for kind in ("Spells", "Monsters", "Features, feats, traits and items"):
        own = [left_out()[kind, edition.year] for edition in EDITIONS]
        yield kind, *(str(count) for each in own for count in (len(each), each.count(False)))


def refreshed(text):
    def table(found):
        head, *rows = {"verbs": verbs, "rules": rules, "options": options, "library": counts}[found[1]](found[2])
        rows = [head, ["---"] * len(head), *rows]
        lines = ["| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |\n" for row in rows]
        return f"<!-- {found[1]}: {found[2]} -->\n\n" + "".join(lines)

    return _MARKED.sub(table, text)


if __name__ == "__main__":
    for page in PAGES:
        page.write_text(refreshed(page.read_text("utf-8")), "utf-8")
