-- A grouping set for each count. The totals are told by grouping__id, because the data has NULLs of its own.
SELECT year, max(if(set_number = 7, row_count, NULL)), count(visitor), count(address), count(member)
FROM (
  SELECT year, visitor, address, member, count(*) AS row_count, cast(grouping__id AS int) AS set_number
  FROM (SELECT substr(day, 1, 4) AS year, visitor, address, member FROM clicks WHERE substr(day, 1, 4) = '2015') one_year
  GROUP BY year, visitor, address, member
  GROUPING SETS ((year), (year, visitor), (year, address), (year, member))
) each_value
GROUP BY year;
