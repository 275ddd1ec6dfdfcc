CREATE TABLE calendars (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    colour INTEGER NOT NULL,
    shown INTEGER NOT NULL DEFAULT true,
    kind TEXT NOT NULL,
    -- A file's path, or a feed's host. A feed's address is in the keychain, under `key`.
    source TEXT NOT NULL,
    key TEXT NOT NULL,
    -- Tells an address that is added twice. It is too short to give the address away.
    fingerprint TEXT NOT NULL,
    -- Whether a feed's address was saved, or a file may be read.
    connected INTEGER NOT NULL,
    -- What was last read: an ETag and a date, or a file's size and time.
    version TEXT NOT NULL DEFAULT 'null',
    -- Which of its rows readers see. At 0 it is being added or removed, and is not listed.
    generation INTEGER NOT NULL DEFAULT 0,
    events INTEGER NOT NULL DEFAULT 0,
    skipped INTEGER NOT NULL DEFAULT 0,
    problems TEXT NOT NULL DEFAULT '[]',
    refreshed INTEGER,
    tried INTEGER NOT NULL DEFAULT 0,
    failures INTEGER NOT NULL DEFAULT 0,
    error TEXT
) STRICT;

-- One occurrence, or a rule for many. A row belongs to the generations from `added` until `dropped`.
CREATE TABLE calendar_events (
    id INTEGER PRIMARY KEY,
    calendar INTEGER NOT NULL REFERENCES calendars,
    added INTEGER NOT NULL,
    dropped INTEGER,
    -- Of the row as it was read, so that a refresh writes only what changed.
    digest INTEGER NOT NULL,
    -- It lies within these days since 1970, which are fewer than 2 to the power of `scale` apart.
    first_day INTEGER NOT NULL,
    last_day INTEGER NOT NULL,
    scale INTEGER NOT NULL,
    seasons INTEGER NOT NULL,
    busy INTEGER NOT NULL,
    timing TEXT NOT NULL,
    title TEXT NOT NULL,
    location TEXT,
    link TEXT,
    notes TEXT
) STRICT;

CREATE INDEX calendar_events_by_time ON calendar_events (scale, first_day, last_day, seasons);
CREATE INDEX calendar_events_by_calendar ON calendar_events (calendar);
