/**
 * What of a script may be quoted in a message, a page or a patch, which get passed around. Code may. Free text, such as a
 * string, a comment, a setting's value or a shell's word, may only where its place and its shape both say that it is harmless.
 */
package dev.hivetune.report.secrets;
