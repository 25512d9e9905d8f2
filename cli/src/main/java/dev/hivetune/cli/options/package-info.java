/** The options that several commands share, and the team's defaults for them. */
package dev.hivetune.cli.options;
