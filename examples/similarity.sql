-- SIMILARITY compares embeddings, and asks no LLM.
SELECT id, subject, ROUND(SIMILARITY(body, 'late delivery'), 2) AS closeness
FROM tickets
ORDER BY closeness DESC
LIMIT 5;
