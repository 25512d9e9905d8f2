/** Writes the query that keeps one row for each key. */
package dev.hivetune.generate.dedup;
