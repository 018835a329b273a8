"""Making a ledger's tables and views, upgrading them and checking them.

This is the work of sqlite-utils. It takes long to import, so no module that a plain line needs imports this one first.
"""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import cache

from sqlite_utils import Database

from ledger.store import formats, schema
from ledger.store.connection import MEMORY, Connection


def _format_1(db: Database) -> None:
    required = set(schema.EVENT_COLUMNS) - {"seq", "step"}
    db.table("events").create(schema.EVENT_COLUMNS, pk="seq", not_null=required, strict=True)
    for statement in (*schema.INDEXES.values(), *schema.TRIGGERS.values(), schema.CHECKPOINTS):
        db.execute(statement)
    db.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")


def _format_3(db: Database) -> None:
    for statement in schema.TWIN_INDEXES.values():
        db.execute(statement)
    db.table("ledger_histories").drop(ignore=True)


# What each format adds to the one before it. A read changes nothing, so it must get by with format 1's tables.
MIGRATIONS: dict[int, Callable[[Database], None]] = {1: _format_1, 3: _format_3}


def upgrade(connection: Connection, version: int, target: int | None = None) -> None:
    """Bring a file in that format up to date, inside a transaction. An empty file is in format 0."""
    target = target or formats.CURRENT
    with _database(connection) as db:
        for number, migration in MIGRATIONS.items():
            if version < number <= target:
                migration(db)
        taken = {name.lower() for (name,) in db.execute("SELECT name FROM sqlite_master")}  # Some may be a GM's own.
        for name in (each for each in schema.VIEWS if each not in taken):
            db.create_view(name, schema.VIEWS[name])
        db.execute(f"PRAGMA user_version = {target}")


def lay_out_in_memory(connection: Connection) -> None:
    """Copying an empty ledger is quicker than making one, and `test` and `regress` need one for every script."""
    with closing(Connection(MEMORY, connection.path)) as model, connection.explaining():
        model.raw.deserialize(_empty(formats.CURRENT))
        model.raw.backup(connection.raw)  # A deserialized database could not grow past 1 GB.


@cache
def _empty(version: int) -> bytes:
    with closing(Connection(MEMORY, MEMORY)) as model:
        upgrade(model, 0, version)
        return model.raw.serialize()


def changed_objects(connection: Connection) -> Iterator[str]:
    """How the table of events, its indexes and its triggers differ from those of the file's format."""
    with closing(Connection(MEMORY, connection.path)) as model:
        upgrade(model, 0, connection.value("PRAGMA user_version"))
        expected = _objects(model)
    with connection.reading():
        found = _objects(connection)
    for kind, name in dict.fromkeys([*expected, *(each for each in found if each[0] == "trigger")]):
        if (kind, name) not in expected:
            yield f"The trigger {name} was added by another program."
        elif found.get((kind, name)) != expected[kind, name]:
            yield f"The {kind} {name} {'has been changed' if (kind, name) in found else 'is missing'}."


def _objects(connection: Connection) -> dict[tuple[str, str], object]:
    with _database(connection) as db:
        if "events" not in db.table_names():
            return {}
        events = db.table("events")
        # An index's condition is only in its SQL.
        indexes = dict(db.execute("SELECT name, sql FROM sqlite_master WHERE type = 'index'").fetchall())
        return {
            ("table", "events"): (events.columns, events.strict),
            **{("index", index.name): indexes.get(index.name) for index in events.indexes},
            **{("trigger", name): sql for name, sql in events.triggers_dict.items()},
        }


@contextmanager
def _database(connection: Connection) -> Iterator[Database]:
    with connection.explaining():
        yield Database(connection.raw, execute_plugins=False, recursive_triggers=False)
