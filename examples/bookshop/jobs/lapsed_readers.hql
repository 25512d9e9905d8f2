-- Readers who have bought nothing lately, for the reminder mail.
INSERT OVERWRITE TABLE ads.lapsed_readers
SELECT r.reader_id, r.email
FROM ods.readers r
WHERE r.reader_id NOT IN (SELECT o.reader_id FROM ods.orders o WHERE o.day >= '${since}');
