"""The `given` of these tests: that of `tests/rulesets/table.py`, with a club in every hand.

A test holds under every ruleset unless it says `@under`.
"""

import functools

import pytest

from tests.rulesets import table

CLUBS = "weapon ana,bo,cy,di club hit=+0 damage=4 kind=natural"
HEROES = "set ana,bo pc"


def under(*names):
    return pytest.mark.parametrize("given", names, indirect=True)


def proves(*rules, under=None, **options):
    """As in `tests/rulesets/table.py`, but the test is given a `Scene`."""

    def decorate(test):
        @functools.wraps(test)
        def staged(given, **cases):
            scene = Scene(given.session, given.ruleset, given.options)
            scene.seen = given.seen
            test(scene, **cases)

        return table.proves(*rules, under=under, **options)(staged)

    return decorate


class Scene(table.Table):
    def __call__(self, *lines):
        return super().__call__(CLUBS, *lines)

    def after(self, *lines):
        """Play lines that need not be steps, such as `void` and `undo`."""
        for line in lines:
            self.answer = self._play(line)
        return self

    def says(self, line, *words):
        """The answer to the line has each of these in it."""
        text = self.after(line).answer.tell()
        assert all(word.lower() in text.lower() for word in words), text
        return self

    def rejects(self, line, *words):
        """The line is refused, with each of these in the reason, and nothing is written."""
        head = self.session.head()
        refusal = self.session.attempt(line).refusal
        assert refusal, f"`{line}` was played"
        assert all(word.lower() in refusal.message.lower() for word in words), refusal.message
        assert self.session.head() == head
        return self

    @property
    def order(self):
        state = self.session.standing().state
        return [state.name(each) for each in state.order]

    @property
    def state(self):
        return self.session.do("show").json()["state"]
