package dev.hivetune.lineage;

import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The parts of a FROM clause whose columns its block can name. The right side of a semi or anti join is not one. */
final class VisibleTables {
    private VisibleTables() {}

    static Stream<Relation> coveredBy(Expression.Star star, Relation reader) {
        return seenBy(reader).stream()
                .filter(table -> star.table().isEmpty()
                        || aliasOf(table).map(Name::key).equals(star.table().map(Name::key)));
    }

    private static Optional<Name> aliasOf(Relation table) {

        return table instanceof Relation.Special special ? special.syntax().alias() : FromClause.qualifier(table);
    }

    static List<Relation> seenBy(Relation reader) {
        return reader instanceof Relation.Block block
                ? block.from().map(VisibleTables::in).orElse(List.of())
                : in(reader);
    }

    static List<Relation> in(Relation from) {
        List<Relation> tables = new ArrayList<>();
        addTables(from, tables);
        return tables;
    }

    private static void addTables(Relation from, List<Relation> tables) {
        if (from instanceof Relation.Join join) {
            addTables(join.left(), tables);
            if (!join.isSemiOrAnti()) {
                addTables(join.right(), tables);
            }
        } else if (from instanceof Relation.Special special
                && (special.syntax().passesRowsOn()
                        || !special.syntax().participants().isEmpty())) {
            special.inputs().forEach(input -> addTables(input, tables));
        } else {
            if (from instanceof Relation.Lateral lateral) {
                addTables(lateral.input(), tables);
            }
            tables.add(from);
        }
    }
}
