"""Which format a file is in, told from its content."""

import re

import attrs

from ledger.base import files, limits
from ledger.base.refusal import Refusal
from ledger.bestiary import documents, fight_club, json_text, obsidian, spreadsheet, text, workbook, yaml_text
from ledger.bestiary.record import Found, RecordIndex
from ledger.bestiary.values import repaired

_KNOWN = (
    "The ledger reads D&D 5e stat blocks from 5e-database, Open5e, 5etools, Foundry, Fight Club, Fantasy Statblocks,"
    " Improved Initiative, Tetra-cube and D&D Beyond, from spreadsheets, and as text or Markdown."
)
# Keys that only Fantasy Statblocks' blocks or Foundry's sources start a line with. Pasted text has colons too.
_YAML = re.compile(r"""(?im)^(?:- |[ \t]{0,4}+)["']?(?:stats|_id|system|armor_class|skillsaves)["']? ?:(?:\s|$)""")


class NoStatBlocks(Refusal):
    """The file is sound, but is about something else."""


@attrs.define
class Contents:
    """What one file holds. One that is `marked` says outright that it holds stat blocks."""

    source: str
    found: list[Found] = attrs.field(factory=list)
    notes: list[str] = attrs.field(factory=list)
    marked: bool = False


def of_bytes(data: bytes, source: str, index: RecordIndex) -> Contents:
    contents = _workbook(data, source) if workbook.is_one(data) else of_text(files.decode(data, source), source, index)
    limits.check_count(len(contents.found), limits.RECORDS, "records", source)
    return contents


def _workbook(data: bytes, source: str) -> Contents:
    contents, others = Contents(source, marked=True), []
    for title, rows in workbook.sheets(data, source):
        if table := spreadsheet.of_rows(rows, source):
            contents.found += [
                each._replace(format=workbook.FORMAT) for each in spreadsheet.find(table, contents.notes)
            ]
        elif rows:
            others.append(title)
    if not contents.found:
        raise NoStatBlocks(f"{source} has no sheet of creatures: one needs a column called Name, and two of stats.")
    contents.notes += [f"The sheet {title} has no table of creatures." for title in others]
    return contents


def of_text(content: str, source: str, index: RecordIndex) -> Contents:
    if not content.strip():
        raise NoStatBlocks(f"{source} is empty.")
    if not (fight_club.START.match(content) or _is_json(content)):
        limits.check_text(content, source)
    content = repaired(content)
    if obsidian.is_note(content):
        limits.check_text(content, source)
        if found := list(obsidian.find(content, source, index)):
            return Contents(source, found, marked=True)
        raise NoStatBlocks(f"{source} only shows creatures that are kept elsewhere. Load the whole vault's folder.")
    content = files.unfenced(content)
    if fight_club.START.match(content):
        if found := list(fight_club.find(content, source)):
            return Contents(source, found, marked=True)
        raise NoStatBlocks(f"{source} is XML, but has no <monster> of Fight Club's. {_KNOWN}")
    if _is_json(content):
        if contents := _documents(json_text.parse(content, source), source, index):
            return contents
        raise NoStatBlocks(f"{source} is JSON, but holds no stat blocks in a known format. {_KNOWN}")
    invalid = None
    if _YAML.search(content, 0, 200_000):
        try:
            if contents := _documents(_yaml(content, source), source, index):
                return contents
        except yaml_text.InvalidYaml as fault:
            # A note's front matter is YAML, and the rest of it is not.
            if re.search(r"(?im)^\W?(?:_id|hit_dice|skillsaves)\W? ?:", content) and not content.startswith("---"):
                raise
            invalid = None if content.lstrip().startswith("---") else fault
    return _prose(content, source, invalid)


def _is_json(content: str) -> bool:
    """A note may open with a [[link]]."""
    return bool(json_text.START.match(content)) and not re.match(r"\s*+\[\[[^\W\d]", content)


def _yaml(content: str, source: str) -> list[object]:
    """Foundry's placeholders look like links, so its links are left in."""
    is_foundrys = re.search(r"(?m)^_id:", content)
    return yaml_text.parse(content if is_foundrys else obsidian.as_the_plugin_reads(content), source)


def _documents(parsed: list[object], source: str, index: RecordIndex) -> Contents | None:
    search = documents.Search(index, source)
    contents = Contents(source, search.find(parsed), marked=True)
    if contents.found and isinstance(parsed[0], dict) and parsed[0].get("next") and "results" in parsed[0]:
        contents.notes.append("This is one page of a longer reply. Save and load the other pages too.")
    return contents if contents.found or search.companions else None


def _prose(content: str, source: str, invalid: Refusal | None) -> Contents:
    if table := spreadsheet.parse(content, source):
        # A page of stat blocks may open with a table that sums them up.
        if table.columns.headers[0] or not (blocks := _stat_blocks(content, source)):
            contents = Contents(source)
            contents.found += spreadsheet.find(table, contents.notes)
            if not contents.found:
                raise NoStatBlocks(f"{source} has a header, but no creatures under it.")
            return contents
        return Contents(source, blocks)
    if found := _stat_blocks(content, source):
        return Contents(source, found)
    if invalid:
        raise invalid
    if text.OTHER_GAME.search(content):
        raise NoStatBlocks(f"{source} is from another game system. The ledger reads D&D 5e.")
    if spreadsheet.lacks_names(content):
        raise NoStatBlocks(f"{source} looks like a sheet of creatures, but no column is called Name.")
    raise NoStatBlocks(f"{source} holds no stat blocks in a known format. {_KNOWN}")


def _stat_blocks(content: str, source: str) -> list[Found]:
    limits.check_size(len(content), limits.PROSE_BYTES, source)
    limits.check_count(content.count("<"), limits.LINES, "lines and tags", source)
    return list(text.find(content))
