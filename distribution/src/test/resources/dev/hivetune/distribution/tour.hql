-- Each statement makes Hive load a library that others do without.
CREATE TABLE words AS SELECT 'a' AS word;
CREATE TABLE as_orc STORED AS ORC AS SELECT * FROM words;
SET hive.exec.compress.output=true;
SET avro.output.codec=bzip2;
CREATE TABLE as_avro STORED AS AVRO AS SELECT * FROM words;
SET hive.exec.compress.output=false;
CREATE TABLE as_json ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.JsonSerDe' AS SELECT * FROM words;
CREATE TABLE as_snappy STORED AS PARQUET TBLPROPERTIES ('parquet.compression' = 'SNAPPY') AS SELECT * FROM words;
CREATE TABLE as_lz4 STORED AS PARQUET TBLPROPERTIES ('parquet.compression' = 'LZ4') AS SELECT * FROM words;
SELECT * FROM as_orc UNION ALL SELECT * FROM as_avro UNION ALL SELECT * FROM as_json UNION ALL SELECT * FROM as_snappy;
SELECT soundex(word), initcap(word), stddev(length(word)) FROM words GROUP BY word;
