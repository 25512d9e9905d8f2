/** {@code check}, {@code optimize} and {@code rank}: many files, worked on side by side and reported in order. */
package dev.hivetune.cli.analysis;
