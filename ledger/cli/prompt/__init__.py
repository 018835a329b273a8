"""`ledger play`: the prompt for the table. It holds no rules, and plays every line through the session."""
