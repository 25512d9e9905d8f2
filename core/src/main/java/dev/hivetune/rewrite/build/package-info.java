/** Trees of new SQL with the user's text as leaves, and the printer that turns them into edits. */
package dev.hivetune.rewrite.build;
