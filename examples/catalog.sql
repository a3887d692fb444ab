-- The catalog shows what is in tables that you have not seen before. Nothing here asks an LLM.
SHOW TABLES;

COMMENT ON COLUMN supplier.cost IS 'What we pay the wholesaler for one item, in euros';

DESCRIBE supplier;

-- A profile of one table.
SELECT column_name, null_count, distinct_count, common_values
FROM tufa.columns
WHERE table_name = 'tickets' AND column_name IN ('customer_id', 'channel');

-- Columns, by meaning.
SELECT table_name, column_name, description
FROM tufa.columns
ORDER BY SIMILARITY(summary, 'wholesale price') DESC
LIMIT 3;

-- How the tables join.
SELECT join_condition, match_share FROM tufa.joins;
