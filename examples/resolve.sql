-- RESOLVE gives one spelling to the names that stand for the same thing.
-- The embedded model misses many of them.
SELECT RESOLVE(name, 'are the same product') AS product, COUNT(*) AS spellings
FROM (SELECT name FROM catalogue WHERE category = 'hiking'
      UNION ALL
      SELECT title FROM supplier WHERE category = 'hiking')
GROUP BY product
ORDER BY spellings DESC, product;
