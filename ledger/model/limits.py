"""The stated limits on what a fight holds. Those on input are in `base.limits`."""

EFFECTS = 50  # On one creature.
POWERS = 100  # Of one creature.
POOLS = 100  # Of one creature.
TRIGGER_DEPTH = 20  # Triggers that each set off the next.
TRIGGERS = 2_000  # In one step.
TARGETS = 100  # Of one action.
LISTED = 20  # In one word that lists effects or powers.
