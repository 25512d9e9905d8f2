CREATE TABLE p (v INT) PARTITIONED BY (n INT, d DATE);
-- Values are kept in their type's own spelling.
INSERT INTO p PARTITION (n, d) VALUES (1, NULL, NULL), (2, '07', '2020-01-02'), (5, 10, '2020-01-02');
INSERT INTO p PARTITION (n = '08', d = '2020-1-3') VALUES (3);
INSERT INTO p PARTITION (n = 'x', d = '2020-01-03') VALUES (4);
--! 'x' is not a value of type int
SHOW PARTITIONS p;
--> n=10/d=2020-01-02
--> n=7/d=2020-01-02
--> n=8/d=2020-01-03
--> n=__HIVE_DEFAULT_PARTITION__/d=__HIVE_DEFAULT_PARTITION__
SELECT * FROM p WHERE n IS NULL OR n = 8;
--> 1|NULL|NULL
--> 3|8|2020-01-03
INSERT INTO p PARTITION (n, d = '2020-01-01') VALUES (1, 1);
--! n needs a value
INSERT INTO p PARTITION (m = 1) VALUES (1);
--! m is not a partition column
ALTER TABLE p PARTITION (n = 7, d = '2020-01-02') RENAME TO PARTITION (n = 6, d = '2020-01-02');
-- As numbers, not as text.
ALTER TABLE p DROP PARTITION (n > 7);
SELECT * FROM p;
--> 1|NULL|NULL
--> 2|6|2020-01-02

CREATE TABLE s (v INT) PARTITIONED BY (k STRING);
INSERT INTO s VALUES (1, ''), (2, NULL), (3, '../a=b:c'), (4, '北京'), (5, '[x]*'), (6, 'it\'s');
ALTER TABLE s ADD PARTITION (k = 01) PARTITION (k = 2.50);
ALTER TABLE s ADD PARTITION (k = '1');
--! has the partition k=1 already
ALTER TABLE s ADD IF NOT EXISTS PARTITION (k = '1');
SHOW PARTITIONS s;
--> k=%5Bx%5D%2A
--> k=..%2Fa%3Db%3Ac
--> k=1
--> k=2.5
--> k=__HIVE_DEFAULT_PARTITION__
--> k=it%27s
--> k=北京
SELECT * FROM s;
--> 1|__HIVE_DEFAULT_PARTITION__
--> 2|__HIVE_DEFAULT_PARTITION__
--> 3|../a=b:c
--> 4|北京
--> 5|[x]*
--> 6|it's
INSERT OVERWRITE TABLE s PARTITION (k = '北京') IF NOT EXISTS SELECT 9;
INSERT OVERWRITE TABLE s PARTITION (k) SELECT v * 10, k FROM s WHERE v = 5;
INSERT OVERWRITE TABLE s PARTITION (k = 'it\'s') SELECT v FROM s WHERE v < 0;
TRUNCATE TABLE s PARTITION (k = '__HIVE_DEFAULT_PARTITION__');
SELECT v FROM s;
--> 3
--> 4
--> 50

CREATE TABLE other LIKE s;
ALTER TABLE other EXCHANGE PARTITION (k = '北京') WITH TABLE s;
SELECT 'other', v FROM other UNION ALL SELECT 's', v FROM s;
--> other|4
--> s|3
--> s|50

SET hive.exec.max.dynamic.partitions.pernode=2;
INSERT OVERWRITE TABLE other VALUES (1, 'a'), (2, 'b'), (3, '北京'), (4, 'c');
--! more than the 2 dynamic partitions
SET hive.exec.dynamic.partition.mode=strict;
INSERT INTO other PARTITION (k) VALUES (1, 'a');
--! in strict mode k needs a value
SELECT * FROM other;
--> 4|北京
-- A partition column that the list leaves out is NULL.
SET hive.exec.dynamic.partition.mode=nonstrict;
INSERT INTO other (v) VALUES (8);
SELECT k FROM other WHERE v = 8;
--> __HIVE_DEFAULT_PARTITION__

CREATE TABLE numbered (a INT) PARTITIONED BY (s STRING);
ALTER TABLE numbered ADD PARTITION (s = 1.0) PARTITION (s = 1.50) PARTITION (s = 1e3);
SHOW PARTITIONS numbered;
--> s=1
--> s=1.5
--> s=1000.0
