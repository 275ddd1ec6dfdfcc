-- Whether the last Undo or Redo left the record alone, because it had changed since.
ALTER TABLE changes ADD kept INTEGER NOT NULL DEFAULT 0;
UPDATE changes SET kept = 1 WHERE batch IN (SELECT id FROM batches WHERE undone) AND NOT undone;
CREATE INDEX changes_kept ON changes (batch) WHERE kept;

-- The name that a project had before it was given this one. Outside a turn, only a rename both added
-- a project and took another, or its tasks, away.
ALTER TABLE changes ADD renamed_from TEXT;
UPDATE changes SET renamed_from = (
    SELECT coalesce(other.before ->> '$.project.name', other.before ->> '$.task.project')
    FROM changes other
    WHERE other.batch = changes.batch AND iif(
        other.key GLOB 'project *', other.after IS NULL,
        other.before ->> '$.task.project' != other.after ->> '$.task.project'))
WHERE key GLOB 'project *' AND before IS NULL AND batch IN (SELECT id FROM batches WHERE turn IS NULL);

-- Private turns were numbered afresh at each launch, so these numbers name no turn in particular.
UPDATE batches SET turn = NULL WHERE turn >= 1 << 40;

-- `undone` says that some of a batch is taken back, and `stands` that some of it is in effect.
ALTER TABLE batches ADD stands INTEGER NOT NULL DEFAULT 1;
ALTER TABLE batches ADD redone INTEGER NOT NULL DEFAULT 0;
-- The turn that made it, if that turn was undone and then went on in a new batch.
ALTER TABLE batches ADD former_turn INTEGER;
CREATE INDEX batches_by_former_turn ON batches (former_turn) WHERE former_turn IS NOT NULL;
UPDATE batches SET
    undone = EXISTS (SELECT 1 FROM changes WHERE batch = batches.id AND changes.undone),
    stands = EXISTS (SELECT 1 FROM changes WHERE batch = batches.id AND NOT changes.undone);
UPDATE batches SET redo_rank = NULL WHERE NOT undone;

-- Whether the turn changed anything. It outlasts the turn's batch.
ALTER TABLE turns ADD wrote INTEGER NOT NULL DEFAULT 0;
UPDATE turns SET wrote = 1 WHERE id IN (SELECT turn FROM batches WHERE stands OR undone);

-- The first of the turns that this one replaces if it succeeds. They are hidden while it runs.
ALTER TABLE turns ADD replaces INTEGER;
ALTER TABLE turns ADD hidden INTEGER NOT NULL DEFAULT 0;
-- What the user has typed in place of the turn's message, and not sent yet.
ALTER TABLE turns ADD edit TEXT;

-- Each entry describes an action, and is kept only until the turn has ended.
UPDATE turns SET outside = iif(
    state = 'running', (SELECT json_group_array(json_object('call', value)) FROM json_each(outside)), '[]')
WHERE outside != '[]';
