/** A session on HiveServer2, through Hive's JDBC driver. */
package dev.hivetune.hive.jdbc;
