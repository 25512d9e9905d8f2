/** From text to statements: splitting a script, running the grammar, and saying what is wrong. */
package dev.hivetune.syntax.parse;
