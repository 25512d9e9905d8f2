/** The immutable syntax tree. Every node knows the exact span of text that it was read from. */
package dev.hivetune.syntax.tree;
