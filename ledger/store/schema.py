"""Format 1 of the ledger file. A change to it is a migration, in `formats`."""

APPLICATION_ID = int.from_bytes(b"GRPL")
CAMPAIGN = 0  # The stream that belongs to no encounter: the bestiary, and which encounter is current.
OPERATION = "op."  # An operation's row has this and its kind for a type.

# A partial index serves only the queries that repeat its condition word for word.
HAS_LABEL = """type = 'declared' AND instr(data, '"label":')"""
IS_START = "type = 'op.encounter'"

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

CHECKPOINTS = """CREATE TABLE IF NOT EXISTS checkpoints (
    encounter INTEGER NOT NULL,
    op INTEGER NOT NULL,
    length INTEGER NOT NULL,
    fold INTEGER NOT NULL,
    seal TEXT NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (encounter, op, length)
) STRICT"""

INSERT_EVENT = "INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
INSERT_CHECKPOINT = "INSERT OR REPLACE INTO checkpoints VALUES (?, ?, ?, ?, ?, ?)"

STATEMENTS = (
    """CREATE TABLE events (
    seq INTEGER PRIMARY KEY,
    encounter INTEGER NOT NULL,
    op INTEGER NOT NULL,
    step INTEGER,
    type TEXT NOT NULL,
    data TEXT NOT NULL,
    at TEXT NOT NULL,
    hash TEXT NOT NULL
) STRICT""",
    "CREATE INDEX events_by_encounter ON events (encounter, seq)",
    "CREATE INDEX events_of_operations ON events (encounter, op) WHERE step IS NULL",
    "CREATE INDEX events_of_steps ON events (encounter, op, step) WHERE step IS NOT NULL",
    f"CREATE INDEX events_with_labels ON events (encounter) WHERE {HAS_LABEL}",
    f"CREATE INDEX events_that_start ON events (encounter) WHERE {IS_START}",
    f"CREATE INDEX events_of_campaign ON events (type) WHERE encounter = {CAMPAIGN}",
    *TRIGGERS.values(),
    CHECKPOINTS,
    """CREATE VIEW operations AS
SELECT encounter, op, substr(type, 4) AS kind, json_extract(data, '$.line') AS line,
    json_extract(data, '$.reason') AS reason, at
FROM events WHERE step IS NULL AND encounter > 0""",
    """CREATE VIEW creatures AS
SELECT encounter, json_extract(data, '$.creature.id') AS id, json_extract(data, '$.creature.name') AS name,
    max(op) AS op
FROM events WHERE type = 'joined' GROUP BY 1, 2""",
    """CREATE VIEW rolls AS
SELECT encounter, op, step, json_extract(data, '$.roller') AS roller,
    json_extract(data, '$.purpose') AS purpose, json_extract(data, '$.sides') AS sides,
    json_extract(data, '$.face') AS face, json_extract(data, '$.source') AS source,
    coalesce(json_extract(data, '$.used'), 1) AS used
FROM events WHERE type = 'die'""",
    """CREATE VIEW steps AS
SELECT d.encounter, d.op, d.step, json_extract(d.data, '$.label') AS label,
    json_extract(d.data, '$.declaration.verb') AS verb, json_extract(d.data, '$.declaration.actor') AS actor,
    json_extract(d.data, '$.declaration.target') AS target, json_extract(o.data, '$.outcome') AS outcome,
    json_extract(o.data, '$.margin') AS margin, d.at
FROM events d JOIN events o ON (o.encounter, o.op, o.step, o.type) = (d.encounter, d.op, d.step, 'outcome')
WHERE d.type = 'declared'""",
    f"PRAGMA application_id = {APPLICATION_ID}",
)
