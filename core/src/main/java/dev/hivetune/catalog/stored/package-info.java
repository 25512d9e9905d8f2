/** The full definitions that a metastore keeps: enough to find a table's files and to read and write them. */
package dev.hivetune.catalog.stored;
