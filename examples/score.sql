-- SCORE rates each text from 0 to 1. Under a LIMIT, a large table is only partly asked about.
SELECT id, subject, SCORE(body BY 'how angry the customer is') AS anger
FROM tickets
ORDER BY anger DESC
LIMIT 5;
