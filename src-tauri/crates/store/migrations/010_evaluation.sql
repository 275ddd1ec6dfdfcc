CREATE TABLE evaluations (
    id    INTEGER PRIMARY KEY AUTOINCREMENT,
    -- What was run, on which model, and how it ended, as JSON.
    about TEXT NOT NULL
) STRICT;

-- In the next three, `turn` is the one that a case was drafted from. It may have been regenerated since.
CREATE TABLE evaluation_results (
    id     INTEGER PRIMARY KEY,
    run    INTEGER NOT NULL REFERENCES evaluations ON DELETE CASCADE,
    chat   INTEGER REFERENCES chats ON DELETE CASCADE,
    turn   INTEGER,
    result TEXT NOT NULL
) STRICT;
CREATE INDEX evaluation_results_by_run ON evaluation_results (run);
CREATE INDEX evaluation_results_by_chat ON evaluation_results (chat) WHERE chat IS NOT NULL;

CREATE TABLE case_candidates (
    turn    INTEGER PRIMARY KEY,
    chat    INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    reason  TEXT NOT NULL,
    -- Both are emptied once it is dealt with. The row stays, so that it is not offered again.
    message TEXT,
    draft   TEXT
) STRICT;
CREATE INDEX case_candidates_by_chat ON case_candidates (chat);

CREATE TABLE own_cases (
    id   INTEGER PRIMARY KEY AUTOINCREMENT,
    chat INTEGER REFERENCES chats ON DELETE SET NULL,
    turn INTEGER,
    text TEXT NOT NULL
) STRICT;
