"""Creatures, grips, declarations, events and the state that they fold into."""
