/** Gathers statistics, in the ways that are the same for a warehouse and a server. */
package dev.hivetune.engine.statistics;
