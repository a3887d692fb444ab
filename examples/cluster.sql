-- CLUSTER finds the groups itself, and has the model name them.
SELECT CLUSTER(body INTO 6) AS theme, COUNT(*) AS tickets
FROM tickets
GROUP BY theme
ORDER BY tickets DESC;
