-- A few visits on two days, for the table in schema.hql.
INSERT OVERWRITE TABLE web.visits PARTITION (day = '2026-03-01') VALUES
  ('shop', 'ann', '192.0.2.1', '/', 0),
  ('shop', 'ann', '192.0.2.1', '/cart', 19.90),
  ('shop', 'bo', '192.0.2.2', '/cart', 0),
  ('shop', NULL, '192.0.2.3', '/', 0),
  ('blog', 'bo', '192.0.2.2', '/', 0);

INSERT OVERWRITE TABLE web.visits PARTITION (day = '2026-03-02') VALUES
  ('shop', 'ann', '192.0.2.4', '/', 0),
  ('blog', NULL, '192.0.2.3', '/about', 0);
