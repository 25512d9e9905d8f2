/** Writes the passes as SQL, and edits the user's block to read them. */
package dev.hivetune.rules.distinct.writing;
