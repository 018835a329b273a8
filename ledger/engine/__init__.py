"""Deciding a step: dice, contests, turns, offers, attacks and GM lines. It knows no ruleset by name."""
