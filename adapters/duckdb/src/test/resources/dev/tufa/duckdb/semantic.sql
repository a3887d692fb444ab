-- Each query must give what DuckDB gives with macros in place of the semantic calls. One a line.
SELECT id FROM notes WHERE means(text, 'red')
SELECT id, means(text, 'red'), NOT means(text, 'apple') FROM notes
SELECT id FROM notes WHERE NOT means(text, 'red')
SELECT id FROM notes WHERE means(text, 'red') AND NOT means(text, 'pear') OR means(user, '4')
SELECT id FROM notes WHERE id > 6 OR means(text, 'pear')
SELECT id FROM notes WHERE NOT (score > 3 AND means(text, 'red'))
SELECT id FROM notes WHERE (score > 3 AND means(text, 'red')) OR (value < 5 AND NOT means(text, 'green'))
SELECT id FROM notes WHERE means(text, 'red') IS NULL
SELECT id FROM notes WHERE means(text, 'red') = means(text, 'apple') AND means(text, 'red')
SELECT id, score > 3 AND means(text, 'red'), score > 3 OR means(text, 'red'), means(text, 'pear') OR means(text, 'plum') FROM notes
SELECT id, CASE WHEN id < 3 THEN 'low' WHEN means(text, 'red') THEN classify(text) WHEN score = 5 THEN infer(text)::text ELSE 'other' END FROM notes
SELECT id, COALESCE(score, infer(text), -1), infer(text) + 1 FROM notes
SELECT id, means(classify(text), 'pp'), means(id, '1'), means(date, '-02-') FROM notes
SELECT classify(text) AS kind, COUNT(*), SUM(infer(text)) FROM notes GROUP BY kind
SELECT classify(text), COUNT(*) FROM notes GROUP BY classify(text) HAVING classify(text) IS NOT NULL
SELECT cluster, COUNT(*) FILTER (WHERE means(text, 'red')) FROM notes GROUP BY 1 HAVING means(MAX(text), 'red')
SELECT id FROM notes ORDER BY infer(text) DESC, id LIMIT 4
SELECT id, classify(text) FROM notes ORDER BY -id LIMIT 3 OFFSET 1
SELECT id, COUNT(*) OVER (PARTITION BY classify(text) ORDER BY infer(text), id), SUM(infer(text)) OVER () FROM notes
SELECT * FROM (SELECT id, classify(text) AS kind, ROW_NUMBER() OVER (ORDER BY id) AS n FROM notes) WHERE id > 2 AND kind = 'apple'
SELECT * FROM (SELECT id FROM notes WHERE means(text, 'apple') ORDER BY id LIMIT 2) WHERE id > 1
SELECT DISTINCT classify(text) FROM notes WHERE classify(text) <> 'pear' AND means(text, 'red')
WITH red AS (SELECT * FROM notes WHERE means(text, 'red')) SELECT a.id, b.id FROM red a JOIN red b ON a.id < b.id WHERE a.id > 1
SELECT id FROM notes WHERE means(text, 'red') UNION ALL SELECT id FROM notes WHERE NOT means(text, 'red')
SELECT means('red wine', 'red'), classify('a pear'), infer('take 5'), means(NULL, 'red')
SELECT id, means(text, 'red') FROM notes WHERE id > 100
SELECT n.id, f.id FROM notes n JOIN fruit f ON matches(n.text, f.name)
SELECT n.id, f.id FROM notes n JOIN fruit f ON n.cluster = f.cluster AND matches(n.text, f.name) WHERE means(n.text, 'green')
SELECT n.id, f.id FROM notes n, fruit f WHERE NOT matches(n.text, f.name) AND f.price > 3
SELECT n.id, f.id FROM notes n JOIN fruit f ON n.id = f.id OR matches(n.text, f.name)
SELECT n.id, f.id FROM notes n LEFT JOIN fruit f ON matches(n.text, f.name) AND f.price < 4
SELECT n.id, f.id FROM notes n RIGHT JOIN fruit f ON matches(n.text, f.name) WHERE f.id > 1
SELECT n.id, f.id FROM notes n FULL JOIN fruit f ON n.cluster = f.cluster AND matches(n.text, f.name)
SELECT n.id, f.id FROM notes n LEFT JOIN fruit f ON n.cluster = f.cluster AND means(n.text, 'red') AND NOT means(f.name, 'pear')
SELECT n.id, f.id FROM notes n LEFT JOIN fruit f ON classify(n.text) = f.name WHERE f.id IS NULL
SELECT n.id, f.id FROM notes n LEFT JOIN fruit f ON n.id = f.id WHERE means(f.name, 'pear')
SELECT a.id, b.id, c.id FROM notes a LEFT JOIN fruit b ON matches(a.text, b.name) LEFT JOIN notes c ON matches(c.text, b.name) AND c.id > a.id
SELECT n.id, f.id, matches(n.text, f.name), matches(f.name, f.name) FROM notes n JOIN fruit f USING (cluster)
SELECT id FROM fruit WHERE cluster IN (SELECT cluster FROM notes WHERE means(text, 'green'))
SELECT id FROM notes WHERE classify(text) IN (SELECT name FROM fruit WHERE price > 2) OR classify(text) IN ('plum')
SELECT id FROM notes n WHERE means(text, 'red') AND EXISTS (SELECT 1 FROM fruit f WHERE f.cluster = n.cluster AND f.price < 5)
SELECT id FROM fruit f WHERE NOT EXISTS (SELECT 1 FROM notes n WHERE matches(n.text, f.name))
SELECT id, (SELECT COUNT(*) FROM notes n WHERE n.cluster = f.cluster AND means(n.text, 'red')) FROM fruit f
SELECT id, (SELECT MIN(classify(n.text)) FROM notes n WHERE n.cluster = f.cluster), means(name, 'pear') FROM fruit f
SELECT id FROM fruit f WHERE EXISTS (SELECT 1 FROM notes n WHERE n.cluster = f.cluster AND EXISTS (SELECT 1 FROM notes m WHERE m.year = n.year AND m.id <> n.id AND matches(m.text, f.name)))
SELECT id FROM fruit f WHERE EXISTS (SELECT 1 FROM notes n WHERE n.id = f.id AND means(f.name, 'pear'))
SELECT f.id, x.id FROM fruit f, LATERAL (SELECT id FROM notes n WHERE matches(n.text, f.name) ORDER BY id DESC LIMIT 1) x
SELECT n.id, f.id FROM notes n JOIN fruit f ON f.id IN (SELECT id FROM notes WHERE means(text, 'pear')) AND n.cluster = f.cluster
SELECT user, tag, address.city FROM people, UNNEST(tags) AS t(tag) WHERE means(tag, 'red')
SELECT * FROM people WHERE means(address.city, 'Lima')
SELECT id, CASE WHEN id = 1 THEN SUM(CASE WHEN means(text, 'red') THEN 1 ELSE 0 END) OVER () END, COALESCE(value, LAG(infer(text)) OVER (ORDER BY id)) FROM notes
SELECT id FROM notes QUALIFY id > 2 AND ROW_NUMBER() OVER (PARTITION BY classify(text) ORDER BY id) = 1
SELECT id, classify(text) AS text FROM notes ORDER BY means(text, 'red'), id
SELECT COALESCE(n, 'a') FROM (SELECT NULL AS n, text FROM notes ORDER BY id LIMIT 3) WHERE means(text, 'red')
SELECT now() = first_read FROM (SELECT now() AS first_read, text FROM notes ORDER BY id LIMIT 1) WHERE means(text, 'red')
SELECT id, score(text), ROUND(score(text) * 10) FROM notes
SELECT id, ROUND(score(text), 1), classify(text) FROM notes ORDER BY score(text) DESC, id LIMIT 3 OFFSET 1
SELECT id, score(text) AS s FROM notes WHERE score(text) > 0.09 ORDER BY s, id LIMIT 20
SELECT id FROM notes ORDER BY score(text) NULLS FIRST, id LIMIT 3
SELECT a.id, b.id FROM notes a JOIN notes b ON a.id < b.id AND matches(a.text, b.text)
SELECT a.id, b.id FROM notes a JOIN notes b ON a.year = b.year AND a.cluster = b.cluster AND matches(b.text, a.text)
SELECT n.id, f.id FROM fruit f JOIN notes n ON n.value = f.price * 5.25 AND matches(n.text, f.name)
SELECT n.id, f.id, g.id FROM notes n, fruit f, fruit g WHERE g.id = f.id + 1 AND matches(n.text, f.name) AND matches(g.name, f.name)
SELECT id FROM notes n WHERE NOT EXISTS (SELECT 1 FROM fruit f WHERE f.cluster = n.cluster AND f.price < 4 AND n.id > 1 AND matches(n.text, f.name))
SELECT id FROM notes n WHERE EXISTS (SELECT 1 FROM fruit f WHERE f.price > n.id AND matches(n.text, f.name))
SELECT n.id, f.id FROM notes n LEFT JOIN fruit f ON matches(n.text, f.name) AND f.id IN (SELECT id FROM fruit WHERE price > 2)
SELECT id FROM fruit WHERE id > 1 AND id IN (SELECT id FROM notes WHERE means(text, 'red'))
SELECT id FROM fruit WHERE id NOT IN (SELECT nullif(id, 1) FROM notes WHERE means(text, 'red'))
SELECT id, value IN (SELECT id * 10.0::DOUBLE FROM notes WHERE means(text, 'pear')) FROM notes
SELECT id, k IN (SELECT id + 100 FROM notes WHERE means(text, 'red')) FROM (SELECT id, nullif(id, 2) AS k FROM fruit)
SELECT id FROM (SELECT id, nullif(id, 2) AS k FROM fruit) WHERE k NOT IN (SELECT id + 100 FROM notes WHERE means(text, 'red'))
SELECT id FROM fruit WHERE id = 2 OR id IN (SELECT id FROM notes WHERE means(text, 'red') ORDER BY id DESC LIMIT 2)
SELECT id FROM fruit WHERE id IN (SELECT infer(text) FROM notes)
SELECT id FROM fruit WHERE means(name, 'pear') AND id IN (SELECT COUNT(*) FROM notes WHERE means(text, 'red') GROUP BY user)
SELECT id FROM notes WHERE means(text, 'pear') AND id IN (SELECT id FROM notes WHERE means(text, 'red') AND id IN (SELECT id FROM fruit WHERE means(name, 'pear')))
SELECT id FROM fruit f WHERE EXISTS (SELECT 1 FROM fruit g WHERE g.id = f.id AND g.id IN (SELECT id FROM notes WHERE means(text, 'red')))
SELECT * FROM (SELECT id, user, COUNT(*) OVER (PARTITION BY user) AS n FROM notes WHERE means(text, 'red')) WHERE user = 'u1' AND id > 1
SELECT * FROM (SELECT id, user, COUNT(*) OVER (PARTITION BY user) AS n, COUNT(*) OVER () AS m FROM notes WHERE means(text, 'e')) WHERE user = 'u1'
SELECT * FROM (SELECT id, year, 1 + COUNT(*) OVER (PARTITION BY year > 0) AS n FROM notes WHERE means(text, 'e')) WHERE year = 2025
SELECT id, (SELECT COUNT(*) FROM notes n WHERE n.id >= f.id AND means(text, 'red')) FROM fruit f ORDER BY id DESC LIMIT 2 OFFSET 1
SELECT id, (SELECT COUNT(*) FROM notes n WHERE n.id >= f.id AND means(text, 'red')) AS n FROM fruit f ORDER BY n, id LIMIT 2
SELECT classify(name), (SELECT MAX(id) FROM notes n WHERE n.id < f.price) FROM fruit f ORDER BY id DESC LIMIT 2
SELECT * FROM (SELECT id FROM notes WHERE means(text, 'e') ORDER BY id DESC LIMIT 3 OFFSET 1) LIMIT 5 OFFSET 1
SELECT * FROM (SELECT id FROM notes WHERE means(text, 'e') ORDER BY id LIMIT 2) LIMIT 5 OFFSET 3
SELECT * FROM (SELECT id FROM notes WHERE means(text, 'e') ORDER BY id LIMIT 3) ORDER BY id DESC LIMIT 1
SELECT * FROM (SELECT id, year FROM notes WHERE means(text, 'e') ORDER BY id, year) ORDER BY id DESC LIMIT 2
