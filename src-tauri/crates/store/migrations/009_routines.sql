CREATE TABLE routines (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    name       TEXT NOT NULL,
    message    TEXT NOT NULL,
    -- The user's words, and the RRULE and first time that they were read as.
    schedule   TEXT NOT NULL,
    rule       TEXT NOT NULL,
    first      TEXT NOT NULL,
    -- Wall-clock. Null while it is off, and once its schedule has ended.
    next       TEXT,
    max_tokens INTEGER,
    max_cost   REAL,
    enabled    INTEGER NOT NULL
) STRICT;

CREATE TABLE routine_runs (
    turn    INTEGER PRIMARY KEY REFERENCES turns ON DELETE CASCADE,
    routine INTEGER NOT NULL REFERENCES routines ON DELETE CASCADE,
    -- Until the user has been told how it ended.
    open    INTEGER NOT NULL DEFAULT true,
    -- It may have been deleted.
    report  INTEGER
) STRICT;
CREATE INDEX runs_by_routine ON routine_runs (routine, open, turn);
CREATE INDEX open_runs ON routine_runs (routine) WHERE open;
