-- The turn that the user began. It may since have been replaced.
ALTER TABLE activity ADD turn INTEGER;
CREATE INDEX activity_by_turn ON activity (turn, tool);

-- Which version of its skill guided the turn, if the skill was on trial.
ALTER TABLE turns ADD skill_version TEXT;

-- A changed SKILL.md, tried beside the one in the skill's folder.
CREATE TABLE trials (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    skill   TEXT NOT NULL UNIQUE,
    text    TEXT NOT NULL,
    share   TEXT NOT NULL,
    -- How often the skill has been started since the share was chosen.
    dealt   INTEGER NOT NULL DEFAULT 0,
    started INTEGER NOT NULL,
    -- The evaluations that last compared the old and the new version, as JSON.
    runs    TEXT NOT NULL DEFAULT '[]'
) STRICT;

-- The version that lost a trial.
CREATE TABLE set_aside (
    id     INTEGER PRIMARY KEY AUTOINCREMENT,
    skill  TEXT NOT NULL,
    text   TEXT NOT NULL,
    reason TEXT NOT NULL,
    at     INTEGER NOT NULL
) STRICT;

-- As the audit log does, it outlasts a regenerated turn, but not its chat.
CREATE TABLE skill_uses (
    turn    INTEGER NOT NULL,
    skill   TEXT NOT NULL,
    chat    INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    at      INTEGER NOT NULL,
    trial   INTEGER,
    version TEXT,
    -- Whether the turn ended with an error. Empty while it runs.
    broke   INTEGER,
    PRIMARY KEY (turn, skill)
) STRICT;
CREATE INDEX skill_uses_by_chat ON skill_uses (chat);
CREATE INDEX skill_uses_by_time ON skill_uses (at);

CREATE TRIGGER skill_use_ends AFTER UPDATE OF state ON turns BEGIN
    UPDATE skill_uses SET broke = iif(new.state = 'running', NULL, new.error IS NOT NULL)
    WHERE turn = new.id;
END;
