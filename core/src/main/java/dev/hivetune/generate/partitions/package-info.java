/** Writes the statements that attach folders as partitions, from a range of dates or a listing. */
package dev.hivetune.generate.partitions;
