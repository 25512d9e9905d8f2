/** What the user reads: terminal text, JSON and diffs. */
package dev.hivetune.report;
