/** Correct SQL on which some Hive gives wrong rows or fails. Each rule speaks only for the targets that have the fault. */
package dev.hivetune.rules.bugs;
