-- The order in which rolls were asked for. A hidden roll's id no longer tells that.
ALTER TABLE rolls ADD serial INTEGER;
UPDATE rolls SET serial = id;
CREATE INDEX rolls_by_serial ON rolls (serial);

-- The campaign's id and the character's, which outlive a name. Older rolls have only the name.
ALTER TABLE rolls ADD who_id TEXT;
ALTER TABLE rolls ADD opponent_id TEXT;

-- Names are shown, and so sought, without changes of direction and piles of accents.
UPDATE rolls SET
    who = contained(who), opponent = contained(opponent), public_opponent = contained(public_opponent)
WHERE who || opponent != contained(who || opponent);
UPDATE OR REPLACE people SET who = contained(who), name = contained(name);
UPDATE faces SET who = contained(who) WHERE who != contained(who);

-- A wound's dice were counted for its victim. A damaged entry must not keep the others from opening.
UPDATE faces SET who = coalesce((
    SELECT casefold(contained(json_extract(entry, '$.thrower'))) FROM entries
    WHERE entries.roll = faces.roll AND revision = 1 AND CASE WHEN json_valid(entry) THEN
        json_extract(entry, '$.check.game') = 'synergy'
        AND json_extract(entry, '$.check.sides[0].kind') = 'wound'
    END
), who);

-- dF was read off a d6, and counted as one. Where a roll had other d6s too, its rows can't be told apart.
UPDATE faces SET
    dice = 'Fate die' || substr(dice, 3), sides = '- - 0 0 + +', face = substr('--00++', face, 1)
WHERE sides = '1 2 3 4 5 6' AND (
    SELECT CASE WHEN json_valid(entry) THEN
        json_extract(entry, '$.check.sides[0].kind') GLOB '*dF*'
        AND json_extract(entry, '$.check.sides[0].kind') || ' ' NOT GLOB '*d[236][^0-9]*'
    END FROM entries WHERE entries.roll = faces.roll ORDER BY revision DESC LIMIT 1
);
