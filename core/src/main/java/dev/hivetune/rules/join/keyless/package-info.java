/** Joins without an equality between their sides, which compare every pair of rows. */
package dev.hivetune.rules.join.keyless;
