-- Each column is deduplicated by itself.
SELECT sum(accounts), sum(entities), sum(statuses)
FROM (
  SELECT count(account) AS accounts, 0 AS entities, 0 AS statuses
  FROM (SELECT DISTINCT account FROM bills WHERE day = '20200330') each_account
  UNION ALL
  SELECT 0 AS accounts, count(entity) AS entities, 0 AS statuses
  FROM (SELECT DISTINCT entity FROM bills WHERE day = '20200330') each_entity
  UNION ALL
  SELECT 0 AS accounts, 0 AS entities, count(status) AS statuses
  FROM (SELECT DISTINCT status FROM bills WHERE day = '20200330') each_status
) counts;
