/** The cost model: from statistics and the target's settings to the rows on the busiest task, and in all. */
package dev.hivetune.cost;
