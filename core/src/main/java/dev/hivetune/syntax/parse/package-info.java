/** From text to tree: splitting into statements, running the grammar, and saying what is wrong. */
package dev.hivetune.syntax.parse;
