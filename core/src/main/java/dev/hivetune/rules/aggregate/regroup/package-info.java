/** Splits an aggregate into an inner grouping and an outer one that finishes it, for all the strategies that do so. */
package dev.hivetune.rules.aggregate.regroup;
