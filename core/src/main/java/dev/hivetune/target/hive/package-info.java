/** Hive as a target. */
package dev.hivetune.target.hive;
