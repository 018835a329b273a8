import pytest

from ledger import Refusal
from ledger.session import house_rules


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "house.toml").write_text(text, encoding="utf-8")
        return str(tmp_path / "house.toml")

    return save


def test_a_file_gives_its_name_its_base_and_only_the_options_that_it_sets(saved):
    text = 'name = "Tuesday"\nbase = "holds"\n[options]\nattack_penalty = 4\nholds_stack = false\nchoke_damage = "d6"'
    options = {"attack_penalty": 4, "holds_stack": "no", "choke_damage": "1d6"}
    assert house_rules.load(saved(text)) == ("holds", options, "Tuesday", None)


def test_a_file_with_no_name_goes_by_its_own(saved):
    assert house_rules.load(saved('base = "levels"')) == ("levels", {}, "house", None)


def test_a_name_keeps_its_own_curly_quotes(saved):
    assert house_rules.load(saved('name = "Zoe’s “rough” table"\nbase = "holds"')).name == "Zoe’s “rough” table"


def test_a_file_copied_from_a_chat_with_its_code_fence_is_read(saved):
    assert house_rules.load(saved('```toml\nbase = "holds"\n```\n')).base == "holds"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "base is missing"),
        ('base = "gurps"', "base cannot be gurps"),
        ("base = holds", "not valid TOML: .*line 1"),
        ('base = "holds"\nBASE = "levels"', "BASE is given twice"),
        ('base = "holds"\ntie = "actor"', r"An option goes under the line \[options\]"),
        ('base = "holds"\nname = 7', "name must be text"),
        ('base = "holds"\noptions = 3', "options must be the heading"),
        ('base = "holds"\n[option]', "Did you mean options"),
        ('base = "holds"\n[options]\nescape_tei = "escaper"', "Did you mean escape_tie"),
        ('base = "holds"\n[options]\ndominate_margin = 5', "not an option of the holds rules"),
        ('base = "holds"\n[options]\nattack_penalty = 2.5', "not a whole number"),
        ('base = "holds"\n[options]\nattack_penalty = true', "not a whole number"),
        ('base = "holds"\n[options]\ntie = ["actor"]', "tie cannot be"),
        ('base = "holds"\n[options]\nchoke_damage = "lots"', "choke_damage"),
        pytest.param("x = " + "[" * 200 + "]" * 200, "nested too deeply", id="nesting"),
    ],
)
def test_a_bad_file_is_refused_by_its_name_with_the_cause(saved, text, cause):
    with pytest.raises(Refusal, match=rf"house\.toml.*{cause}"):
        house_rules.load(saved(text))


def test_a_file_is_looked_for_beside_the_script(saved, tmp_path):
    saved('base = "srd52"')
    assert house_rules.find("house.toml", tmp_path).base == "srd52"


def test_no_file_is_read_where_there_is_no_folder(saved):
    assert house_rules.find("HOLDS", None) == ("holds", {}, None, None)
    with pytest.raises(Refusal, match="Files cannot be read from here"):
        house_rules.find(saved('base = "holds"'), None)


def test_a_later_edit_of_the_file_changes_no_history(book, saved):
    path = saved('base = "holds"\n[options]\ntie = "defender"')
    for line in (f'encounter X rules="{path}"', "add Ana", "add Bo", "ana grapple bo 10 vs 12"):
        book.do(line)
    saved('base = "holds"')
    assert book.do("overrule 3 vs 10").outcome == "failure"


def test_combat_may_be_full_which_sets_nothing_and_may_not_be_plain(saved):
    assert house_rules.load(saved('base = "holds"\n[options]\ncombat = "full"')).options == {}
    with pytest.raises(Refusal, match=r"house\.toml: combat=plain is not possible"):
        house_rules.load(saved('base = "holds"\n[options]\ncombat = "plain"'))
