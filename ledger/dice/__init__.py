"""Dice notation, the address of each die, and the faces that a seed gives."""
