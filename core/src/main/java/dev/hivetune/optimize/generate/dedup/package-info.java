/** Writes the query that keeps one row for each key. */
package dev.hivetune.optimize.generate.dedup;
