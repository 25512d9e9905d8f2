/** The {@code generate} command and its three subcommands. */
package dev.hivetune.cli.generate;
