/** {@code verify} and {@code tune}, which compare forms of a script, and what they share to do so on real data. */
package dev.hivetune.cli.compare;
