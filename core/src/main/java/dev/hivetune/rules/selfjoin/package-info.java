/** Rows that are joined to their own aggregate or to their neighbours, and the window functions that replace the join. */
package dev.hivetune.rules.selfjoin;
