/** The printer, which turns a rule's trees into edits in the user's style. It alone knows about labels, names and layout. */
package dev.hivetune.rewrite.print;
