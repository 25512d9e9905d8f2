/** Wrong names and column counts, which the engine refuses or, worse, accepts. */
package dev.hivetune.rules.compile;
