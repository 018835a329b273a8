"""The parts of a ledger file. A change to one is a migration, in `layout`."""

from typing import Any

APPLICATION_ID = int.from_bytes(b"GRPL")
CAMPAIGN = 0  # The stream that belongs to no encounter: the bestiary, and which encounter is current.
OPERATION = "op."  # An operation's row has this and its kind for a type.

# A partial index serves only the queries that repeat its condition word for word.
HAS_LABEL = """type = 'declared' AND instr(data, '"label":')"""
IS_START = "type = 'op.encounter'"
OF_CAST = """step IS NOT NULL AND (type IN ('joined', 'named', 'left', 'concealed') OR instr(data, '"secret"'))"""

EVENT_COLUMNS: dict[str, Any] = {
    "seq": int, "encounter": int, "op": int, "step": int, "type": str, "data": str, "at": str, "hash": str,
}  # fmt: skip

INDEXES = {
    name: f"CREATE INDEX {name} ON events {definition}"
    for name, definition in {
        "events_by_encounter": "(encounter, seq)",
        "events_of_operations": "(encounter, op) WHERE step IS NULL",
        "events_of_steps": "(encounter, op, step) WHERE step IS NOT NULL",
        "events_with_labels": f"(encounter) WHERE {HAS_LABEL}",
        "events_that_start": f"(encounter) WHERE {IS_START}",
        "events_of_campaign": f"(type) WHERE encounter = {CAMPAIGN}",
    }.items()
}

# Added in format 3. A search by one of these is checked against its twin.
TWIN_INDEXES = {
    name: f"CREATE INDEX IF NOT EXISTS {name} ON events {definition}"
    for name, definition in {
        "events_with_labels_again": f"(encounter) WHERE {HAS_LABEL}",
        "events_of_cast": f"(encounter, op) WHERE {OF_CAST}",
        "events_of_cast_again": f"(encounter, op) WHERE {OF_CAST}",
    }.items()
}

TRIGGERS = {
    "events_never_change": """CREATE TRIGGER events_never_change BEFORE UPDATE ON events
BEGIN SELECT RAISE(ABORT, 'events are append-only'); END""",
    "events_never_go": """CREATE TRIGGER events_never_go BEFORE DELETE ON events
BEGIN SELECT RAISE(ABORT, 'events are append-only'); END""",
    # REPLACE deletes without firing the trigger above. `seq` is the only unique column that it could use.
    "events_only_append": """CREATE TRIGGER events_only_append BEFORE INSERT ON events
WHEN NEW.seq IS NOT coalesce((SELECT max(seq) FROM events), 0) + 1
BEGIN SELECT RAISE(ABORT, 'events are append-only'); END""",
}

# The two caches. Anyone may drop them, and the next write makes them again.
VETTED = "CREATE TABLE IF NOT EXISTS ledger_vetted (seq INTEGER NOT NULL, seal TEXT NOT NULL) STRICT"
CHECKPOINTS = """CREATE TABLE IF NOT EXISTS checkpoints (
    encounter INTEGER NOT NULL,
    op INTEGER NOT NULL,
    length INTEGER NOT NULL,
    fold INTEGER NOT NULL,
    seal TEXT NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (encounter, op, length)
) STRICT"""

PREVIOUS_HASH = """SELECT hash FROM events INDEXED BY events_by_encounter
WHERE encounter = ? AND seq < ? ORDER BY seq DESC LIMIT 1"""
INSERT_EVENT = "INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
INSERT_CHECKPOINT = "INSERT OR REPLACE INTO checkpoints VALUES (?, ?, ?, ?, ?, ?)"

VIEWS = {
    "operations": """SELECT encounter, op, substr(type, 4) AS kind, json_extract(data, '$.line') AS line,
    json_extract(data, '$.reason') AS reason, at
FROM events WHERE step IS NULL AND encounter > 0""",
    "creatures": """SELECT encounter, json_extract(data, '$.creature.id') AS id,
    json_extract(data, '$.creature.name') AS name, max(op) AS op
FROM events WHERE type = 'joined' GROUP BY 1, 2""",
    "rolls": """SELECT encounter, op, step, json_extract(data, '$.roller') AS roller,
    json_extract(data, '$.purpose') AS purpose, json_extract(data, '$.sides') AS sides,
    json_extract(data, '$.face') AS face, json_extract(data, '$.source') AS source,
    coalesce(json_extract(data, '$.used'), 1) AS used
FROM events WHERE type = 'die'""",
    "steps": """SELECT d.encounter, d.op, d.step, json_extract(d.data, '$.label') AS label,
    json_extract(d.data, '$.declaration.verb') AS verb, json_extract(d.data, '$.declaration.actor') AS actor,
    json_extract(d.data, '$.declaration.target') AS target, json_extract(o.data, '$.outcome') AS outcome,
    json_extract(o.data, '$.margin') AS margin, d.at
FROM events d JOIN events o ON (o.encounter, o.op, o.step, o.type) = (d.encounter, d.op, d.step, 'outcome')
WHERE d.type = 'declared'""",
    "blows": """SELECT encounter, op, step, json_extract(data, '$.creature') AS creature,
    json_extract(data, '$.by') AS source, json_extract(data, '$.cause') AS cause,
    json_extract(data, '$.amount') AS amount, json_extract(data, '$.hp') AS hp
FROM events WHERE type = 'hurt'""",
    "effects": """SELECT encounter, op, step, json_extract(data, '$.creature') AS creature,
    json_extract(data, '$.effect.name') AS name, json_extract(data, '$.effect.by') AS source
FROM events WHERE type = 'effect-given'""",
}
