/** Measures rewrites on the user's engine and data, and keeps the fastest. {@code Tuner} is the entry point. */
package dev.hivetune.tune;
