/** What feeds what: the tables and columns that each statement writes and where their values come from, joined across files. */
package dev.hivetune.lineage;
