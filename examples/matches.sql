-- MATCHES joins rows that spell the same thing differently.
-- Only products of the same category are compared.
SELECT c.name, s.title, ROUND(c.price - s.cost, 2) AS margin
FROM catalogue c
JOIN supplier s
  ON c.category = s.category
 AND c.name MATCHES s.title USING 'are the same product'
ORDER BY margin DESC;
