/** Subqueries and union operands that read the same input, and the one query that replaces them. */
package dev.hivetune.rules.fusion;
