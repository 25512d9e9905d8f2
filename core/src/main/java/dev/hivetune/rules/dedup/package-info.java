/** Ways to keep one row for each key that keep the wrong one, or number rows on one reducer. */
package dev.hivetune.rules.dedup;
