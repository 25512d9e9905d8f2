package dev.hivetune.engine.local.warehouse;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.List;

/**
 * Files that an interrupted statement left half changed, and that this run may not put right.
 *
 * @param areas the folders that a run must be allowed to change for that
 */
record Unsettled(List<Path> files, List<String> areas) {
    boolean touches(Path realPath) {
        return files.stream().anyMatch(file -> file.startsWith(realPath) || realPath.startsWith(file));
    }

    String message(Path subject) {
        return "an interrupted statement left " + subject + " half changed, outside the warehouse; a run with "
                + (areas.isEmpty()
                        ? "--writable for its folder"
                        : areas.stream().map(area -> "--writable " + area).collect(joining(" ")))
                + " takes that back";
    }
}
