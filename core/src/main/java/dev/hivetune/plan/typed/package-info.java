/** Typing: from a bound query to relational algebra in which every value has a Hive type and every conversion shows. */
package dev.hivetune.plan.typed;
