-- Timestamps are Unix seconds. Due dates, start dates and alarms are wall-clock ISO text.

CREATE TABLE settings (
    key   TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

CREATE TABLE tasks (
    id                      INTEGER PRIMARY KEY AUTOINCREMENT,
    uid                     TEXT NOT NULL,
    title                   TEXT NOT NULL,
    notes                   TEXT NOT NULL,
    priority                TEXT NOT NULL,
    status                  TEXT NOT NULL,
    due                     TEXT,
    start                   TEXT,
    someday                 INTEGER NOT NULL,
    repeat                  TEXT,
    repeat_after_completion INTEGER NOT NULL,
    reminders               TEXT NOT NULL,
    project                 TEXT COLLATE NOCASE,
    heading                 TEXT,
    tags                    TEXT NOT NULL,
    parent                  INTEGER,
    position                INTEGER NOT NULL,
    created                 INTEGER NOT NULL,
    completed               INTEGER
) STRICT;
CREATE INDEX tasks_by_uid ON tasks (uid);
-- It has all that the lists and their counts ask about, so that they read no row.
CREATE INDEX tasks_by_status ON tasks (status, due, start, someday, project, parent, position, completed);
CREATE INDEX tasks_by_project ON tasks (project, status) WHERE project IS NOT NULL;
CREATE INDEX tasks_by_heading ON tasks (project, heading) WHERE heading IS NOT NULL;
CREATE INDEX tasks_by_parent ON tasks (parent) WHERE parent IS NOT NULL;
CREATE INDEX tasks_by_position ON tasks (position);
CREATE INDEX tasks_by_created ON tasks (created);
CREATE INDEX tasks_by_completed ON tasks (completed) WHERE completed IS NOT NULL;

-- The next three follow from `tasks`, and are written with it.
CREATE TABLE task_tags (
    task INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
    tag  TEXT NOT NULL COLLATE NOCASE,
    PRIMARY KEY (task, tag)
) STRICT, WITHOUT ROWID;
CREATE INDEX task_tags_by_tag ON task_tags (tag);

CREATE VIRTUAL TABLE task_terms USING fts5 (title, notes, tokenize = 'unicode61 remove_diacritics 2');
INSERT INTO task_terms (task_terms, rank) VALUES ('secure-delete', 1);

CREATE TABLE alarms (
    task INTEGER PRIMARY KEY REFERENCES tasks ON DELETE CASCADE,
    at   TEXT NOT NULL
) STRICT;
CREATE INDEX alarms_by_time ON alarms (at);

CREATE TABLE projects (
    name     TEXT PRIMARY KEY COLLATE NOCASE,
    archived INTEGER NOT NULL,
    headings TEXT NOT NULL
) STRICT;

CREATE TABLE reports (
    id   INTEGER PRIMARY KEY AUTOINCREMENT,
    body TEXT NOT NULL
) STRICT;

CREATE TABLE chats (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    title   TEXT NOT NULL,
    -- What `--chat` calls it, whatever its title becomes.
    name    TEXT UNIQUE,
    model   TEXT,
    updated INTEGER NOT NULL
) STRICT;

-- Chat 0 is the one not yet begun.
CREATE TABLE drafts (
    chat INTEGER PRIMARY KEY,
    text TEXT NOT NULL
) STRICT;

CREATE TABLE turns (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    chat    INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    parent  INTEGER REFERENCES turns ON DELETE CASCADE,
    actor   TEXT NOT NULL,
    state   TEXT NOT NULL,
    error   TEXT,
    model   TEXT NOT NULL,
    started INTEGER NOT NULL
) STRICT;
CREATE INDEX turns_by_chat ON turns (chat);
CREATE INDEX turns_by_parent ON turns (parent) WHERE parent IS NOT NULL;

CREATE TABLE messages (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    turn    INTEGER NOT NULL REFERENCES turns ON DELETE CASCADE,
    body    TEXT NOT NULL,
    -- For a tool's result: what the person is shown.
    outcome TEXT
) STRICT;
CREATE INDEX messages_by_turn ON messages (turn);

CREATE TABLE batches (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    -- It may be gone, or a private chat's.
    turn      INTEGER UNIQUE,
    actor     TEXT NOT NULL,
    at        INTEGER NOT NULL,
    undone    INTEGER NOT NULL DEFAULT 0,
    -- The highest is redone first. Any new write empties the column.
    redo_rank INTEGER
) STRICT;
CREATE INDEX batches_to_redo ON batches (redo_rank) WHERE redo_rank IS NOT NULL;

-- One row for each record that a batch changed: the whole record before and after, as JSON.
CREATE TABLE changes (
    id     INTEGER PRIMARY KEY,
    batch  INTEGER NOT NULL REFERENCES batches ON DELETE CASCADE,
    key    TEXT NOT NULL,
    before TEXT,
    after  TEXT,
    undone INTEGER NOT NULL DEFAULT 0,
    UNIQUE (batch, key)
) STRICT;
CREATE INDEX changes_in_order ON changes (batch);
