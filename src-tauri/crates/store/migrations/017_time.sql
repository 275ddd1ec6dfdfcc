-- How long a task takes, and when to work on it, as wall-clock text.
ALTER TABLE tasks ADD minutes INTEGER;
ALTER TABLE tasks ADD work_at TEXT;
ALTER TABLE tasks ADD pinned INTEGER NOT NULL DEFAULT 0;
-- For a due time that is a fixed moment: its own zone, and the offset that `due` is written at.
ALTER TABLE tasks ADD fixed TEXT;
-- Where its repeat had an occurrence that was moved.
ALTER TABLE tasks ADD original_due TEXT;
CREATE INDEX tasks_by_work ON tasks (work_at) WHERE work_at IS NOT NULL;
CREATE INDEX tasks_repeating ON tasks (repeat) WHERE repeat IS NOT NULL;
DROP INDEX tasks_by_status;
CREATE INDEX tasks_by_status
    ON tasks (status, due, start, work_at, someday, project, parent, position, completed);

-- A task may have one alarm by the wall clock, and one by UTC for fixed moments and snoozes.
ALTER TABLE alarms RENAME TO wall_alarms;
CREATE TABLE alarms (
    task INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
    utc  INTEGER NOT NULL,
    at   TEXT NOT NULL,
    PRIMARY KEY (task, utc)
) STRICT;
INSERT INTO alarms SELECT task, 0, at FROM wall_alarms;
DROP TABLE wall_alarms;
CREATE INDEX alarms_by_time ON alarms (utc, at);
