-- The statements whose classes go into the class-data archive.
SET hive.exec.dynamic.partition.mode=nonstrict;
CREATE DATABASE IF NOT EXISTS web;
USE web;
CREATE TABLE visits (id INT, visitor STRING, price DECIMAL(10,2), ratio DOUBLE, seen TIMESTAMP, born DATE,
  code VARCHAR(5), tags ARRAY<STRING>, extras MAP<STRING,INT>)
PARTITIONED BY (day STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t';
INSERT INTO visits PARTITION (day)
SELECT 1, 'ann', 1.5, 0.5, '2020-01-31 08:00:00', '1990-05-01', 'a', array('x', 'y'), map('k', 1), '${day}';
CREATE TABLE names (id BIGINT, name STRING);
INSERT INTO names VALUES (1, 'Ann'), (2, NULL);
CREATE TABLE copied LIKE names;
LOAD DATA INPATH '/user/hive/warehouse/web.db/names' OVERWRITE INTO TABLE copied;
ALTER TABLE visits ADD IF NOT EXISTS PARTITION (day = '2020-02-01');
MSCK REPAIR TABLE visits;
CREATE TABLE as_orc STORED AS ORC AS SELECT * FROM visits;
CREATE TABLE as_parquet STORED AS PARQUET AS SELECT * FROM visits;
CREATE VIEW both_formats AS SELECT * FROM as_orc UNION ALL SELECT * FROM as_parquet;
SELECT * FROM both_formats ORDER BY id DESC LIMIT 10;
SELECT id, visitor FROM as_parquet;

SELECT day, count(*) AS views, count(DISTINCT visitor) AS visitors, count(DISTINCT code) AS codes
FROM visits WHERE day >= '2020-01-01' GROUP BY day;

WITH named AS (
  SELECT v.*, n.name, row_number() OVER (PARTITION BY v.id ORDER BY v.seen DESC) AS place
  FROM visits v LEFT JOIN copied n ON v.id = n.id
  WHERE v.visitor LIKE 'a%' AND v.id IN (1, 2) AND v.price BETWEEN 1 AND 2)
SELECT tag, sum(price), avg(ratio), max(seen), collect_set(name),
  min(CASE WHEN place = 1 THEN concat(substr(trim(visitor), 1, 2), nvl(name, ''), CAST(id AS STRING)) END),
  min(from_unixtime(unix_timestamp(day, 'yyyy-MM-dd'), 'yyyyMMdd')), min(date_sub(to_date(seen), 1)),
  min(regexp_replace(get_json_object('{"a": "b"}', '$.a'), '[a-z]', visitor)), round(sum(ratio) / count(*), 2)
FROM named LATERAL VIEW explode(split(concat_ws(',', tags), ',')) t AS tag
GROUP BY tag HAVING count(*) > 0;

SHOW PARTITIONS visits;
DESCRIBE visits;
DROP TABLE names;
