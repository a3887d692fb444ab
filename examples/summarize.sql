-- SUMMARIZE is an aggregate, for groups of any size.
-- The embedded model only quotes a sentence of each group; a real summary needs a stronger one.
SELECT c.category, SUMMARIZE(r.text, 'list the main complaints') AS complaints
FROM reviews r
JOIN catalogue c ON c.id = r.product_id
WHERE r.stars <= 2
GROUP BY c.category;
