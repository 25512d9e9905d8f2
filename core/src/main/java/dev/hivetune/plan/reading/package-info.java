/** Questions about a bound plan: what a condition says, what a FROM clause holds, and where a column comes from. */
package dev.hivetune.plan.reading;
