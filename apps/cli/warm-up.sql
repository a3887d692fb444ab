-- The launcher archives the classes that these statements load. They must need no model.
SELECT channel, COUNT(*), MAX(id) + 1 FROM tickets WHERE id > 1 GROUP BY 1 ORDER BY 2 LIMIT 3;
SELECT DISTINCT lower(a.channel) FROM tickets a JOIN tickets b ON a.id = b.id
WHERE a.subject LIKE 'A%' AND a.id IN (SELECT COUNT(*) FROM reviews);
TEACH body MEANS 'is urgent' AS id > 1 FROM tickets;
SELECT id, subject FROM tickets WHERE body MEANS 'is urgent' AND id < 9;
