/** Finds the subqueries and joins that several jobs repeat, and plans one table for them to read. It changes no file. */
package dev.hivetune.sharing;
