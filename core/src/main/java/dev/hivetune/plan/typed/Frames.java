package dev.hivetune.plan.typed;

import dev.hivetune.hive.HiveType;
import dev.hivetune.plan.Refusal;
import dev.hivetune.plan.typed.WindowCall.Frame;
import dev.hivetune.syntax.tree.Window;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** The rows that Hive takes for a window's frame. */
record Frames(Window window, List<OrderKey> orderBy) {
    private static final OptionalLong UNBOUNDED = OptionalLong.empty();
    private static final OptionalLong CURRENT = OptionalLong.of(0);
    private static final Frame EMPTY = new Frame(true, OptionalLong.of(1L << 60), OptionalLong.of(1L << 60));

    Frame usual() {
        Frame frame = written();
        if (!frame.measuresValues()
                || (orderBy.size() == 1 && hasDistances(orderBy.get(0).term().type()))) {
            return frame;
        }
        // To Hive, unequal strings are further apart than any distance. Without ORDER BY all rows are peers.
        boolean holdsCurrentRow = frame.start().orElse(0) <= 0 && frame.end().orElse(0) >= 0;
        if (holdsCurrentRow
                && orderBy.size() <= 1
                && orderBy.stream().allMatch(key -> key.term().type().isText())) {
            return new Frame(false, atPeers(frame.start()), atPeers(frame.end()));
        }
        throw new Refusal(window.span(), "this RANGE needs one sort key that is a number, a date or a timestamp");
    }

    /**
     * Present where a row whose sort key is NULL needs a frame of its own. In SQL that row's bounds are at its peers.
     * Hive assumes that NULLs come last, and goes to the partition's end, unless its default order puts them first.
     */
    Optional<Frame> ofNullKey(boolean nullsAreGreatest) {
        Frame frame = written();
        if (!frame.measuresValues() || orderBy.isEmpty()) {
            return Optional.empty();
        }
        OrderKey key = orderBy.get(0);
        boolean startsAfter = frame.start().orElse(0) > 0;
        if (nullsAreGreatest || key.descending()) {
            if (startsAfter) {
                return Optional.of(EMPTY);
            }
            boolean runsToEnd = key.nullsFirst() && frame.end().orElse(0) != 0;
            return runsToEnd ? Optional.of(new Frame(false, atPeers(frame.start()), UNBOUNDED)) : Optional.empty();
        }
        if (!key.nullsFirst() || (startsAfter && frame.end().isEmpty())) {
            throw new Refusal(window.span(), "this RANGE is not supported where NULLs come first by default");
        }
        return startsAfter || frame.end().orElse(0) < 0 ? Optional.of(EMPTY) : Optional.empty();
    }

    private Frame written() {
        if (window.frame().isEmpty()) {
            return orderBy.isEmpty() ? new Frame(true, UNBOUNDED, UNBOUNDED) : new Frame(false, UNBOUNDED, CURRENT);
        }
        Window.Frame written = window.frame().get();
        Frame frame = new Frame(written.rows(), distance(written.start()), distance(written.end()));
        boolean backwards = (frame.start().isEmpty() && written.start().direction() == Window.Direction.FOLLOWING)
                || (frame.end().isEmpty() && written.end().direction() == Window.Direction.PRECEDING)
                || frame.start().orElse(Long.MIN_VALUE) > frame.end().orElse(Long.MAX_VALUE);
        if (backwards) {
            throw new Refusal(window.span(), "the window's frame ends before it starts");
        }
        return frame;
    }

    private static boolean hasDistances(HiveType type) {
        return type.isNumeric() || type.is(HiveType.Kind.DATE) || type.is(HiveType.Kind.TIMESTAMP);
    }

    private static OptionalLong atPeers(OptionalLong bound) {
        return bound.isPresent() ? CURRENT : UNBOUNDED;
    }

    private static OptionalLong distance(Window.Bound bound) {
        if (bound.direction() == Window.Direction.CURRENT_ROW) {
            return CURRENT;
        }
        if (bound.distance().isEmpty()) {
            return UNBOUNDED;
        }
        long amount = Typing.count(bound.distance().get());
        if (amount < 1 || amount > Integer.MAX_VALUE) {
            throw new Refusal(bound.distance().get().span(), "a frame's distance must be a positive int");
        }
        return OptionalLong.of(bound.direction() == Window.Direction.PRECEDING ? -amount : amount);
    }
}
