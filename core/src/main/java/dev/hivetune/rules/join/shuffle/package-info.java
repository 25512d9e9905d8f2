/** Shuffled joins that could be map joins, or whose keys are skewed. */
package dev.hivetune.rules.join.shuffle;
