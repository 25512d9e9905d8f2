/** What is known of the tables' data, and the file that carries it from a warehouse to a laptop. */
package dev.hivetune.catalog.statistics;
