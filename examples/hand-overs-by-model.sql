-- On each machine:  onus audit --salt "$TEAM_SALT" --rows hand-overs --out "hand-overs-$(hostname).jsonl"
-- Then, in the folder that holds them all:  duckdb < hand-overs-by-model.sql
SELECT model, count(*) AS judged, count(*) FILTER (state != 'checked') AS unchecked
FROM (SELECT DISTINCT ON (id) * FROM 'hand-overs-*.jsonl')
WHERE state != 'unknown'
GROUP BY model ORDER BY unchecked / judged DESC;
