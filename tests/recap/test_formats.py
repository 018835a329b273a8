"""Names and notes stay text in every format."""

import json
import re
from datetime import date
from functools import cache
from html.parser import HTMLParser

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from ledger import recap
from ledger.lab import scripts
from tests.scale import scaled

AWKWARD = [
    "<script>alert(1)</script>", "</title><img src=x>", "*Bold* _Bo_", "a | b", "@everyone", "<@123>", "# Big",
    "[x](y) `z`", "&amp; co", "1. One", "Ярослав", "竜の子", "خالد", "back\\slash", "~~gone~~", "{{ 7*7 }}",
]  # fmt: skip
each_text = pytest.mark.parametrize("text", AWKWARD)


def written(form, *lines):
    with scripts.scratch() as session:
        for line in lines:
            session.do(line)
        return recap.of(session.fight(), form)


@cache
def in_every_form(text):
    lines = (
        f'encounter "{text}" rules=holds seed=1', f'add "{text}" hp=9 pc', "add Zed", "order",
        f'zed grapple "{text}" 19 vs 2 force', f'dispute last because "{text}"', f'note "{text}"', "next", "next",
    )  # fmt: skip
    with scripts.scratch() as session:
        for line in lines:
            session.do(line)
        return {form: recap.of(session.fight(), form) for form in ("md", "html", "discord", "text", "json", "obsidian")}


def with_everywhere(text, form):
    return in_every_form(text)[form]


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, [name for name, _ in attributes]))

    def handle_data(self, data):
        self.text += data


@cache
def rendered(text, form):
    source = with_everywhere(text, form)
    markdown = MarkdownIt().enable(["table", "strikethrough"]).disable(["entity"] * (form == "discord"))
    return Page(source if form == "html" else markdown.render(source))


@each_text
@pytest.mark.parametrize("form", ["md", "html", "discord"])
def test_it_shows_as_typed_and_adds_no_markup(text, form):
    page, plain = rendered(text, form), rendered("Plain", form)
    assert [each for each in page.tags if each != ("bdi", [])] == plain.tags
    assert page.text.replace("\u200b", "").count(text) == plain.text.count("Plain")


@each_text
def test_plain_text_and_json_keep_it_as_it_is(text):
    assert with_everywhere(text, "text").count(text) == with_everywhere("Plain", "text").count("Plain")
    account = json.loads(with_everywhere(text, "json"))["encounters"][0]
    assert account["encounter"] == account["rulings"][0]["objections"][0] == text


@each_text
def test_discord_has_no_table_and_pings_nobody(text):
    assert not re.search(r"@[\w!&]|<[@#]|^\|", with_everywhere(text, "discord"), re.M)


def messages(*notes):
    text = written("discord", "encounter Long rules=holds", "add Ana", "order", *(f'note "{note}"' for note in notes))
    return re.split(r"\n\n----- message \d+ of \d+ -----\n\n", text)


def test_discord_splits_between_sentences_and_loses_none():
    notes = [f"This is sentence number {number} of a {'long, ' * 40}long tale." for number in range(50)]
    found = messages(*notes)
    assert len(found) > 5 and max(map(len, found)) <= 2000
    assert all(any(note in message for message in found) for note in notes)


@settings(max_examples=scaled(8))
@given(st.lists(st.tuples(st.text("a *@.😀", min_size=1, max_size=4), st.integers(1, 2400)), min_size=1, max_size=4))
def test_no_discord_message_is_too_long_whatever_the_notes(notes):
    found = messages(*("x" + text * times for text, times in notes))
    assert all(0 < len(message.encode("utf-16-le")) // 2 <= 2000 for message in found)


def test_a_file_is_written_in_the_format_that_its_name_ends_in(run, tmp_path):
    run("do", "encounter Éowyn rules=holds")
    run("do", "reveal")
    run("recap", "-o", "story.html")
    assert "<title>Éowyn</title>" in (tmp_path / "story.html").read_text("utf-8")


LINK = "https://example.org/a_b_c?x=*1*&y=~2#top_"


@pytest.mark.parametrize("form", ["md", "obsidian", "discord"])
def test_a_link_is_left_whole(form):
    notes = (f'note "The map ({LINK}x), see."', 'note "www.example.org/a_b"', 'note "https://example.org/@everyone"')
    source = written(form, "encounter Map rules=holds", "add Ana", "order", *notes)
    assert f"(<{LINK}x>), see." in source and "www.example.org/a_b" in source and "@everyone" not in source


@each_text
def test_obsidian_has_front_matter_and_links_that_no_name_can_break(text):
    _, front, body = with_everywhere(text, "obsidian").split("---\n", 2)
    matter = yaml.safe_load(front)
    assert (matter["title"], matter["ruleset"], matter["date"]) == (text, "holds", date.today())
    assert matter["result"] and len(matter["participants"]) == 2
    for link in matter["participants"]:
        assert re.fullmatch(r'\[\[[^][#^|\\/:<>*?"]+\]\]', link) and link in body


def test_right_to_left_names_keep_their_places():
    lines = ("encounter Souk rules=holds", "add خالد", "add דוד", "خالد grapple דוד 19 vs 2")
    assert re.search("\u200eخالد\u200e [a-z ]+ \u200eדוד\u200e", written("md", *lines))
    assert re.search("<bdi>خالد</bdi> [a-z ]+ <bdi>דוד</bdi>", written("html", *lines))


@pytest.mark.parametrize("ending", ["They yield.", "*" * 1500 + " 😀" * 900])
def test_a_short_recap_fits_one_message(run, ending):
    names = [f"{'Wide_' * 12}{letter}" for letter in "abcdefghijkl"]
    lines = [f"add {name} hp=5 {'pc' * (place % 2)}" for place, name in enumerate(names)]
    lines += [f"{one} attack {other} 19 damage=9" for one, other in zip(names[::2], names[1::2], strict=True)]
    run("run", "-", input="\n".join(["encounter Mob rules=holds", *lines, f'end "{ending}"']))
    text = run("recap", "--short", "--format", "discord").stdout.rstrip("\n")
    assert names[0] in text and "-----" not in text and len(text.encode("utf-16-le")) // 2 <= 2000


def test_a_campaign_has_contents_and_only_the_gms_copy_has_a_warning(run):
    for name in ("One", "Two"):
        run("run", "-", input=f"encounter {name} rules=holds\nadd Ana\nadd Bo\nana attack bo 19 for=4")
    page = run("recap", "--all", "--gm", "--format", "html").stdout
    assert re.findall('href="#(.*?)"', page) == ["fight-1", "fight-2", "records", "totals", "contents"]
    assert re.findall(' id="(.*?)"', page) == ["contents", "fight-1", "fight-2", "records", "totals"]
    assert page.index("holds secrets") < page.index("<h1")
    assert "secrets" not in run("recap", "--all", "--format", "html").stdout


def test_the_replay_and_the_chart_follow_hp_that_the_gm_sets():
    lines = (
        "encounter Pit rules=holds",
        "add Ana hp=20",
        "add Bo",
        "order ana bo",
        "ana attack bo 2",
        "set ana hp=7",
        "next",
    )
    page = written("html", *lines)
    assert ["Ana", 7, 20, ""] in json.loads(re.findall("data-rows='(.*?)'", page)[-1]).values()
    assert "20 → 7" in page
