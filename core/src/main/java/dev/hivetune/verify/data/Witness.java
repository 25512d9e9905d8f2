package dev.hivetune.verify.data;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Values on which two scripts' expressions differ: those of one result row, or of two that only one script takes for the same. */
record Witness(Circuit circuit, List<Map<Variable, @Nullable Object>> rows) {}
