/** Gathers statistics from the embedded engine's warehouse. */
package dev.hivetune.engine.local.statistics;
