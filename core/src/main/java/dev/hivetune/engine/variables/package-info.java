/** Substitutes variables in a statement, in the same way for every engine. */
package dev.hivetune.engine.variables;
