/** Turns a table's files into a DuckDB relation: natively where that is exact, and otherwise through Hive's readers. */
package dev.hivetune.engine.local.scan;
