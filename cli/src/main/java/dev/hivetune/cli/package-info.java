/** The commands, their options, and the files that they read and write. */
package dev.hivetune.cli;
