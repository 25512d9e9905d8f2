/** A script compiled once, to be run on many databases in memory. */
package dev.hivetune.verify.program;
