-- Labels with their case folded. The public one is empty while the opponent is hidden.
ALTER TABLE rolls ADD label TEXT NOT NULL DEFAULT '';
ALTER TABLE rolls ADD public_label TEXT NOT NULL DEFAULT '';

-- Who has the second side, likewise.
ALTER TABLE rolls ADD opponent TEXT NOT NULL DEFAULT '';
ALTER TABLE rolls ADD public_opponent TEXT NOT NULL DEFAULT '';

-- Every throw, asked for or not. A row changes only when one of its dice tips over.
CREATE TABLE throws (id INTEGER PRIMARY KEY, entry TEXT NOT NULL);

-- One row: where the dice lay when the camera last saw them.
CREATE TABLE tray (id INTEGER PRIMARY KEY, entry TEXT NOT NULL);

-- Which roll has each die that the camera saw. A void roll has none.
CREATE TABLE ledger (die TEXT PRIMARY KEY, roll INTEGER NOT NULL);
CREATE INDEX ledger_by_roll ON ledger (roll);

-- A damaged entry must not keep the others from opening.
CREATE TEMP VIEW latest AS
SELECT id, result, (
    SELECT CASE WHEN json_valid(entry) THEN entry END FROM entries
    WHERE roll = id ORDER BY revision DESC LIMIT 1
) AS entry FROM rolls;

REPLACE INTO ledger
SELECT part.atom, latest.id FROM latest, json_tree(latest.entry) AS part
WHERE result != 'void' AND part.key = 'die';

UPDATE rolls SET public_result = 'undecided'
WHERE public_result NOT IN ('open', 'void') AND id IN (
    SELECT id FROM latest WHERE json_extract(entry, '$.hidden') = 'opponent'
);

UPDATE rolls SET (opponent, public_opponent) = (
    SELECT name, CASE WHEN hidden = 0 THEN name ELSE '' END FROM (
        SELECT casefold(json_extract(entry, '$.opponent')) AS name,
               json_extract(entry, '$.hidden') AS hidden
        FROM latest WHERE latest.id = rolls.id
    )
);

DROP VIEW latest;
