/** Questions that several rules ask of a bound statement: what a condition rejects, and where a column comes from. */
package dev.hivetune.rules.reading;
