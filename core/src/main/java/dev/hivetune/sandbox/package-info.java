/**
 * Runs a user's script on real data without writing anything of the user's. Rows go to temporary tables, and DDL
 * changes only a model of the warehouse. {@code Sandbox} is the entry point, and {@code AllowList} the last check.
 */
package dev.hivetune.sandbox;
