ALTER TABLE projects ADD COLUMN colour TEXT;
-- Those without one follow the others, by name.
ALTER TABLE projects ADD COLUMN position INTEGER;

CREATE TABLE saved_filters (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    name    TEXT NOT NULL,
    -- The empty name stands for tasks with no project.
    project TEXT COLLATE NOCASE,
    tag     TEXT,
    text    TEXT,
    -- The criteria that hold none of the user's words, as JSON.
    choices TEXT NOT NULL
) STRICT;
