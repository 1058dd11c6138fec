-- On each machine:  onus audit --redact --salt "$TEAM_SALT" --out "claims-$(hostname).jsonl"
-- Then, in the folder that holds them all:  duckdb < claims-by-model.sql
WITH once AS (
  -- A session that was audited twice, or on two machines, gives the same ids.
  SELECT DISTINCT ON (id) * FROM read_json_auto('claims-*.jsonl')
)
SELECT
  harness,
  model,
  count(*) AS claims,
  count(*) FILTER (verdict = 'unsupported') AS unsupported,
  round(100 * unsupported / claims, 1) AS percent
FROM once
GROUP BY harness, model
ORDER BY percent DESC;
