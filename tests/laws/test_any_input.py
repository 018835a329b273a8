"""Whatever is typed, the answer is a result or a refusal, and a refusal writes nothing."""

from hypothesis import given, settings
from hypothesis import strategies as st

from ledger import Refusal
from ledger.dice import notation
from ledger.session.rulebooks import lexicon_of, vocabularies
from ledger.session.session import Session
from tests.laws.fights import rows
from tests.scale import scaled

SCENE = [
    "add Ana str=16 hp=20 proficient", "add Bo hp=9 altitude=20", "add Goblin count=2", 'add "Sister Maren"',
    "weapon ana dagger damage=1d4", "order ana bo", "@grab ana grapple bo vs willing",
]  # fmt: skip
NAMES = ["ana", "bo", "goblin", "goblin 1", "goblin2", "maren", '"Sister Maren"', "goblin*", "ana,bo", "grab", "last"]
VALUES = [
    "0", "1", "3", "7", "14", "20", "21", "-1", "+2", "14,9", "?", "4,?", "t17", "t-3", "1d4", "2d6kh1", "d%", "1d4-9",
    "999999", "1000001", "²", "٣", "none", "no", "yes", "success", "large", "vs", "", '""', '"a b"', "“", "#", "@x",
    "@", ",", "*", "=", "+", "[", "--at", "--all", "--player", "bo:aoo", "holds", "table",
]  # fmt: skip
VERBS = [verb for each in vocabularies() for verb in (*each.actions.values(), *each.gm_lines.values())]
KEYS = {word.name for verb in VERBS for word in verb.words} | {name for each in vocabularies() for name in each.options}
KEYS |= {"bonus", "rolled", "outcome", "rules", "seed", "dice", "margin", "holds", "round"}
WORDS = {word for each in vocabularies() for word in lexicon_of(each.name).words}

names, values = st.sampled_from(NAMES), st.sampled_from(VALUES)
pairs = st.builds("{}={}".format, st.sampled_from(sorted(KEYS)), values | names)
words = st.one_of(names, values, pairs, st.sampled_from(sorted(WORDS)), st.text(max_size=4))
frames = st.sampled_from(
    ["", "", "", "", "odds", "expect refused", "preview insert 7", "insert last", "replace grab", "replace 1"]
)
starts = st.sampled_from(
    [verb.example for verb in VERBS]
    + [f"{verb.name} {name}" for verb in VERBS for name in ("", "bo")]
    + [f"overrule {step}" for step in range(1, 8)] * 4
    + ["expect", "expect bo", "expect step last", "expect grip ana bo", "expect offers", "expect turn", "encounter x"]
    + ["why", "can", "show", "log", "help", "use", "restore", "void", "rewind", "dispute", "undo", ""]
)
salad = st.builds(
    lambda frame, start, rest: " ".join([frame, start, *rest]), frames, starts, st.lists(words, max_size=3)
)


@settings(max_examples=scaled(24, short=10))
@given(st.sampled_from([each.name for each in vocabularies()]), st.lists(salad | st.text(), min_size=15, max_size=15))
def test_any_line_is_answered_or_refused_and_a_refusal_writes_nothing(rules, lines):
    with Session(":memory:") as session:
        session.folder = None
        for line in (f"encounter Scene rules={rules} seed=1", *SCENE):
            session.do(line)
        for line in lines:
            stored, standing = rows(session), session.standing()
            try:
                answer = session.do(line)
            except Refusal as refusal:
                assert refusal.message.strip()
                assert (rows(session), session.standing()) == (stored, standing)
            else:
                assert isinstance(answer.tell(), str)
                assert answer.json()["ok"]


@settings(max_examples=scaled(160, short=80))
@given(st.text() | st.text("0123456789dDkhl%+-− []x!") | st.lists(values).map("+".join))
def test_any_dice_are_read_or_refused_and_what_is_read_can_be_written_back(text):
    try:
        dice = notation.parse(text)
    except Refusal as refusal:
        assert refusal.message.strip()
    else:
        assert notation.parse(str(dice)) == dice
