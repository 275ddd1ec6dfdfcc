-- A memory that another replaced is kept out of sight, so that it can be brought back.
ALTER TABLE memories ADD replaced_by INTEGER REFERENCES memories ON DELETE CASCADE;
CREATE INDEX memories_replaced ON memories (replaced_by) WHERE replaced_by IS NOT NULL;

-- The tool whose result the model had read when it proposed the memory.
ALTER TABLE memories ADD after_tool TEXT;
