-- A run goes with the turn that made its call.
CREATE TABLE workflow_runs (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    turn     INTEGER NOT NULL REFERENCES turns ON DELETE CASCADE,
    call     TEXT NOT NULL,
    -- The turn that the user or a routine began, which differs where a sub-agent made the call.
    root     INTEGER NOT NULL,
    workflow TEXT NOT NULL,
    inputs   TEXT NOT NULL,
    dry_run  INTEGER NOT NULL,
    state    TEXT NOT NULL,
    started  INTEGER NOT NULL
) STRICT;
CREATE INDEX workflow_runs_by_turn ON workflow_runs (turn);
CREATE INDEX workflow_runs_by_name ON workflow_runs (workflow);

-- A row is written before its step starts, so a crash leaves it running.
CREATE TABLE workflow_steps (
    run          INTEGER NOT NULL REFERENCES workflow_runs ON DELETE CASCADE,
    key          TEXT NOT NULL,
    place        INTEGER NOT NULL,
    title        TEXT NOT NULL,
    kind         TEXT NOT NULL,
    changes      INTEGER NOT NULL,
    irreversible INTEGER NOT NULL,
    state        TEXT NOT NULL,
    line         TEXT,
    value        TEXT NOT NULL,
    UNIQUE (run, key)
) STRICT;
