-- A sub-agent works in a chat of its own, which is listed nowhere and goes with its owner.
ALTER TABLE chats ADD owner INTEGER REFERENCES chats ON DELETE CASCADE;
CREATE INDEX chats_by_owner ON chats (owner) WHERE owner IS NOT NULL;

-- The call, in the parent turn, that this turn carries out.
ALTER TABLE turns ADD call TEXT;
-- The agent that last held the turn, unless the assistant did.
ALTER TABLE turns ADD agent TEXT;
-- The ids of the calls that have begun something that Undo cannot take back, as JSON.
ALTER TABLE turns ADD outside TEXT NOT NULL DEFAULT '[]';
