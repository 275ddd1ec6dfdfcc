-- What a step wrote, as JSON, so that a run that goes on can tell whether it has been undone.
ALTER TABLE workflow_steps ADD writes TEXT;

UPDATE workflow_steps
SET writes = (
    SELECT json_object('batch', CAST(batches.id AS TEXT), 'records', json_array())
    FROM workflow_runs JOIN batches ON batches.turn = root WHERE workflow_runs.id = run)
WHERE changes AND NOT irreversible AND state = 'done';
