/** Distinct aggregates and cubes. */
package dev.hivetune.rules.aggregate;
