-- How long is each product's warranty, and where does its manual say so?
-- This script's source is examples/manuals.
SELECT path, page, INFER('the length of the warranty in months' FROM text AS INTEGER) AS months
FROM manuals_pages
WHERE text MEANS 'is about the warranty'
ORDER BY path, page;
