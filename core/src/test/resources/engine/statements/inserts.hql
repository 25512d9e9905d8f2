CREATE TABLE t (a INT, b STRING);
INSERT INTO t VALUES (1, 'x'), (2, 'y');
INSERT INTO t (b) VALUES ('z');
INSERT INTO t (c) VALUES (1);
--! has no column c
INSERT INTO t VALUES (1);
--! 2
INSERT OVERWRITE TABLE t SELECT a + 1, concat(b, b) FROM t;
SELECT * FROM t;
--> 2|xx
--> 3|yy
--> NULL|zz

-- Every branch reads the table as it was.
CREATE TABLE u LIKE t;
FROM t INSERT OVERWRITE TABLE t SELECT 0, b WHERE a = 2 INSERT INTO u SELECT a, b WHERE a > 0;
SELECT 't', * FROM t UNION ALL SELECT 'u', * FROM u;
--> t|0|xx
--> u|2|xx
--> u|3|yy
FROM u INSERT OVERWRITE TABLE t SELECT * INSERT OVERWRITE TABLE t SELECT *;
--! writes to the same place

CREATE TABLE ruled (a INT NOT NULL, b STRING DEFAULT 'none', c INT CHECK (c > 0));
INSERT INTO ruled (a, c) VALUES (1, 1);
INSERT INTO ruled VALUES (2, DEFAULT, 5);
INSERT INTO ruled VALUES (3, 'fine', 1), (NULL, 'x', 1);
--! which is NOT NULL
INSERT INTO ruled VALUES (3, 'x', 0);
--! breaks the constraint
SELECT * FROM ruled;
--> 1|none|1
--> 2|none|5
-- A branch that fails takes the others with it.
FROM u INSERT OVERWRITE TABLE t SELECT * INSERT INTO ruled SELECT CAST(b AS INT), b, 1;
--! which is NOT NULL
SELECT * FROM t;
--> 0|xx

CREATE TABLE made PARTITIONED BY (b) STORED AS ORC AS SELECT b, a, a * 1.5 AS larger FROM u;
SELECT * FROM made;
--> 2|3.0|xx
--> 3|4.5|yy
CREATE TABLE untyped AS SELECT NULL AS n;
--! CAST it
CREATE TABLE twice AS SELECT * FROM u x JOIN u y ON x.a = y.a;
--! two columns named a
SHOW TABLES;
--> made
--> ruled
--> t
--> u

-- A column's constraints last only while its name, type and comment do.
CREATE TABLE changing (a INT NOT NULL, b INT DEFAULT 5, c INT CHECK (c > 0), d INT DEFAULT 7, e INT CHECK (e > 0));
ALTER TABLE changing CHANGE a a INT;
ALTER TABLE changing CHANGE b b INT COMMENT 'new';
ALTER TABLE changing CHANGE c renamed INT;
INSERT INTO changing (a, renamed, e) VALUES (1, 0, 1);
SELECT * FROM changing;
--> 1|NULL|0|7|1
ALTER TABLE changing REPLACE COLUMNS (a INT, b INT, renamed INT, d BIGINT, e INT);
INSERT INTO changing (e) VALUES (1);
--! which is NOT NULL
INSERT INTO changing (a, e) VALUES (2, 0);
--! breaks the constraint
INSERT INTO changing (a, e) VALUES (2, 2);
SELECT d FROM changing WHERE a = 2;
--> NULL
CREATE TABLE keyed (a INT CHECK (p > 0)) PARTITIONED BY (p INT);
--! cannot name the partition column p

CREATE TABLE judged (c1 ARRAY<INT>, c0 INT CHECK (c0 > 0), s CHAR(3) DEFAULT CAST('ab' AS CHAR(3))) PARTITIONED BY (p INT, q STRING);
INSERT INTO judged PARTITION (p = 1, q) (q, c0, c1) SELECT 'x', 2, array(3);
INSERT INTO judged (c0, p, q) VALUES (NULL, 2, 'y');
SELECT c1, c0, length(s), p, q FROM judged;
--> NULL|NULL|2|2|y
--> [3]|2|2|1|x
