-- How long a task takes, and when to work on it, as wall-clock text.
ALTER TABLE tasks ADD minutes INTEGER;
ALTER TABLE tasks ADD work_at TEXT;
ALTER TABLE tasks ADD pinned INTEGER NOT NULL DEFAULT 0;
CREATE INDEX tasks_by_work ON tasks (work_at) WHERE work_at IS NOT NULL;
CREATE INDEX tasks_repeating ON tasks (repeat) WHERE repeat IS NOT NULL;
DROP INDEX tasks_by_status;
CREATE INDEX tasks_by_status
    ON tasks (status, due, start, work_at, someday, project, parent, position, completed);
