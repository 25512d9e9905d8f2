/** A block taken apart into keys and measures, and the passes over its input that each strategy comes to. */
package dev.hivetune.rules.distinct.layout;
