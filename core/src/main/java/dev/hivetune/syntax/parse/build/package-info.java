/** From the grammar's contexts to the tree: one builder for each part of the language. */
package dev.hivetune.syntax.parse.build;
