/** Joins a session's definitions and files to the query compiler and DuckDB. */
package dev.hivetune.engine.local.execution;
