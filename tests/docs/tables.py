"""The docs' tables of verbs, rules and options, from what the rulesets declare.

A table follows a comment such as `<!-- options: holds -->`. To rewrite them all: python -m tests.docs.tables
"""

import re

from ledger import rulesets
from ledger.engine.rules import CORE_OPTIONS, CORE_RULES
from ledger.views.reference import allowed
from tests.docs.pages import PAGES

_MARKED = re.compile(r"(?m)^<!-- (verbs|rules|options): (\w+) -->\n(?:\n(?:\|.*\n)+)?")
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


def refreshed(text):
    def table(found):
        head, *rows = {"verbs": verbs, "rules": rules, "options": options}[found[1]](found[2])
        rows = [head, ["---"] * len(head), *rows]
        lines = ["| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |\n" for row in rows]
        return f"<!-- {found[1]}: {found[2]} -->\n\n" + "".join(lines)

    return _MARKED.sub(table, text)


if __name__ == "__main__":
    for page in PAGES:
        page.write_text(refreshed(page.read_text("utf-8")), "utf-8")
