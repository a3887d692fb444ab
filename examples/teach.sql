-- WHY says who decided each row, and for what reason. The embedded model gives no reason.
SELECT id, subject, WHY(body MEANS 'wants a refund') AS why
FROM tickets
WHERE body MEANS 'wants a refund'
LIMIT 3;

-- A person's answers outrank the model's from then on.
TEACH body MEANS 'wants a refund' AS id = 1 FROM tickets WHERE id <= 3;

SELECT id, body MEANS 'wants a refund' AS refund, WHY(body MEANS 'wants a refund') AS why
FROM tickets
WHERE id <= 5;

-- FORGET deletes all that is stored for a question, the model's answers too.
FORGET body MEANS 'wants a refund';
