-- What the context engine keeps about a chat between turns, as JSON.
CREATE TABLE chat_notes (
    chat  INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    key   TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (chat, key)
) STRICT;
CREATE INDEX chat_notes_by_key ON chat_notes (key);

-- The skill that guided the turn.
ALTER TABLE turns ADD skill TEXT;

-- Requests as they were sent, for the inspector. Old ones are dropped.
CREATE TABLE requests (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    turn    INTEGER NOT NULL REFERENCES turns ON DELETE CASCADE,
    at      INTEGER NOT NULL,
    bytes   INTEGER NOT NULL,
    account TEXT NOT NULL,
    body    TEXT NOT NULL
) STRICT;
CREATE INDEX requests_by_turn ON requests (turn);
CREATE INDEX requests_by_age ON requests (at, bytes);

-- One row for each answer from a model. It holds no text, and outlasts its chat.
CREATE TABLE usage (
    id           INTEGER PRIMARY KEY,
    chat         INTEGER,
    turn         INTEGER,
    day          TEXT NOT NULL,
    model        TEXT NOT NULL,
    local        INTEGER NOT NULL,
    input        INTEGER NOT NULL,
    cached       INTEGER NOT NULL,
    output       INTEGER NOT NULL,
    -- Whether the counts are ours, because the provider gave none.
    estimated    INTEGER NOT NULL,
    milliseconds INTEGER NOT NULL
) STRICT;
CREATE INDEX usage_by_day ON usage (day);
CREATE INDEX usage_by_chat ON usage (chat);
CREATE INDEX usage_by_turn ON usage (turn);
