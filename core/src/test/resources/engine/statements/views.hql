CREATE TABLE t (a INT, b STRING);
INSERT INTO t VALUES (1, 'x');
CREATE VIEW whole AS SELECT * FROM t;
CREATE VIEW named (n) AS SELECT a + 1 FROM whole;
-- A star means the columns of the day when the view was made.
ALTER TABLE t ADD COLUMNS (c INT);
SELECT * FROM whole;
--> 1|x
SELECT n FROM named;
--> 2
CREATE VIEW named AS SELECT 1;
--! exists already
CREATE OR REPLACE VIEW whole AS SELECT n AS a FROM named;
--! would read itself
INSERT INTO whole VALUES (1, 'y');
--! is a view, not a table
DROP TABLE whole;
--! use DROP VIEW
ALTER VIEW named RENAME TO renamed;
SHOW VIEWS;
--> renamed
--> whole
DESCRIBE renamed;
--> n|int|

-- A temporary table hides a permanent one until it is dropped.
CREATE TEMPORARY TABLE t (a INT);
INSERT INTO t VALUES (7);
SELECT * FROM t;
--> 7
DROP TABLE t;
SELECT * FROM t;
--> 1|x|NULL
DROP TABLE t;
SELECT * FROM whole;
--! no table
DROP TABLE never_made;
