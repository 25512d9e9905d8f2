package dev.hivetune.syntax.tree;

import dev.hivetune.syntax.Span;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A source of rows in a FROM clause. */
public sealed interface FromItem {
    Span span();

    /** {@code version} is the span of what picks another state of the table: FOR SYSTEM_TIME, or a metadata suffix. */
    record TableReference(
            Span span,
            QualifiedName name,
            Optional<Name> alias,
            Map<String, String> properties,
            Optional<Sample> sample,
            Optional<Span> version)
            implements FromItem {}

    /** TABLESAMPLE. Without {@code bucket} or {@code rows} it takes a share or a size. */
    record Sample(Span span, Optional<Bucket> bucket, Optional<Expression> rows) {
        public record Bucket(Expression number, Expression outOf, List<Expression> on) {}
    }

    /** Only Spark takes one without an alias. */
    record Derived(Span span, Query query, Optional<Name> alias, List<Name> columns) implements FromItem {}

    /** A comma is a join of kind CROSS. */
    record Join(Span span, Kind kind, FromItem left, FromItem right, Optional<Expression> on, List<Name> using)
            implements FromItem {
        public enum Kind {
            INNER,
            CROSS,
            LEFT,
            RIGHT,
            FULL,
            LEFT_SEMI,
            LEFT_ANTI;

            /** Such a join only filters its left side, and yields no column of its right. */
            public boolean isSemiOrAnti() {
                return this == LEFT_SEMI || this == LEFT_ANTI;
            }
        }
    }

    /** LATERAL TABLE (VALUES …) is a lateral view of {@code inline}, as in Hive. */
    record LateralView(
            Span span, FromItem input, boolean outer, Expression.Call function, Name alias, List<Name> columns)
            implements FromItem {}

    /** A table function, a PIVOT or UNPIVOT, or a UNIQUEJOIN, which has a participant for each input. */
    record Special(
            Span span, String construct, List<FromItem> inputs, Optional<Name> alias, List<Participant> participants)
            implements FromItem {
        public record Participant(boolean preserved, List<Expression> keys) {}

        /** True of {@code noop} and its variants, which only partition and sort. */
        public boolean passesRowsOn() {
            return construct.matches("(?i).* noop(withmap)?(streaming)?");
        }
    }
}
