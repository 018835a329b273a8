"""The two editions of the game, as data: their conditions, and the spells, features and potions that come built in."""

CREDIT = (
    "The library follows the System Reference Documents 5.1 and 5.2 by Wizards of the Coast LLC, available at "
    "https://www.dndbeyond.com/srd under the Creative Commons Attribution 4.0 International License "
    "(https://creativecommons.org/licenses/by/4.0/legalcode). It is reworded and shortened here."
)
