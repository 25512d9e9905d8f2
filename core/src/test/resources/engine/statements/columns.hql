CREATE TABLE as_text (a INT, b STRING) PARTITIONED BY (p INT);
CREATE TABLE as_orc (a INT, b STRING) PARTITIONED BY (p INT) STORED AS ORC;
CREATE TABLE as_parquet (a INT, b STRING) STORED AS PARQUET;
CREATE TABLE as_avro (a INT, b STRING) STORED AS AVRO;
INSERT INTO as_text VALUES (1, 'x', 1);
INSERT INTO as_orc VALUES (1, 'x', 1);
INSERT INTO as_parquet VALUES (1, 'x');
INSERT INTO as_avro VALUES (1, 'x');
-- Text and ORC find a column by its place, Parquet and Avro by its name.
ALTER TABLE as_text CHANGE b c STRING;
ALTER TABLE as_orc CHANGE b c STRING;
ALTER TABLE as_parquet CHANGE b c STRING;
ALTER TABLE as_avro CHANGE b c STRING;
SELECT 'text', c FROM as_text UNION ALL SELECT 'orc', c FROM as_orc
UNION ALL SELECT 'parquet', c FROM as_parquet UNION ALL SELECT 'avro', c FROM as_avro;
--> avro|NULL
--> orc|x
--> parquet|NULL
--> text|x

ALTER TABLE as_text CHANGE a a DOUBLE;
ALTER TABLE as_orc CHANGE a a DOUBLE;
ALTER TABLE as_parquet CHANGE a a DOUBLE;
SELECT a FROM as_text UNION ALL SELECT a FROM as_orc UNION ALL SELECT a FROM as_parquet;
--> 1.0
--> 1.0
--> 1.0
ALTER TABLE as_text CHANGE c c INT;
--! would go from string to int

-- Without CASCADE an old text partition does not see a new column, even after it is written again.
ALTER TABLE as_text ADD COLUMNS (d INT);
ALTER TABLE as_orc ADD COLUMNS (d INT);
INSERT OVERWRITE TABLE as_text VALUES (2, 'y', 3, 1), (2, 'y', 3, 2);
INSERT INTO as_orc VALUES (2, 'y', 3, 1);
SELECT c, d, p FROM as_text;
--> y|3|2
--> y|NULL|1
SELECT * FROM as_orc;
--> 1.0|x|NULL|1
--> 2.0|y|3|1
ALTER TABLE as_text CHANGE d d INT COMMENT 'late' CASCADE;
SELECT d, p FROM as_text;
--> 3|1
--> 3|2
ALTER TABLE as_text ADD COLUMNS (p STRING);
--! two columns named p
ALTER TABLE as_orc CHANGE d d INT FIRST;
--! cannot reorder

ALTER TABLE as_text RENAME TO renamed;
SELECT count(*) FROM renamed;
--> 2
CREATE TABLE as_text (a INT);
SELECT count(*) FROM as_text;
--> 0
DESCRIBE renamed;
--> a|double|
--> c|string|
--> d|int|late
--> p|int|
--> |NULL|NULL
--> # Partition Information|NULL|NULL
--> # col_name|data_type|comment
--> p|int|

CREATE TABLE sized (v VARCHAR(9)) PARTITIONED BY (p INT);
INSERT INTO sized VALUES ('abcdef', 1);
ALTER TABLE sized CHANGE v v VARCHAR(2);
SELECT v FROM sized;
--> ab
CREATE TABLE cased (s STRUCT<Ab:INT>) STORED AS ORC;
CREATE TABLE uncased LIKE cased STORED AS TEXTFILE;
INSERT INTO cased SELECT named_struct('ab', 1);
INSERT INTO uncased SELECT * FROM cased;
SELECT * FROM uncased;
--> {"ab":1}
