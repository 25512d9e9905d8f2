/** Aggregates with DISTINCT: whether a block may be rewritten, and whether that pays. */
package dev.hivetune.rules.distinct;
