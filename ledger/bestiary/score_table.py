"""The table of ability scores in a pasted stat block, however its rows and cells were broken."""

import re
from collections.abc import Iterator

from ledger.bestiary import markup
from ledger.bestiary.record import Record
from ledger.bestiary.values import ABILITY_NAMES, Unreadable, plain
from ledger.model.creature import modifier
from ledger.model.stats import ABILITIES

# Small capitals come out of a PDF as `S TR`.
_NAME = "|".join(f"{long}|{' ?'.join(short)}" for short, long in ABILITY_NAMES.items())
_FILLER = r"(?:mod(?:ifier)?s?|saves?|scores?|abilit(?:y|ies)|values?|stats?)\b"
_TOKEN = re.compile(
    rf"(?ia)[\s:,;/.=]*+(?:({_NAME})(?:(?![a-z])|(?={_NAME}))|{_FILLER}|(\(?[+-]?\d{{1,4}}(?:\)|(?!\w))))"
)
_NOT_SAVES = r"(?!saves:? [a-z]{3,12}:? [+\d-])"
START = re.compile(rf"(?i){_NOT_SAVES}(?:{_FILLER}:? ){{0,12}}(?:strength|s ?t ?r)(?:$|:? ?[\dlI(+-]|\W{{0,3}}d ?e ?x)")
PART = re.compile(rf"(?i){_NOT_SAVES}(?:{_FILLER}|(?:(?:{_NAME})\W{{0,3}}){{1,6}}(?:$|\d|(?-i:[lI])+\b|{_FILLER}))")


def read(lines: list[str], record: Record) -> None:
    """Put the scores, and the saves of the 2024 layout, from the lines that start with the table."""
    written = plain(" ".join(_table_lines(lines))[:2000]).replace("--", "-")
    written = re.sub(r"(?<=[(+-]) | (?=\))", "", written)
    text = markup.with_digits(written)
    # `1 4 (+2)` is 14, when the modifier agrees.
    text = re.sub(r"(?<![\d+-])(\d) (\d) ?\(([+-]\d+)\)", _rejoined, text)
    end = 0
    for names, numbers, end in _runs(text):  # noqa: B007
        for ability, cells in zip(names, _cells_by_ability(names, numbers), strict=True):
            _put(ability, cells, record)
    if text[:end] != written[:end]:
        record.assumed.append("letters and gaps in its ability scores are slips of the scan")
    for ability in ABILITIES:
        if not record.has(ability) and not record.has(f"{ability}-mod"):
            seen = f' (the table goes on "{text[end : end + 20].strip()}")' if text[end:].strip() else ""
            raise Unreadable(f"{ABILITY_NAMES[ability].title()} has no score{seen}")


def _table_lines(lines: list[str]) -> Iterator[str]:
    """In a PDF's columns, other fields may fall between the halves of the table."""
    inside = True
    for at, line in enumerate(lines):
        inside = not at or bool(PART.match(line)) or (inside and not re.match(r"\W*[a-zA-Z]{3}", line))
        if inside:
            yield line


def _rejoined(found: re.Match[str]) -> str:
    score = int(found[1] + found[2])
    return f"{score} ({found[3]})" if str(modifier(score)) == found[3].lstrip("+") else found[0]


def _runs(text: str) -> Iterator[tuple[list[str], list[str], int]]:
    """Each run of names with the numbers after it, and where it ends."""
    names: list[str] = []
    numbers: list[str] = []
    seen: set[str] = set()
    at = 0
    while token := _TOKEN.match(text, at):
        if token[1]:
            ability = token[1].replace(" ", "").lower()[:3]
            if ability in seen:
                break
            if numbers:
                yield names, numbers, at
                names, numbers = [], []
            names.append(ability)
            seen.add(ability)
        elif token[2]:
            numbers.append(token[2])
        at = token.end()
    if numbers:
        yield names, numbers, at


def _is_score(number: str) -> bool:
    return number[0].isdigit() and not number.endswith(")")


def _cells_by_ability(names: list[str], numbers: list[str]) -> list[list[str]]:
    """Each ability's score, modifier and save, whether they run along the rows or down the columns."""
    count = len(names)
    if count == 1:
        return [numbers]
    starts = [at for at, number in enumerate(numbers) if _is_score(number)]
    if len(numbers) in (count, 2 * count, 3 * count) and (not starts or starts[:count] == list(range(count))):
        return [numbers[at::count] for at in range(count)]
    if len(numbers) == count:  # Modifiers, of which some are a bare 0.
        return [[number if number != "0" else "+0"] for number in numbers]
    # A page number may follow the last cell.
    if len(starts) == count + 1 and starts[-1] == len(numbers) - 1 > count and int(numbers[-1]) > 30:
        numbers, starts = numbers[:-1], starts[:-1]
    if len(starts) != count:
        wanted = " ".join(names).upper()
        raise Unreadable(f"the ability scores under {wanted} number {len(starts)}, not {count}")
    return [numbers[start:end] for start, end in zip(starts, [*starts[1:], len(numbers)], strict=True)]


def _put(ability: str, cells: list[str], record: Record) -> None:
    label = ABILITY_NAMES[ability].title()
    figures = [int(cell.strip("()")) for cell in cells]
    if not _is_score(cells[0]):
        if len(cells) > 1 and cells[1][0] == "(" and cells[1][1].isdigit():  # `+2 (14)`
            record.put(ability, figures[1], label)
        else:
            record.put(f"{ability}-mod", figures[0], label)
        return
    if len(cells) > 1 and _is_score(cells[1]) and figures[1] != modifier(figures[0]):
        raise Unreadable(f'{label} is "{" ".join(cells[:4])}", which is not a score and its modifier')
    record.put(ability, f"{figures[0]} ({figures[1]:+})" if len(cells) > 1 else figures[0], label)
    if len(cells) > 2 and not (_is_score(cells[2]) and cells[1][0] == "("):
        save = figures[2]
        if _is_score(cells[2]) and save == -figures[1] > 0:
            save = -save
            record.assumed.append(f"{label} save {save} (it is printed with no sign)")
        record.put(f"{ability}-save", save, f"the {label} save")
