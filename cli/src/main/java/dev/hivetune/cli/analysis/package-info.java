/** The commands that analyze many files at once: {@code check}, {@code optimize}, {@code rank}, {@code lineage} and {@code share}. */
package dev.hivetune.cli.analysis;
