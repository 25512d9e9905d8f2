package dev.hivetune.rewrite.build;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.Lexeme;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Keeps aliases and comments that the user lined up in their column, when the text before them changes its length. */
public final class ColumnAlignment {
    private ColumnAlignment() {}

    /** The further edits, to the padding in a list, that the given ones call for. */
    public static List<Edit> after(List<Edit> edits, Source source, Span list) {
        NavigableMap<Integer, Span> edited = new TreeMap<>();
        edits.forEach(edit -> edited.merge(edit.span().start(), edit.span(), Span::hull));
        List<Span> gaps = gapsIn(
                        source,
                        new Span(
                                list.start(),
                                Comments.withTrailing(source, list).end()))
                .stream()
                .filter(gap -> !overlaps(edited, gap))
                .toList();
        Set<Integer> columns = gaps.stream()
                .filter(gap -> gap.end() - gap.start() > 1)
                .map(gap -> column(source, gap.end()))
                .collect(toSet());
        Map<Span, List<Edit>> byLine = edits.stream()
                .filter(edit -> list.contains(edit.span()))
                .collect(Collectors.groupingBy(edit -> source.line(edit.span().end())));
        Map<Span, List<Span>> gapsByLine =
                gaps.stream().collect(Collectors.groupingBy(gap -> source.line(gap.start())));
        List<Edit> padding = new ArrayList<>();
        byLine.forEach((line, own) -> {
            int end = own.stream().mapToInt(edit -> edit.span().end()).max().orElseThrow();
            boolean staysOneLine = own.stream()
                    .allMatch(edit -> line.contains(edit.span())
                            && edit.replacement().lines().count() <= 1);
            int growth = own.stream()
                    .mapToInt(edit -> edit.replacement().length()
                            - source.text(edit.span()).length())
                    .sum();
            gapsByLine.getOrDefault(line, List.of()).stream()
                    .filter(gap -> staysOneLine && gap.start() >= end && columns.contains(column(source, gap.end())))
                    .findFirst()
                    .ifPresent(gap ->
                            padding.add(new Edit(gap, " ".repeat(Math.max(1, gap.end() - gap.start() - growth)))));
        });
        return padding;
    }

    private static boolean overlaps(NavigableMap<Integer, Span> spans, Span gap) {
        Map.Entry<Integer, Span> nearest = spans.lowerEntry(gap.end());
        return nearest != null && nearest.getValue().overlaps(gap);
    }

    /** The runs of spaces between two lexemes of one line. */
    private static List<Span> gapsIn(Source source, Span span) {
        List<Lexeme> lexemes = Lexeme.in(source, span);
        return IntStream.range(1, lexemes.size())
                .mapToObj(i -> lexemes.get(i - 1).span().gapTo(lexemes.get(i).span()))
                .filter(gap -> gap.end() > gap.start()
                        && source.text(gap).replace(" ", "").isEmpty())
                .toList();
    }

    private static int column(Source source, int offset) {
        return offset - source.line(offset).start();
    }
}
