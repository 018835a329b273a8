import pytest

from ledger import Refusal
from ledger.lab import scripts
from ledger.language import steps, tokens
from ledger.session import questions

FIGHT = ("encounter X rules=srd51 seed=1", "add Ana pc hp=9", "add Orc hp=9", 'add "Secret Agent"', "order ana orc")

MEANT = """
note secret the duke is the traitor | note "the duke is the traitor" secret
note Secretly, the duke is the traitor | note "the duke is the traitor" secret
note secret: the duke is the traitor | note "the duke is the traitor" secret
note SECRET - the duke is the traitor | note "the duke is the traitor" secret
note secret:traitor | note "traitor" secret
note top secret the duke lies | note "the duke lies" secret
note gm only: the duke lies | note "the duke lies" secret
note for my eyes only: the duke lies | note "the duke lies" secret
note don't tell the players the duke lies | note "the duke lies" secret
note the duke lies (hidden from players) | note "the duke lies" secret
note DM: the duke lies | note "the duke lies" secret
note private: the duke lies | note "the duke lies" secret
note the duke lies (secret) | note "the duke lies" secret
note the duke lies(secret). | note "the duke lies" secret
note the duke (secretly) lies | note "the duke lies" secret
note [secret] the duke lies | note "the duke lies" secret
note the duke lies [GM only] | note "the duke lies" secret
note the duke lies (hidden) | note "the duke lies" secret
note the duke lies --secret | note "the duke lies" secret
note the duke lies #secret | note "the duke lies" secret
note the duke lies, secret | note "the duke lies" secret
note the duke lies. Keep this secret. | note "the duke lies" secret
note the duke lies secret=yes | note "the duke lies" secret
note the duke lies after=3 secret | note "the duke lies" secret after=3
note "the duke lies" secretly | note "the duke lies" secret
note "the duke lies" (secret) | note "the duke lies" secret
note secret "the duke lies" | note "the duke lies" secret
note secret the duke said "no" | note "the duke said “no”" secret
note secret there is a secret door | note "there is a secret door" secret
note "Secret: the duke lies" | note "Secret: the duke lies" secret
note "the duke lies (secret)" | note "the duke lies (secret)" secret
secret note the duke lies | note "the duke lies" secret
Secret note: the duke lies | note "the duke lies" secret
(secret) note the duke lies | note "the duke lies" secret
gm note the duke lies | note "the duke lies" secret
then note secret the duke lies | then note "the duke lies" secret
then secret note the duke lies | then note "the duke lies" secret
secret then note the duke lies | then note "the duke lies" secret
tag orc secret vampire spawn | tag orc "vampire spawn" secret
tag orc secretly undead | tag orc undead secret
tag secret orc vampire spawn | tag orc "vampire spawn" secret
tag orc vampire spawn (secret) | tag orc "vampire spawn" secret
tag orc "vampire spawn" hidden | tag orc "vampire spawn" secret
secretly tag orc vampire | tag orc vampire secret
effect ana secret mummy rot | effect ana "mummy rot" secret
effect ana secret poisoned rounds=3 | effect ana poisoned rounds=3 secret
effect ana mummy rot secretly | effect ana "mummy rot" secret
effect ana mummy rot for 1 minute, secret | effect ana "mummy rot" rounds=10 secret
effect ana Rot rounds=3 hidden | effect ana Rot rounds=3 secret
roll d20 secret stealth | roll d20 "stealth" secret
roll d20 + 3 secret stealth check | roll d20+3 "stealth check" secret
roll d20 stealth check in secret | roll d20 "stealth check" secret
roll d20 [secret] | roll d20 secret
roll d20 secretly | roll d20 secret
roll d20 hidden | roll d20 secret
roll secret d20 | roll d20 secret
secret roll d20 | roll d20 secret
add secret Assassin hp=9 | add Assassin hp=9 secret
add 2 hidden goblins | add Goblin count=2 secret
add 2 secret goblins | add Goblin count=2 secret
add Assassin (secret) | add Assassin secret
add Assassin hp=9 hidden | add Assassin hp=9 secret
secretly add Assassin | add Assassin secret
end secret the duke got away | end "the duke got away" secret
"""
PUBLIC = """
note they find a secret door | they find a secret door
note the secretary flees | the secretary flees
note the secret agent flees | the secret agent flees
note "secret plans are found" | secret plans are found
note "Secret: no more" secret=no | Secret: no more
note the secret is out secret=no | the secret is out
note the orc is hidden behind a tree | the orc is hidden behind a tree
tag orc hidden | hidden
tag secret agent muddy | muddy
"""


def rows(table):
    return [row.split(" | ") for row in table.strip().splitlines()]


@pytest.fixture(scope="module")
def read():
    session = scripts.scratch()
    for line in FIGHT:
        session.do(line)
    resolver = questions.resolver_for(session.fight())
    return lambda line: steps.read_line(resolver, tokens.split(line).tokens)


@pytest.fixture
def fight(book):
    for line in FIGHT:
        book.do(line)
    return book


@pytest.mark.parametrize(("said", "plain"), rows(MEANT))
def test_each_way_of_saying_secret_is_the_flag(read, said, plain):
    meant, shown = read(said)
    assert meant.words["secret"] is True
    assert read(plain) == (meant, None)
    assert read(shown or said)[0] == meant


@pytest.mark.parametrize(("said", "text"), rows(PUBLIC))
def test_the_word_is_text_where_it_cannot_be_the_flag(read, said, text):
    words = read(said)[0].words
    assert (words["text"], words.get("secret", False)) == (text, False)


@pytest.mark.parametrize(
    ("said", "public", "secret"),
    [
        ("note The door is secret", 'note "The door is secret"', 'note "The door is" secret'),
        ("note he secretly serves Orcus", 'note "he secretly serves Orcus"', 'note "he secretly serves Orcus" secret'),
        ("note secret door found", 'note "secret door found"', 'note "door found" secret'),
        ("note secert he lies", 'note "secert he lies"', 'note "he lies" secret'),
        ("tag orc hidden vampire", 'tag orc "hidden vampire"', 'tag orc "vampire" secret'),
        ("add Secret Keeper hp=9", 'add "Secret Keeper" hp=9', 'add "Keeper" hp=9 secret'),
    ],
)
def test_where_it_could_be_either_the_line_is_refused_with_both(read, said, public, secret):
    with pytest.raises(Refusal) as refused:
        read(said)
    assert [line.strip() for line in refused.value.message.splitlines()[1:]] == [public, secret]
    assert [read(line)[0].words.get("secret") for line in (public, secret)] == [None, True]


@pytest.mark.parametrize(
    "line",
    [
        "ana casts mage hand secretly",
        "ana secretly attacks orc",
        "ana act secretly",
        "ana is poisoned (secret)",
        "set ana poisoned (secret)",
        "damage ana 2d6 [secret]",
        "rename orc secret vampire",
        "secret the duke lies",
        "(secret)",
        "tag orc secretly",
        "effect ana secret rounds=3",
        "encounter secret rules=srd51",
        "retitle Ambush (secret)",
        "retitle secret ambush",
        "dispute 2 because secret the duke lies",
        "void 3 because he is a doppelganger (secret)",
    ],
)
def test_what_cannot_be_secret_is_refused(fight, line):
    with pytest.raises(Refusal, match=r"(?i)secret"):
        fight.do(line)


@pytest.mark.parametrize("start", ["", "@aside", "insert 5", "replace 5", "insert 5 @aside then"])
@pytest.mark.parametrize("line", ["note secret the duke lies", "secret note the duke lies"])
def test_the_players_never_read_it_wherever_the_line_stands(fight, start, line):
    fight.do("damage orc 1")
    fight.do(f"{start} {line}")
    assert "duke" in fight.do("log").text
    assert "duke" not in fight.do("log --player").text


@pytest.mark.parametrize(
    "line",
    ["secret encounter Ambush", "encounter secret Ambush", "encounter Ambush (secret)", "encounter Ambush secretly"],
)
def test_an_encounter_is_secret_however_that_is_said(line):
    session = scripts.scratch()
    session.do(f"{line} rules=srd51")
    assert (session.fight().name, session.fight().setup.secret) == ("Ambush", True)
