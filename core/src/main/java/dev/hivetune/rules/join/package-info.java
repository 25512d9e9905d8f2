/** Joins that are unused or in a poor order, and what the join rules in the subpackages share. */
package dev.hivetune.rules.join;
