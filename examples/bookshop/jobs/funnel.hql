-- How far sessions get, for every combination of the dashboard's three filters.
INSERT OVERWRITE TABLE ads.funnel PARTITION (day = '${day}')
SELECT country, device, channel,
       COUNT(DISTINCT session_id) AS sessions,
       COUNT(DISTINCT IF(action = 'cart', session_id, NULL)) AS with_cart,
       COUNT(DISTINCT IF(action = 'buy', session_id, NULL)) AS with_purchase
FROM ods.events
WHERE day = '${day}'
GROUP BY country, device, channel WITH CUBE;
