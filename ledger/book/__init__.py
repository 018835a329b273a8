"""Load, decide, append. The clock, new seeds and the user's files enter here."""
