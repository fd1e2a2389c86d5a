-- Format 1 of a room's store. Times are seconds since the epoch, by the room's clock.
BEGIN;
CREATE TABLE settings (json TEXT NOT NULL);  -- one row, as in settings.py

CREATE TABLE learners (
    id INTEGER PRIMARY KEY,
    token_hash TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    joined_at REAL NOT NULL,
    active_at REAL NOT NULL,  -- the time of their last run, even if it was a repeat
    kata TEXT NOT NULL DEFAULT '',  -- the kata of that run
    hand_since REAL,
    has_left INTEGER NOT NULL DEFAULT 0,
    is_removed INTEGER NOT NULL DEFAULT 0,
    bytes INTEGER NOT NULL DEFAULT 0  -- how much they have sent
);

-- The id of every item that has been taken, so that none is taken twice.
CREATE TABLE items (learner INTEGER, id TEXT, PRIMARY KEY (learner, id)) WITHOUT ROWID;

CREATE TABLE runs (
    id INTEGER PRIMARY KEY,
    learner INTEGER NOT NULL,
    kata TEXT NOT NULL,
    number INTEGER NOT NULL,  -- in that learner's kata, from 1
    at REAL NOT NULL,
    letter TEXT,  -- its light. A repeat that only brings a grade has none
    seconds_without_green REAL NOT NULL,
    line BLOB NOT NULL  -- as in history.jsonl, compressed with zlib
);
CREATE INDEX runs_of_a_learner ON runs (learner);
CREATE INDEX runs_of_a_kata ON runs (learner, kata);

-- A row for each kata that a learner has begun. The figures can be counted again from the runs.
CREATE TABLE katas (
    learner INTEGER,
    kata TEXT,
    last_run INTEGER NOT NULL,
    counted_to INTEGER NOT NULL DEFAULT 0,  -- the last run that the figures include
    figures TEXT,  -- JSON, as in learner/tally.py. Null if they have not been counted, or cannot be
    PRIMARY KEY (learner, kata)
) WITHOUT ROWID;

PRAGMA user_version = 1;
COMMIT;
