"""Building blocks for rulesets whose grips run one way and whose turns have one action."""
