package dev.hivetune.report;

import static java.util.stream.Collectors.joining;

import dev.hivetune.syntax.Position;
import java.util.List;

/** Positions without their columns, as in {@code jobs/orders.hql:12}. */
public final class FileLines {
    private FileLines() {}

    public static String of(Position place) {
        return Cells.printable(place.file()) + ":" + place.line();
    }

    static String of(List<Position> places) {
        return places.stream().map(FileLines::of).distinct().collect(joining(", "));
    }
}
