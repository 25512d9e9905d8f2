-- Raw data, loaded each night from the shop's logs and its order database.
CREATE DATABASE IF NOT EXISTS ods;

CREATE TABLE IF NOT EXISTS ods.events (
  session_id STRING,
  reader_id  BIGINT COMMENT 'NULL until the visitor signs in',
  book_id    BIGINT,
  action     STRING COMMENT 'view, sample, cart or buy',
  country    STRING,
  device     STRING,
  channel    STRING,
  seconds    INT
)
PARTITIONED BY (day STRING)
STORED AS ORC;

CREATE TABLE IF NOT EXISTS ods.orders (
  order_id  BIGINT,
  reader_id BIGINT COMMENT 'NULL for a guest',
  book_id   BIGINT,
  status    STRING,
  price     DECIMAL(10,2)
)
PARTITIONED BY (day STRING)
STORED AS ORC;

CREATE TABLE IF NOT EXISTS ods.books (book_id BIGINT, title STRING, genre STRING) STORED AS ORC;

CREATE TABLE IF NOT EXISTS ods.readers (reader_id BIGINT, email STRING, country STRING) STORED AS ORC;
