/** Writes maintenance HiveQL, and executes none: a column's rename, and what all generators know of the tables. */
package dev.hivetune.generate;
