CREATE TABLE t (a INT, b INT, d STRING);
INSERT INTO t VALUES (1, 30, 'x'), (2, 20, 'x'), (3, 10, 'y');

-- With HAVING, and only then, the select list sees the aliases of aggregates and keys.
SELECT d, sum(b) AS s, rank() OVER (ORDER BY s DESC) r FROM t GROUP BY d HAVING count(*) > 0;
--> x|50|1
--> y|10|2
SELECT d, sum(b) AS s, rank() OVER (ORDER BY s DESC) r FROM t GROUP BY d;
--! there is no column s
SELECT d, rank() OVER w r, sum(b) AS s FROM t GROUP BY d HAVING s > 0 WINDOW w AS (ORDER BY s);
--> x|2|50
--> y|1|10
SELECT upper(d) u, rank() OVER (ORDER BY u DESC) r FROM t GROUP BY upper(d) HAVING count(*) > 0;
--> X|2
--> Y|1
SELECT d, sum(b) AS s, s + 1 FROM t GROUP BY d HAVING s > 0;
--> x|50|51
--> y|10|11
SELECT d, sum(b) + 1 AS s, rank() OVER (ORDER BY s DESC) r FROM t GROUP BY d HAVING count(*) > 0;
--! there is no column s

-- Such an alias hides a column, unless that is a key.
SELECT d, sum(-b) AS b, rank() OVER (ORDER BY b) r FROM t GROUP BY d HAVING count(*) > 0;
--> x|-50|1
--> y|-10|2
SELECT a, sum(a) AS b, rank() OVER (ORDER BY b) r FROM t GROUP BY a, b HAVING count(*) > 0;
--> 1|1|3
--> 2|2|2
--> 3|3|1

-- Of two columns with one name, the name means the first.
SELECT * FROM (SELECT a, a FROM t) s WHERE a > 2;
--> 3|3
SELECT sum(a) FROM (SELECT a, b AS a FROM t) s;
--> 6
SELECT s.a FROM (SELECT a, b AS a, d FROM t) s JOIN t ON s.a = t.a WHERE t.a = 3;
--> 3
SELECT a FROM (SELECT a, b AS a FROM t UNION SELECT a, b FROM t) s;
--> 1
--> 2
--> 3
SELECT a FROM (SELECT a, b AS a FROM t) s;
--! more than one column is called a
CREATE TABLE twice AS SELECT * FROM (SELECT a, a FROM t) s;
SHOW COLUMNS IN twice;
--> a
--> _col1

-- The partitions of a view are only names.
CREATE VIEW v PARTITIONED ON (b, d) AS SELECT a, b, d FROM t;
ALTER VIEW v ADD PARTITION (d = 'k', b = '01');
ALTER VIEW v ADD PARTITION (b = 1, d = 'k');
--! already
ALTER VIEW v ADD IF NOT EXISTS PARTITION (b = 1, d = 'k') PARTITION (b = 2, d = 'z');
ALTER VIEW v ADD PARTITION (b = 1);
--! needs a value
ALTER VIEW v ADD PARTITION (b = 3, d = 'k') LOCATION '/x';
--! no LOCATION
ALTER VIEW v DROP PARTITION (d > 'x');
ALTER VIEW v RENAME TO u;
SHOW PARTITIONS u;
--> b=1/d=k
SELECT count(*) FROM u;
--> 3
ALTER VIEW u AS SELECT a, b, d FROM t;
--! has partitions
CREATE VIEW w PARTITIONED ON (a) AS SELECT a, b FROM t;
--! last columns

-- Hive 2 prints such names, and Hive 4 refuses them.
CREATE TABLE `default.dotted` (a INT);
--! a dot cannot stand inside the backticks of a table's name; write `default`.`dotted`
