-- RESOLVE gives one spelling to the names that stand for the same thing.
SELECT RESOLVE(name, 'are the same product') AS product, COUNT(*) AS spellings
FROM (SELECT name FROM catalogue WHERE category = 'coffee'
      UNION ALL
      SELECT title FROM supplier WHERE category = 'coffee')
GROUP BY product;
