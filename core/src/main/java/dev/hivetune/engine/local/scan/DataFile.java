package dev.hivetune.engine.local.scan;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file to read, with the plain values of its partition's keys. */
record DataFile(Path path, List<@Nullable Object> keys) {}
