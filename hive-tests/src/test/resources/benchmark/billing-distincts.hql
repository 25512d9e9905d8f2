-- Nothing but distinct counts, with no GROUP BY. Only the accounts have many values.
SELECT count(DISTINCT account) AS accounts, count(DISTINCT entity) AS entities, count(DISTINCT status) AS statuses
FROM bills
WHERE day = '20200330';
