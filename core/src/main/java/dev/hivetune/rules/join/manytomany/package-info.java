/** Joins whose key repeats on both sides, and the grouping of each side before the join. */
package dev.hivetune.rules.join.manytomany;
