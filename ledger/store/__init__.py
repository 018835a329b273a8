"""The ledger file: SQLite, the codec and the hash chain."""
