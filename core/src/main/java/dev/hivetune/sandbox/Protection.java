package dev.hivetune.sandbox;

import dev.hivetune.catalog.Settings;

/**
 * How a sandbox starts.
 *
 * @param settings those that the engine was opened with
 * @param trustsCode whether to run the script's jars, functions and TRANSFORM, whose writes nothing can redirect
 */
public record Protection(Settings settings, boolean trustsCode, Budget budget) {}
