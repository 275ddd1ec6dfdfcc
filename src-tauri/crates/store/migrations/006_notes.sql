-- The documents in the indexed folders. Each one's summary is in `documents`, with its id as the key.
CREATE TABLE notes (
    id      INTEGER PRIMARY KEY,
    folder  TEXT NOT NULL,
    path    TEXT NOT NULL,
    -- Differs whenever the file may.
    stamp   TEXT NOT NULL,
    -- Why it was skipped.
    problem TEXT,
    UNIQUE (folder, path)
) STRICT;

-- A note's terms in alphabetical order, so that none of its sentences is kept.
CREATE VIRTUAL TABLE note_terms USING fts5 (terms, tokenize = 'ascii');
INSERT INTO note_terms (note_terms, rank) VALUES ('secure-delete', 1);
