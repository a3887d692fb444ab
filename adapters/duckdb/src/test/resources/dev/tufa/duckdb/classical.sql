-- Each query must give the rows and the types that DuckDB gives. One a line.
SELECT * FROM notes
SELECT ID, Text, NOTES.value FROM Notes WHERE id != 3;
SELECT date, value, year, user, text, score, cluster FROM notes WHERE year > 2024 AND user <> 'u3' ORDER BY date
SELECT id AS count, id AS month, id AS range, id AS rows, id AS matches, id means, id AS time, id AS order, id AS position FROM notes
SELECT range, rows, interval, timestamp, language FROM (SELECT id AS range, id AS rows, 1 AS interval, 2 AS timestamp, 3 AS language FROM notes) WHERE range BETWEEN 2 AND 4
SELECT id / 2, id % 3, -id, +id, id * 1.5, value / 0, 7 / 2, 2 ^ 3, 1e3, 2.50, -0.5, 1 - -1, 9999999999, 99999999999999999999 FROM notes
SELECT 'a' || id + 1, id * 2 || 'b', text || NULL FROM notes
SELECT AVG(id), SUM(id), SUM(value), AVG(id * 1.5), MIN(text), MAX(date), COUNT(*), COUNT(text), COUNT(DISTINCT user) FROM notes
SELECT SUM(id) / COUNT(*), ROUND(AVG(value), 1), SUM(id) + 1 > 3 FROM notes
SELECT SUM(id), COUNT(*), MAX(text) FROM notes WHERE 1 = 0
SELECT text FROM notes WHERE text ILIKE '%RED%' OR text NOT LIKE '%e%' OR text LIKE 'it!''%' ESCAPE '!'
SELECT text NOT ILIKE 'R%', text SIMILAR TO 'red.*', text NOT SIMILAR TO 'red.*' FROM notes
SELECT id::text, '12'::int + 1, value::decimal(6,1), value::integer, '2025-01-02'::date, 2.5::int, -1::double precision, date::timestamp FROM notes
SELECT CAST(2.5 AS INTEGER), CAST('2025-01-02 03:04:05.678901' AS TIMESTAMP), CAST(id AS VARCHAR(1)), TRY_CAST(text AS INTEGER), CAST(NULL AS DATE) FROM notes
SELECT CAST('[1, 2]' AS INT[]), CAST('2025-01-02 03:04:05+02' AS TIMESTAMP WITH TIME ZONE) > TIMESTAMPTZ '2025-01-01 00:00:00+00'
SELECT cluster, COUNT(*) FROM notes GROUP BY 1
SELECT upper(cluster) AS c, SUM(score) AS total FROM notes GROUP BY c HAVING total > 2 ORDER BY total DESC, c
SELECT id % 2 AS id, COUNT(*) FROM notes GROUP BY id
SELECT cluster, SUM(score) AS score FROM notes GROUP BY cluster HAVING SUM(score) > 2
SELECT -id AS id FROM notes ORDER BY id
SELECT id FROM notes ORDER BY value DESC
SELECT id FROM notes ORDER BY value NULLS FIRST LIMIT 3 OFFSET 1
SELECT id FROM notes ORDER BY score + 1 DESC NULLS FIRST, 1 OFFSET 1 ROWS FETCH NEXT 2 ROWS ONLY
SELECT cluster FROM notes GROUP BY cluster ORDER BY SUM(value) DESC, cluster
SELECT id FROM notes LIMIT 0
SELECT * FROM (SELECT id FROM notes ORDER BY id DESC) LIMIT 3
SELECT DATE_TRUNC('week', at_time), DATE_TRUNC('month', date), at_time FROM notes
SELECT DATE_TRUNC('month', at_time) AS month, COUNT(*) FROM notes GROUP BY DATE_TRUNC('month', at_time)
SELECT date + INTERVAL '7 days', date - INTERVAL '1' MONTH, at_time + INTERVAL 90 MINUTE, date + INTERVAL (id) DAYS, at_time + INTERVAL '1.5' SECOND FROM notes
SELECT date + 1, date - DATE '2025-01-01', at_time - TIMESTAMP '2025-01-01 00:00:00', date_diff('day', date, DATE '2025-06-01'), TIME '10:11:12' FROM notes
SELECT EXTRACT(YEAR FROM date), EXTRACT(dow FROM date), EXTRACT(EPOCH FROM at_time), year(date), date(at_time), strftime(date, '%d.%m.%Y') FROM notes
SELECT id FROM notes WHERE date > '2025-02-01' AND at_time <= '2025-03-31' AND '3' < id AND date BETWEEN '2025-01-01' AND '2025-12-31'
SELECT id FROM notes WHERE date IN ('2025-01-06', '2025-02-01') OR id NOT IN (1, 2, 3, 4, 5, 6, NULL) OR id NOT BETWEEN 1 AND 7
SELECT id FROM notes WHERE date < current_date + 36500 AND current_timestamp IS NOT NULL
SELECT CASE WHEN id < 3 THEN 'a' ELSE 'long' END || '|', CASE id WHEN 1 THEN 1 WHEN 2 THEN 2.5 END, CASE WHEN id = 1 THEN date ELSE '2020-01-01' END FROM notes
SELECT 'a' UNION ALL SELECT 'long' UNION ALL SELECT NULL
SELECT NULL UNION ALL SELECT date FROM notes
SELECT id FROM notes UNION SELECT value FROM notes UNION SELECT 1.5
SELECT id FROM notes UNION ALL SELECT text FROM notes
SELECT cluster FROM notes INTERSECT SELECT cluster FROM fruit EXCEPT ALL SELECT 'a'
SELECT id FROM notes UNION SELECT id + 5 FROM fruit ORDER BY 1 DESC LIMIT 3
SELECT * FROM (VALUES (1.5, 'a'), (2.5, 'long'), (NULL, '青')) AS v(n, s)
SELECT '青い', 'naïve 🙂', length('🙂'), 'it''s', 'a\b', text = '青い plum 7' FROM notes
SELECT COALESCE(value, 0), NULLIF(id, 1), ifnull(text, 'none'), if(id > 2, 'big', 'small'), GREATEST(id, 3), COALESCE(date, '2020-01-01') FROM notes
SELECT SUBSTRING(text FROM 2 FOR 3), SUBSTRING(text, 2), POSITION('p' IN text), TRIM(text), TRIM(LEADING 'r' FROM text), LEFT(text, 2), RIGHT(text, 1) FROM notes
SELECT FLOOR(value), CEIL(value), ABS(value), ROUND(value), ROUND(1.255, 2), MOD(id, 3), POWER(id, 2), translate(text, 'a', 'b'), concat(id, '-', text), pi() FROM notes
SELECT regexp_extract(text, '\d+'), split_part(text, ' ', 1), string_split(text, ' ')[1], [1, 2, id], ARRAY['a', 'b'], '{"a": 1}' ->> 'a' FROM notes
SELECT value IS NULL, text IS NOT NULL, (score > 3) IS NOT TRUE, value IS DISTINCT FROM 3, cluster IS NOT DISTINCT FROM NULL, NULL = NULL, NOT (score > 3) FROM notes
SELECT id FROM notes WHERE (id, cluster) = (1, 'a') OR (id, cluster) IN ((3, 'b'), (4, 'z'))
SELECT DISTINCT cluster, year FROM notes
SELECT DISTINCT year + 1 FROM notes ORDER BY year + 1
SELECT STRING_AGG(text, ', ' ORDER BY id DESC), ARRAY_AGG(id ORDER BY id), STRING_AGG(DISTINCT cluster, '' ORDER BY cluster) FROM notes
SELECT COUNT(*) FILTER (WHERE score > 3), SUM(value) FILTER (WHERE cluster = 'a'), median(value), quantile_cont(value, 0.25), arg_max(id, value), bool_or(score > 4) FROM notes
SELECT PERCENTILE_CONT(0.5) WITHIN GROUP (ORDER BY value), PERCENTILE_DISC(0.5) WITHIN GROUP (ORDER BY id), quantile_cont(id, [0.1, 0.9]) FROM notes
SELECT cluster, year, COUNT(*), GROUPING(cluster) FROM notes GROUP BY ROLLUP (cluster, year)
SELECT cluster, year, SUM(id) FROM notes GROUP BY GROUPING SETS ((cluster), (year), ())
SELECT id, ROW_NUMBER() OVER (PARTITION BY cluster ORDER BY id DESC), RANK() OVER (ORDER BY score DESC), SUM(value) OVER (), AVG(id) OVER (ORDER BY id) FROM notes
SELECT id, LAG(text) OVER (ORDER BY id), LEAD(id, 2, 0) OVER (ORDER BY id), NTILE(3) OVER (ORDER BY id), COUNT(*) OVER (PARTITION BY year), LAST_VALUE(value IGNORE NULLS) OVER (ORDER BY id) FROM notes
SELECT id, SUM(id) OVER (ORDER BY id ROWS BETWEEN 1 PRECEDING AND CURRENT ROW), SUM(id) OVER (ORDER BY year RANGE 1 PRECEDING), MAX(id) OVER w FROM notes WINDOW w AS (PARTITION BY user)
SELECT id, COUNT(*) OVER (ORDER BY date RANGE BETWEEN INTERVAL '30 days' PRECEDING AND CURRENT ROW) FROM notes
SELECT id, SUM(id) OVER (ORDER BY id ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING EXCLUDE CURRENT ROW), SUM(id) OVER (ORDER BY value DESC, id) FROM notes
SELECT cluster, SUM(id) / SUM(SUM(id)) OVER (), RANK() OVER (ORDER BY COUNT(*)) FROM notes GROUP BY cluster
SELECT id FROM notes QUALIFY ROW_NUMBER() OVER (PARTITION BY cluster ORDER BY id) = 1
SELECT n.id, f.name FROM notes n JOIN fruit f ON n.cluster = f.cluster AND f.price > 2
SELECT n.id, f.id FROM notes n LEFT JOIN fruit f ON n.id = f.id + 4 WHERE f.id IS NULL
SELECT n.id, f.one FROM notes n FULL JOIN (SELECT id + 5 AS id, 1 AS one FROM fruit) f ON n.id = f.id
SELECT cluster, n.id, f.id FROM notes n RIGHT JOIN fruit f USING (cluster)
SELECT id, cluster, name FROM notes NATURAL FULL JOIN fruit
SELECT COUNT(*) FROM notes a, notes b, fruit c WHERE a.id = c.id AND b.id = c.price
SELECT id FROM notes WHERE cluster IN (SELECT cluster FROM fruit WHERE price > 3) OR id NOT IN (SELECT price FROM fruit)
SELECT id, cluster NOT IN (SELECT name FROM fruit), id > ALL (SELECT id FROM fruit), id = ANY (SELECT price FROM fruit) FROM notes
SELECT id FROM notes WHERE (id, cluster) IN (SELECT id, cluster FROM fruit)
SELECT id, (SELECT COUNT(*) FROM fruit f WHERE f.cluster = n.cluster), (SELECT MAX(price) FROM fruit) FROM notes n
SELECT id FROM notes n WHERE EXISTS (SELECT 1 FROM fruit f WHERE f.cluster = n.cluster AND EXISTS (SELECT 1 FROM notes m WHERE m.id = f.price AND m.year = n.year))
SELECT n.id, f.id FROM notes n JOIN fruit f ON n.cluster = f.cluster WHERE f.price > (SELECT MIN(price) FROM fruit g WHERE g.cluster = f.cluster AND g.id <> n.id)
SELECT n.id, f.id FROM notes n JOIN fruit f ON f.price = (SELECT MAX(price) FROM fruit g WHERE g.cluster = n.cluster AND g.name = f.name)
SELECT cluster, (SELECT SUM(price) FROM fruit f WHERE f.cluster = n.cluster) FROM notes n GROUP BY cluster
SELECT year, cluster FROM notes n GROUP BY year, cluster HAVING COUNT(*) <= (SELECT COUNT(*) FROM fruit f WHERE f.cluster = n.cluster)
SELECT year, SUM((SELECT MAX(price) FROM fruit f WHERE f.cluster = n.cluster)) FROM notes n GROUP BY year
SELECT id FROM notes n ORDER BY (SELECT MAX(price) FROM fruit f WHERE f.cluster = n.cluster), id
SELECT n.id, best.name FROM notes n, LATERAL (SELECT name FROM fruit f WHERE f.cluster = n.cluster ORDER BY price DESC LIMIT 1) best
SELECT n.id, x.price FROM notes n LEFT JOIN LATERAL (SELECT price FROM fruit f WHERE f.id = n.id) x ON true
WITH totals AS (SELECT user, cluster, SUM(id) AS t FROM notes GROUP BY user, cluster) SELECT user FROM totals a WHERE t > (SELECT AVG(t) FROM totals b WHERE a.cluster = b.cluster)
WITH picks AS (SELECT id, random() AS r FROM notes) SELECT COUNT(*) FROM picks a JOIN picks b ON a.r = b.r
WITH top(n) AS (SELECT id FROM notes ORDER BY id DESC LIMIT 3) SELECT * FROM top
SELECT COUNT(*) FROM (SELECT r, r AS s FROM (SELECT random() AS r FROM notes)) WHERE r = s
WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < 5) SELECT n, n * n FROM up
SELECT * FROM people
SELECT address.city, p.address."zip code", tags[1], len(tags), orders[1].what FROM people p
SELECT user, tag FROM people, UNNEST(tags) AS t(tag)
SELECT /** any */  id /* a comment; */ FROM notes -- and another
SELECT * FROM (SELECT a.id, b.id, a.id + 1, a.id + 1 FROM notes a JOIN fruit b ON a.id = b.price) AS wrapped
SELECT id, 1 IN (SELECT 1), EXISTS (SELECT 1 FROM fruit) FROM notes WHERE date IN (SELECT at_time FROM notes)
SELECT current_date > DATE '2000-01-01' AS late, id AS 한글, id AS größe FROM notes
SELECT date < at_time, date = at_time, id = true, text = NULL, SUM(id) OVER () > 2.5, [id] < [2], DECIMAL '0.06' < value FROM notes
SELECT n.id, m.id FROM notes n JOIN notes m ON n.date = m.at_time OR n.date > m.at_time + INTERVAL 2 MONTH
SELECT id, cluster AS text FROM notes ORDER BY length(text) DESC, -id
SELECT id, cluster AS text, -id AS other FROM notes ORDER BY text DESC, other + 1
SELECT cluster, MAX(id) AS score FROM notes GROUP BY cluster ORDER BY SUM(score), 1
SELECT id, ROW_NUMBER() OVER w AS score FROM notes WINDOW w AS (ORDER BY id DESC) QUALIFY score = 1 OR ROW_NUMBER() OVER w = 2
SELECT id, ROW_NUMBER() OVER (PARTITION BY cluster ORDER BY id) AS n FROM notes QUALIFY n = 1
SELECT trim('a' || chr(160)) = 'a', trim(BOTH ' ' FROM 'a' || chr(160)) = 'a', DATE '2000-01-01' + INTERVAL '2' DECADE + INTERVAL 1 CENTURY
SELECT typeof(now()), typeof(current_date), typeof(current_time), typeof(localtime), typeof(localtimestamp), typeof(today()), current_time IS NULL, localtime IS NULL
SELECT first(year), last(year), trim(MIN(text), ' r'), trim(concat(' a', ' ')) FROM notes
SELECT generate_series, n FROM generate_series(1, 3), range(2) AS r(n)
SELECT d::date FROM generate_series(DATE '2025-01-01', DATE '2025-01-03', INTERVAL 1 DAY) AS days(d)
SELECT "user", (address).city AS c FROM people ORDER BY (coalesce(address, NULL)).CITY DESC, "user"
SELECT "user", coalesce(address, NULL) AS a FROM people ORDER BY (a).city, "user"
SELECT list_value(address)[1].city AS c, count(*) AS n FROM people GROUP BY list_value(address)[1].city ORDER BY 1
