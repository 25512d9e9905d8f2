/** Slips in names and counts, which the engine would refuse or, worse, take. */
package dev.hivetune.rules.compile;
