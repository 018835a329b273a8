"""Foundry VTT actors of the dnd5e system. A file holds only their parts, so the totals are worked out."""
