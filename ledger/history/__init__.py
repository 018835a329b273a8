"""The timeline of an encounter, and the one re-run behind every ruling."""
