-- How much attention each book got in a day.
INSERT OVERWRITE TABLE dw.book_stats PARTITION (day = '${day}')
SELECT v.book_id, v.views, s.sample_seconds, c.carts
FROM (SELECT book_id, COUNT(*) AS views
      FROM ods.events WHERE day = '${day}' AND action = 'view'
      GROUP BY book_id) v
LEFT JOIN (SELECT book_id, SUM(seconds) AS sample_seconds
           FROM ods.events WHERE day = '${day}' AND action = 'sample'
           GROUP BY book_id) s ON v.book_id = s.book_id
LEFT JOIN (SELECT book_id, COUNT(*) AS carts
           FROM ods.events WHERE day = '${day}' AND action = 'cart'
           GROUP BY book_id) c ON v.book_id = c.book_id;
