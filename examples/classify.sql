-- CLASSIFY gives each text one of your labels, or NULL if none fits.
SELECT CLASSIFY(text BY 'sentiment' INTO 'positive', 'negative', 'mixed') AS sentiment,
       COUNT(*) AS reviews,
       ROUND(AVG(stars), 1) AS stars
FROM reviews
GROUP BY 1
ORDER BY stars DESC;

-- The labels and their descriptions can come from a table.
SELECT CLASSIFY(body INTO (SELECT name, description FROM teams)) AS team, COUNT(*) AS tickets
FROM tickets
GROUP BY team
ORDER BY tickets DESC;
