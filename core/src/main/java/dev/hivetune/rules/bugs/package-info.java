/** Correct SQL on which some Hive gives wrong rows or fails. Each rule reports only on the targets that have the bug. */
package dev.hivetune.rules.bugs;
