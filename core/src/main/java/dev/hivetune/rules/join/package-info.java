/** Joins that shuffle what they need not, or that shuffle it unevenly. */
package dev.hivetune.rules.join;
