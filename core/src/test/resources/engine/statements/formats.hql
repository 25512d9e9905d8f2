CREATE TABLE source STORED AS ORC AS
SELECT true AS bo, CAST(1 AS TINYINT) AS ti, CAST(2 AS SMALLINT) AS sm, 3 AS i, CAST(4 AS BIGINT) AS bi,
  CAST(1.5 AS FLOAT) AS f, 1e-7 AS d, 12.30 AS de, '北京' AS s,
  CAST('ab' AS CHAR(3)) AS c, CAST('ab' AS VARCHAR(3)) AS v, DATE '1500-03-01' AS dt,
  TIMESTAMP '9999-12-31 23:59:59.123456789' AS ts, CAST('bin' AS BINARY) AS bn, array(1, NULL) AS ar, map('k', 'v') AS m,
  named_struct('x', array('y')) AS st;
CREATE TABLE as_parquet STORED AS PARQUET AS SELECT * FROM source;
CREATE TABLE as_sequence STORED AS SEQUENCEFILE AS SELECT * FROM as_parquet;
CREATE TABLE as_rcfile STORED AS RCFILE AS SELECT * FROM as_sequence;
SET hive.exec.compress.output=true;
SET mapreduce.output.fileoutputformat.compress.codec=org.apache.hadoop.io.compress.GzipCodec;
CREATE TABLE as_gzip AS SELECT * FROM as_rcfile;
SET hive.exec.compress.output=false;
CREATE TABLE as_text AS SELECT * FROM as_gzip;
SELECT * FROM as_text;
--> true|1|2|3|4|1.5|1.0E-7|12.3|北京|ab |ab|1500-03-01|9999-12-31 23:59:59.123456789|bin|[1,null]|{"k":"v"}|{"x":["y"]}
SELECT bo, ti, sm, i, bi, f, d, de, s FROM as_parquet;
--> true|1|2|3|4|1.5|1.0E-7|12.3|北京
SELECT count(*) FROM as_gzip;
--> 1

CREATE TABLE as_avro STORED AS AVRO AS SELECT i, s, de, ar, m FROM source;
CREATE TABLE as_json STORED AS JSONFILE AS SELECT * FROM as_avro;
CREATE TABLE snappy STORED AS PARQUET TBLPROPERTIES ('parquet.compression' = 'SNAPPY') AS SELECT * FROM as_json;
SELECT * FROM snappy;
--> 3|北京|12.3|[1,null]|{"k":"v"}

CREATE TABLE lines (line STRING);
INSERT INTO lines VALUES ('name,size'), ('"a,b",01'), ('total,1');
ALTER TABLE lines SET SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde';
ALTER TABLE lines ADD COLUMNS (size STRING);
ALTER TABLE lines SET TBLPROPERTIES ('skip.header.line.count' = '1', 'skip.footer.line.count' = '1');
SELECT * FROM lines;
--> a,b|01
-- Whatever they are declared as, the columns of CSV are strings.
CREATE TABLE csv (n INT) ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde';
INSERT INTO csv VALUES (10), (9);
SELECT max(n) FROM csv;
--> 9

CREATE TABLE log (name STRING, size INT);
INSERT INTO log VALUES ('a', 1), ('B', 2);
ALTER TABLE log SET SERDE 'org.apache.hadoop.hive.serde2.RegexSerDe' WITH SERDEPROPERTIES ('input.regex' = '([a-z]).(.*)');
SELECT * FROM log;
--> NULL|NULL
--> a|1

CREATE TABLE escaped (a STRING, b STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' ESCAPED BY '\\' NULL DEFINED AS '';
INSERT INTO escaped VALUES ('x,y', '');
SELECT * FROM escaped;
--> x,y|NULL
CREATE TABLE nowhere (a INT) ROW FORMAT SERDE 'com.example.Missing';
--! there is no class com.example.Missing
