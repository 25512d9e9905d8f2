/** Turns a typed plan into DuckDB SQL that gives Hive's answers. */
package dev.hivetune.engine.local.query;
