"""Lines to declarations and back. It is handed the vocabulary of a ruleset."""
