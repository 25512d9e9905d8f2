-- Readers who get a voucher.
INSERT OVERWRITE TABLE ads.best_readers
SELECT reader_id, SUM(spent) AS spent
FROM (SELECT o.reader_id, b.genre, SUM(o.price) AS spent
      FROM ods.orders o JOIN ods.books b ON o.book_id = b.book_id
      WHERE o.day >= '${since}' AND o.status = 'paid'
      GROUP BY o.reader_id, b.genre) purchases
GROUP BY reader_id
HAVING SUM(spent) >= 100;
