package dev.hivetune.rules.compile;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.hivetune.dialect.Dialect;
import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.DeclaredTypes;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.ResultColumns;
import dev.hivetune.plan.UnresolvedName;
import dev.hivetune.plan.properties.RoughType;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.SubquerySorts;
import dev.hivetune.rewrite.Excerpt;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.rules.settings.Spelling;
import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Arrangement;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Select;
import dev.hivetune.syntax.tree.SortKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Names that are unknown or ambiguous. */
final class NameErrors {
    /** The search for a near name takes time in step with the columns, so no more names of one statement are looked at. */
    private static final int MOST_NAMES = 30;

    private static final int LISTED_NAMES = 5;

    /** How the message starts, and where the columns should have come from. */
    private record MissingFrom(String phrase, String source) {}

    /** Those of Hive's that the binder does not know. */
    private static final Set<String> VIRTUAL_COLUMNS = Set.of(
            "file__path",
            "partition__hash",
            "partition__projection",
            "partition__spec__id",
            "raw__data__size",
            "row__is__deleted",
            "row__position",
            "snapshot__id");

    private final ScriptStatement statement;
    private final Bindings bindings;
    private final Dialect dialect;
    private final List<Finding> findings = new ArrayList<>();
    private final Set<String> messages = new HashSet<>();
    private final Map<MissingFrom, Map<String, Span>> missing = new LinkedHashMap<>();
    private int unresolved;

    NameErrors(ScriptStatement statement) {
        this.statement = statement;
        this.bindings = statement.bindings();
        this.dialect = statement.settings().target().dialect();
    }

    List<Finding> in(List<Relation> relations) {
        boolean hasDoubts = !bindings.problems().isEmpty()
                || !bindings.all(Expression.Field.class).isEmpty();
        for (Relation relation : relations) {
            if (hasDoubts) {
                List<Expression> dropped = droppedSortKeys(relation);
                Stream.concat(relation.expressions().stream(), setsOf(relation))
                        .filter(expression -> !dropped.contains(expression))
                        .forEach(expression -> walk(expression, relation, false));
            }
            if (relation instanceof Relation.Block block) {
                new FromErrors(statement, block).all().forEach(this::add);
            }
        }
        missing.forEach((lack, places) -> add(together(lack, places)));
        return findings;
    }

    private static Stream<Expression> setsOf(Relation relation) {
        return relation instanceof Relation.Block block
                ? block.syntax().groupBy().stream()
                        .flatMap(groupBy -> groupBy.sets().stream())
                        .flatMap(List::stream)
                : Stream.empty();
    }

    /** Hive drops a subquery's sort before it looks at the names in it. */
    private List<Expression> droppedSortKeys(Relation relation) {
        Arrangement arrangement = relation.arrangement();
        return SubquerySorts.isDropped(arrangement, statement.settings())
                        && statement.bound().results().stream()
                                .noneMatch(result -> result.arrangement().equals(arrangement))
                ? SubquerySorts.keys(arrangement).stream()
                        .map(SortKey::expression)
                        .toList()
                : List.of();
    }

    private void walk(Expression expression, Relation relation, boolean inAggregate) {
        if (unresolved >= MOST_NAMES) {
            return;
        }
        Optional<UnresolvedName> name = bindings.unresolved(expression);
        if (name.isPresent()) {
            unresolved++;
            judge(expression, name.get(), relation, inAggregate).ifPresent(this::add);
        } else if (expression instanceof Expression.Field field
                && bindings.reference(field).isEmpty()) {
            field(field, relation, inAggregate);
        } else {
            boolean inside = inAggregate || statement.functions().isGroupAggregate(expression);
            expression.children().forEach(child -> walk(child, relation, inside));
        }
    }

    private void field(Expression.Field field, Relation relation, boolean inAggregate) {
        Optional<UnresolvedName> base = bindings.unresolved(field.base())
                .filter(name -> name.kind() == UnresolvedName.Kind.UNKNOWN
                        && name.table().isEmpty());
        if (base.isEmpty()) {
            walk(field.base(), relation, inAggregate);
            missingField(field).ifPresent(this::add);
            return;
        }
        unresolved++;
        if (!mayBeQualifier(base.get(), field, relation) && !mayExist(base.get())) {
            add(Finding.error(
                    field.span(),
                    "there is no table " + base.get().name() + " here",
                    FromErrors.tablesInstead(base.get().tablesInView())));
        }
    }

    /** Spark takes {@code db.table.column}, and after a UNION the aliases of its first operand. */
    private boolean mayBeQualifier(UnresolvedName base, Expression.Field field, Relation relation) {
        return dialect.hasLongQualifiers()
                && (base.tablesInView().contains(field.name().key())
                        || statement.reads().stream()
                                .anyMatch(table ->
                                        table.database().equals(field.name().key()))
                        || !(relation instanceof Relation.Block || relation instanceof Relation.Join));
    }

    private Optional<Finding> missingField(Expression.Field field) {
        String name = field.name().key();
        return declaredType(field.base())
                .filter(type -> !mayHaveField(type, name) && !Placeholders.occurIn(name))
                .map(type -> Finding.error(
                        field.name().span(),
                        Excerpt.of(statement, field.base()) + " has no field " + name,
                        type.is(RoughType.Family.COMPLEX)
                                ? instead(name, type.parts().keySet())
                                : "it is not a struct"));
    }

    /** The dot reaches into the elements of an array, and on Spark into a map. Of those nothing is said. */
    private static boolean mayHaveField(RoughType type, String name) {
        return type.is(RoughType.Family.UNKNOWN)
                || type.parts().containsKey(name)
                || !type.parts().keySet().stream().allMatch(UncertainColumns::isPlainName);
    }

    private Optional<RoughType> declaredType(Expression expression) {
        if (bindings.reference(expression).isPresent()) {
            return new DeclaredTypes(bindings).of(expression).map(RoughType::parse);
        }
        return expression instanceof Expression.Field field
                ? declaredType(field.base())
                        .map(type -> type.parts().get(field.name().key()))
                : Optional.empty();
    }

    private Optional<Finding> judge(Expression place, UnresolvedName name, Relation relation, boolean inAggregate) {
        return switch (name.kind()) {
            case UNKNOWN -> mayExist(name) || isWholeRow(name) ? Optional.empty() : unknown(place, name, relation);
            case AMBIGUOUS ->
                !inAggregate && meansGroupingKey(place, name, relation)
                        ? Optional.empty()
                        : Optional.of(Finding.error(
                                place.span(),
                                "more than one table has a column " + name,
                                "write "
                                        + name.owners().stream()
                                                .distinct()
                                                .limit(3)
                                                .map(owner -> owner + "." + name.name())
                                                .collect(joining(" or "))));
            case REPEATED ->
                dialect.refusesRepeatedColumns()
                                && !(dialect.mergesCopiesOfAColumn()
                                        && bindings.reference(place).isPresent())
                        ? Optional.of(Finding.error(
                                place.span(),
                                "the subquery has more than one column " + name,
                                "give them different aliases"))
                        : Optional.empty();
        };
    }

    private boolean mayExist(UnresolvedName name) {
        return VIRTUAL_COLUMNS.contains(name.name())
                || !UncertainColumns.isPlainName(name.name())
                || UncertainColumns.isGenerated(name.name())
                || (name.table().isEmpty() && SparkKeywords.include(name.name(), statement))
                || name.tablesInView().stream().anyMatch(Placeholders::occurIn)
                || new UncertainColumns(statement).mayInclude(name.columnsInView(), name.name());
    }

    /** After GROUP BY only the keys are left to choose from. */
    private boolean meansGroupingKey(Expression place, UnresolvedName name, Relation relation) {
        if (!(relation instanceof Relation.Block block)) {
            return false;
        }
        Select select = block.syntax();
        List<Expression> clauses =
                dialect.prefersKeysInSelect() ? select.resultExpressions() : select.laterExpressions();
        return clauses.stream().anyMatch(clause -> clause.span().contains(place.span()))
                && Blocks.distinctBy(block).stream()
                        .filter(key -> !key.span().contains(place.span()))
                        .flatMap(key -> ResultColumns.ownName(key).stream())
                        .anyMatch(key -> key.key().equals(name.name()));
    }

    /** As in {@code row_to_json(t)}, which shows the SQL to be another database's. */
    private static boolean isWholeRow(UnresolvedName name) {
        return name.table().isEmpty() && name.tablesInView().contains(name.name());
    }

    /** Empty if there is no better advice than to look at the table. Those names are reported in one finding. */
    private Optional<Finding> unknown(Expression place, UnresolvedName name, Relation relation) {
        String lack = name.table().map(table -> table + " has no column ").orElse("there is no column ");
        if (!name.owners().isEmpty()) {
            return Optional.of(Finding.error(
                    place.span(),
                    lack + name.name(),
                    "did you mean " + name.owners().get(0) + "." + name.name() + "?"));
        }
        if (name.table().isEmpty() && isAliasOfAnotherItem(place, name, relation)) {
            return Optional.of(Finding.error(
                    place.span(),
                    statement.engineName() + " does not see the alias " + name + " here",
                    "repeat its expression, or select it in a subquery"));
        }
        List<Column> columns = name.columnsInView();
        Optional<String> near = renaming(name.name(), columns)
                .or(() ->
                        nearest(name.name(), columns.stream().map(Column::name).collect(toSet())));
        if (near.isEmpty()) {
            missing.computeIfAbsent(new MissingFrom(lack, sourceOf(columns)), first -> new LinkedHashMap<>())
                    .putIfAbsent(name.name(), place.span());
        }
        return near.map(remedy -> Finding.error(place.span(), lack + name.name(), remedy));
    }

    /** In {@code SELECT day id, …} the second name is the first one's alias. */
    private static Optional<String> renaming(String name, List<Column> columns) {
        return columns.stream()
                .filter(column -> UncertainColumns.originalOf(column).origin() instanceof Origin.Computed computed
                        && ResultColumns.ownName(computed.expression())
                                .filter(own -> own.key().equals(name))
                                .isPresent())
                .findFirst()
                .map(column -> "the subquery renames it to " + column.name() + ", or lacks a comma before that");
    }

    private static String sourceOf(List<Column> columns) {
        List<String> tables = columns.stream()
                .map(column -> column.origin() instanceof Origin.Stored stored
                        ? "the DDL of " + stored.table().name()
                        : "the subquery")
                .distinct()
                .limit(3)
                .toList();
        return tables.isEmpty() ? "the FROM clause" : String.join(" or ", tables);
    }

    private static Finding together(MissingFrom lack, Map<String, Span> places) {
        String names = places.keySet().stream().limit(LISTED_NAMES).collect(joining(", "));
        return Finding.error(
                places.values().iterator().next(),
                lack.phrase() + names + (places.size() > LISTED_NAMES ? ", …" : ""),
                "correct the " + (places.size() == 1 ? "name" : "names") + ", or " + lack.source());
    }

    private static boolean isAliasOfAnotherItem(Expression place, UnresolvedName name, Relation relation) {
        return relation instanceof Relation.Block block
                && block.syntax().items().stream()
                        .anyMatch(item -> !item.span().contains(place.span())
                                && Name.keys(item.aliases()).contains(name.name()));
    }

    /** What to write in place of a name that is not among some. */
    static String instead(String name, Set<String> names) {
        return nearest(name, names).orElse("correct the name, or the DDL");
    }

    /** Exchanged letters come first. Two typos can turn a short name into any other, so there the letters must stay. */
    private static Optional<String> nearest(String name, Set<String> names) {
        Set<String> anagrams = names.stream()
                .filter(other -> Arrays.equals(
                        other.chars().sorted().toArray(), name.chars().sorted().toArray()))
                .collect(toSet());
        return Spelling.nearest(name, List.of(anagrams))
                .or(() -> Spelling.nearest(name, List.of(names)))
                .filter(near -> name.length() > 3
                        || (name.length() > 1 && name.chars().allMatch(letter -> near.indexOf(letter) >= 0)))
                .map(near -> "did you mean " + near + "?");
    }

    /** An error that a statement repeats is reported once. */
    private void add(Finding finding) {
        if (messages.add(finding.message())) {
            findings.add(finding);
        }
    }
}
