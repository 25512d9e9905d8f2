/** DuckDB as a calculator for Hive's values: the session, and how values are held in it and get in and out. */
package dev.hivetune.engine.local.duck;
