"""`ledger rules`: the rulesets, one's rules and options, and a house-rules file to start from."""

import json
import textwrap
from collections.abc import Mapping, Sequence

from ledger.base.text import listed
from ledger.model.stats import Value
from ledger.model.vocabulary import Option, Rule, Vocabulary
from ledger.views.dialect import cited
from ledger.views.layout import columns, indented, paragraphs, titled


def rulesets(vocabularies: Sequence[Vocabulary]) -> str:
    rows = [(each.name, f"{each.title}: {', '.join(each.actions)}") for each in vocabularies]
    return paragraphs(columns(rows), ["For one's rules and options: ledger rules NAME"])


def ruleset(vocabulary: Vocabulary, chosen: Mapping[str, Value], house: str | None = None) -> str:
    """`chosen` are the options that a house-rules file sets."""
    title = f"{vocabulary.name}: {vocabulary.title}"
    return paragraphs(
        [f"{house}, on top of {title}" if house else title],
        titled("Verbs:", columns([(verb.name, verb.summary) for verb in vocabulary.actions.values()])),
        titled("Powers:", columns([(each.name, each.verb) for each in vocabulary.powers.values()])),
        titled("Options:", [line for each in vocabulary.options.values() for line in option(each, chosen)]),
        titled("Rules:", [line for each in vocabulary.rules.values() for line in rule(each)]),
        [vocabulary.credit] if vocabulary.credit else [],
    )


def rule(entry: Rule) -> list[str]:
    parts = (("Book", entry.book), ("Our reading", entry.reading))
    return [entry.title + cited(entry.id), *indented(f"{name}: {text}" for name, text in parts if text)]


def option(entry: Option, chosen: Mapping[str, Value]) -> list[str]:
    value = chosen.get(entry.name, entry.default)
    usual = f"; the default is {entry.default}" if value != entry.default else ""
    return [f"{entry.name}={value} ({allowed(entry)}{usual}) [{entry.rule}]", f"  {entry.summary}"]


def allowed(entry: Option) -> str:
    return listed(entry.choices, "or") or ("a whole number" if isinstance(entry.default, int) else "dice")


def toml(vocabulary: Vocabulary, chosen: Mapping[str, Value], house: str | None = None) -> str:
    lines = [
        f"# House rules on top of {vocabulary.title}. Change a value, and start a fight with:",
        '#   encounter "The bridge" rules=this-file.toml',
        f"name = {json.dumps(house or 'Our table', ensure_ascii=False)}",
        f'base = "{vocabulary.name}"',
        "",
        "[options]",
    ]
    for entry in vocabulary.options.values():
        comment = f"{entry.summary} It takes {allowed(entry)}; the default is {entry.default}. [{entry.rule}]"
        lines += ["", *textwrap.wrap(comment, 78, initial_indent="# ", subsequent_indent="# ")]
        lines.append(f"{entry.name} = {json.dumps(chosen.get(entry.name, entry.default))}")
    return "\n".join(lines)
