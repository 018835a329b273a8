import pytest

from ledger.base.english import an, plural, singular

PAIRS = (
    "Goblin/Goblins, Harpy/Harpies, monkey/monkeys, Wolf/Wolves, Thief/Thieves, Watchman/Watchmen, Human/Humans, "
    "Lich/Liches, zombie/zombies, Drow/Drow, Octopus/Octopuses, Sphinx/Sphinxes, Swarm of Bats/Swarms of Bats"
)


@pytest.mark.parametrize(("one", "many"), [pair.split("/") for pair in PAIRS.split(", ")])
def test_a_plural_and_back(one, many):
    assert (plural(one), singular(many), singular(one)) == (many, one, one)


@pytest.mark.parametrize("phrase", ["an Ogre", "a dagger", "a unicorn", "an unarmed strike", "an hourglass", "an 18"])
def test_the_article_goes_by_sound(phrase):
    assert an(phrase.partition(" ")[2]) == phrase
