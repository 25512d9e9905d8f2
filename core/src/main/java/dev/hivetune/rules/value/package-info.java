/** Expressions that run, and give another value than the one meant. */
package dev.hivetune.rules.value;
