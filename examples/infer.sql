-- INFER reads a typed value out of a text, or gives NULL if the text has none.
SELECT id, subject, INFER('the order number' FROM (subject, body) AS INTEGER) AS order_number
FROM tickets
WHERE channel = 'email' AND created < TIMESTAMP '2025-02-01 00:00:00';
