/** The {@code run} command: its options, and results as beeline prints them. */
package dev.hivetune.cli.run;
