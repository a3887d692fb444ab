-- MEANS keeps the rows whose text fits a description.
SELECT id, subject
FROM tickets
WHERE body MEANS 'asks for a refund';

-- It is an ordinary condition. The classical part runs first, so only poor reviews are judged.
SELECT c.name, r.stars, r.text
FROM reviews r
JOIN catalogue c ON c.id = r.product_id
WHERE r.stars <= 2 AND r.text MEANS 'complains about a leak'
ORDER BY c.name;
