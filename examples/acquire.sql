-- ACQUIRE makes a table from what the model knows. It needs a stronger model than the embedded one.
SELECT name, capital
FROM TABLE(ACQUIRE('the Nordic countries', 'name VARCHAR, capital VARCHAR'));
