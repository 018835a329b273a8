"""The ledger file: writing it, reading it with every row checked, and verifying, copying and salvaging it."""
