/** {@code check} and {@code optimize}: many files, worked on side by side and reported in order. */
package dev.hivetune.cli.analysis;
