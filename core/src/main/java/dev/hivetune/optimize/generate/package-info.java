/** Writes maintenance HiveQL: renames, partitions and deduplication. Nothing here executes it. */
package dev.hivetune.optimize.generate;
