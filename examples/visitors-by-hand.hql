-- The usual advice for visitors.hql. It is wrong: it counts NULL as a visitor.
SELECT COUNT(*) AS visitors
FROM (SELECT visitor FROM web.visits WHERE day = '2026-03-01' GROUP BY visitor) v;
