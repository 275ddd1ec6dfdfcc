-- The size of a batch's records, which the triggers keep, and whether it is past undoing.
ALTER TABLE batches ADD bytes INTEGER NOT NULL DEFAULT 0;
ALTER TABLE batches ADD expired INTEGER NOT NULL DEFAULT 0;
UPDATE batches SET bytes = (
    SELECT coalesce(sum(coalesce(octet_length(before), 0) + coalesce(octet_length(after), 0)), 0)
    FROM changes WHERE batch = batches.id);
CREATE INDEX batches_held ON batches (id) WHERE bytes > 0;

CREATE TRIGGER change_added AFTER INSERT ON changes BEGIN
    UPDATE batches
    SET bytes = bytes + coalesce(octet_length(new.before), 0) + coalesce(octet_length(new.after), 0)
    WHERE id = new.batch;
END;
CREATE TRIGGER change_removed AFTER DELETE ON changes BEGIN
    UPDATE batches
    SET bytes = bytes - coalesce(octet_length(old.before), 0) - coalesce(octet_length(old.after), 0)
    WHERE id = old.batch;
END;
CREATE TRIGGER change_rewritten AFTER UPDATE OF batch, before, after ON changes BEGIN
    UPDATE batches
    SET bytes = bytes - coalesce(octet_length(old.before), 0) - coalesce(octet_length(old.after), 0)
    WHERE id = old.batch;
    UPDATE batches
    SET bytes = bytes + coalesce(octet_length(new.before), 0) + coalesce(octet_length(new.after), 0)
    WHERE id = new.batch;
END;

-- The tasks that each import of a file added, by which its rows are known again after edits.
CREATE TABLE imports (
    digest     TEXT NOT NULL,
    first_task INTEGER,
    last_task  INTEGER
) STRICT;
