-- What the jobs build: dw for other jobs, ads for dashboards and mailings.
CREATE DATABASE IF NOT EXISTS dw;
CREATE DATABASE IF NOT EXISTS ads;

CREATE TABLE IF NOT EXISTS dw.book_stats (book_id BIGINT, views BIGINT, sample_seconds BIGINT, carts BIGINT)
PARTITIONED BY (day STRING)
STORED AS ORC;

CREATE TABLE IF NOT EXISTS ads.funnel (
  country STRING, device STRING, channel STRING, sessions BIGINT, with_cart BIGINT, with_purchase BIGINT
)
PARTITIONED BY (day STRING)
STORED AS ORC;

CREATE TABLE IF NOT EXISTS ads.genre_views (genre STRING, views BIGINT, carts BIGINT)
PARTITIONED BY (day STRING)
STORED AS ORC;

CREATE TABLE IF NOT EXISTS ads.lapsed_readers (reader_id BIGINT, email STRING) STORED AS ORC;

CREATE TABLE IF NOT EXISTS ads.best_readers (reader_id BIGINT, spent DECIMAL(20,2)) STORED AS ORC;

CREATE TABLE IF NOT EXISTS ads.genre_revenue (genre STRING, buyers BIGINT, revenue DECIMAL(30,2)) STORED AS ORC;
