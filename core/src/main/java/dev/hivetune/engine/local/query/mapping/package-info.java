/**
 * The calls that DuckDB computes itself, one table row each. A seeded property test compares every row with Hive's own
 * class. Any call without a row goes through that class.
 */
package dev.hivetune.engine.local.query.mapping;
