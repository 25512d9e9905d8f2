package dev.hivetune.syntax;

import dev.hivetune.api.PublicApi;

/** A range of a {@link Source}'s characters, from {@code start} up to but not including {@code end}. */
@PublicApi(onlyMarkedMembers = true)
public record Span(@PublicApi int start, @PublicApi int end) {
    @PublicApi
    public Span {
        if (start < 0 || end < start) {
            throw new IllegalArgumentException("not a span: " + start + ".." + end);
        }
    }

    /** The empty span at an offset, where an edit inserts. */
    public static Span at(int offset) {
        return new Span(offset, offset);
    }

    public Span through(Span last) {
        return new Span(start, last.end);
    }

    /** What lies between this span and a later one. */
    public Span gapTo(Span next) {
        int from = end;
        int to = next.start;
        return new Span(from, to);
    }

    /** The smallest span that holds both. */
    public Span hull(Span other) {
        return new Span(Math.min(start, other.start), Math.max(end, other.end));
    }

    public boolean contains(Span other) {
        return start <= other.start && other.end <= end;
    }

    public boolean overlaps(Span other) {
        return start < other.end && other.start < end;
    }
}
