#!/bin/bash
# Sums the books' figures by genre. Takes the day.
hive -e "
INSERT OVERWRITE TABLE ads.genre_views PARTITION (day = '$1')
SELECT b.genre, SUM(s.views) AS views, SUM(s.carts) AS carts
FROM dw.book_stats s
JOIN ods.books b ON s.book_id = b.book_id
WHERE s.day = '$1'
GROUP BY b.genre;
"
