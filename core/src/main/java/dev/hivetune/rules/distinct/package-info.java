/** Aggregates with DISTINCT: read the block, see whether to touch it, lay out the passes, write them. */
package dev.hivetune.rules.distinct;
