SET hivevar:table=days;
SET hivevar:which=table;
SET my.day=2020-01-31;
CREATE TABLE ${${which}} (day STRING);
INSERT INTO ${hivevar:table} VALUES ('${hiveconf:my.day}');
SELECT day, '${hiveconf:hive.exec.max.dynamic.partitions}', '$[0] {{ ds }}' -- not ${this}
FROM days;
--> 2020-01-31|1000|$[0] {{ ds }}
SET my.day;
--> my.day=2020-01-31
SET nothing;
--> nothing is undefined
SET hive.variable.substitute=false;
SELECT '${table}';
--> ${table}

DESCRIBE FUNCTION nope;
--> Function 'nope' does not exist.
SET hive.local.time.zone=Nowhere/Land;
SELECT current_timestamp;
--! Nowhere/Land
