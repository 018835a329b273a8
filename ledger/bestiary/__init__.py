"""Readers of stat blocks, one for each format. `ledger.bestiary.reading.read` picks among them."""
