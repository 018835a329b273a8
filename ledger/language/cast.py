from ledger.language.resolver import NameResolver as Cast

__all__ = ["Cast"]
