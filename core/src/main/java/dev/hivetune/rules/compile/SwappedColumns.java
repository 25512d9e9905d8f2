package dev.hivetune.rules.compile;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.EngineFamily;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.StatementRule;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.tree.Statement;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;

/** An INSERT matches its values to the table by position, whatever they are called. */
@Manual(what = """
        An `INSERT` whose select list has the table's column names in another order.
        """, why = """
        Hive and Spark go by position and convert each value to its column's type, so the statement runs and stores each
        value in the wrong column, or NULL where it does not convert.
        """, safety = """
        Only suggested, since the fix changes the result. The rule needs the table's DDL. It reports a value that is
        named after column A but stored in column B, if A gets an unnamed value or another value is named after B. Not
        reported: a value that is computed from a column of the right name, and has only the wrong alias.
        """)
public final class SwappedColumns implements StatementRule {
    @Override
    public String name() {
        return "swapped-columns";
    }

    @Override
    public Set<EngineFamily> engines() {
        return EnumSet.allOf(EngineFamily.class);
    }

    @Override
    public boolean mayConcern(ScriptStatement statement) {
        return statement.syntax() instanceof Statement.Insert;
    }

    @Override
    public List<Finding> inspect(ScriptStatement statement, Optional<String> forcedStrategy) {
        return InsertTarget.in(statement).stream()
                .filter(filled -> filled.isKnown() && !(filled.values() instanceof Relation.Values))
                .flatMap(filled -> swap(filled).stream())
                .toList();
    }

    private static Optional<Finding> swap(InsertTarget filled) {
        List<String> receivers = filled.receivers();
        List<Column> values = filled.values().columns().known();
        if (!filled.valueCount().equals(OptionalInt.of(receivers.size()))) {
            return Optional.empty();
        }
        Map<String, Integer> places = new HashMap<>();
        IntStream.range(0, receivers.size()).forEach(i -> places.put(receivers.get(i), i));
        Set<String> names = values.stream().map(Column::name).collect(toSet());
        for (int i = 0; i < values.size(); i++) {
            Column value = values.get(i);
            int own = places.getOrDefault(value.name(), i);
            if (!values.get(own).name().equals(receivers.get(own))
                    && own != i
                    && (names.contains(receivers.get(i))
                            || UncertainColumns.isGenerated(values.get(own).name()))
                    && !isMadeFrom(value, receivers.get(i), filled)
                    && !isMadeFrom(values.get(own), value.name(), filled)
                    && !isLeftToDynamicPartition(filled, receivers.get(i), value.name())) {
                return Optional.of(finding(filled, value, receivers.get(i), values.get(own)));
            }
        }
        return Optional.empty();
    }

    /** Then only its alias is wrong. */
    private static boolean isMadeFrom(Column value, String name, InsertTarget filled) {
        return new Lineage(filled.statement().bindings())
                .ingredients(List.of(value)).stream()
                        .anyMatch(column -> column.name().equals(name));
    }

    private static boolean isLeftToDynamicPartition(InsertTarget filled, String one, String other) {
        return !filled.statement().settings().target().isSpark()
                && (filled.partitionColumns().contains(one)
                        || filled.partitionColumns().contains(other));
    }

    private static Finding finding(InsertTarget filled, Column value, String receiver, Column rival) {
        return Finding.warning(
                filled.into().table().span(),
                "the columns look swapped: INSERT goes by position, so " + value.name() + " is stored in " + receiver
                        + ", and " + (UncertainColumns.isGenerated(rival.name()) ? "another value" : rival.name())
                        + " in " + value.name(),
                "select them in the table's order");
    }
}
