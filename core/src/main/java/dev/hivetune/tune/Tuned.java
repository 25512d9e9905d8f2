package dev.hivetune.tune;

import dev.hivetune.optimize.Optimized;
import dev.hivetune.sandbox.Skipped;
import java.util.List;

/**
 * A script after tuning. All positions are in the original.
 *
 * @param script the tuned text, with the changes of the candidates that were kept
 * @param trials in the order in which they were held
 * @param skipped the statements that were not run, in the order of the script
 */
public record Tuned(Optimized script, List<Trial> trials, List<Skipped> skipped) {}
