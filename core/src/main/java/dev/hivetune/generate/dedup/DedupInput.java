package dev.hivetune.generate.dedup;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.generate.GenerationException;
import dev.hivetune.generate.KnownTables;
import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.DeclaredTypes;
import dev.hivetune.plan.Determinism;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.rewrite.build.Sql;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Query;
import dev.hivetune.syntax.tree.Script;
import dev.hivetune.syntax.tree.Select;
import dev.hivetune.syntax.tree.Statement;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The rows to deduplicate.
 *
 * @param from the FROM clause and any WHERE
 * @param columns empty if they are not known
 * @param nested the columns of type ARRAY, MAP, STRUCT or UNIONTYPE
 * @param nondeterminism what may give other rows when the input is read a second time
 */
record DedupInput(Sql from, List<String> columns, Set<String> nested, Optional<String> nondeterminism) {
    private static final Set<String> NESTING_CALLS =
            Set.of("array", "map", "struct", "named_struct", "split", "str_to_map", "collect_set", "collect_list");

    static DedupInput of(KnownTables tables, DedupRequest request) {
        if (request.input() instanceof DedupRequest.FromTable table
                && request.columns().isEmpty()
                && tables.hasConflictingDdl(table.table())
                && tables.find(table.table()).isEmpty()) {
            throw tables.needsDdl(table.table());
        }
        Sql from = request.input() instanceof DedupRequest.FromTable table
                ? Sql.of("FROM " + table.table().quoted())
                : derived(tables, ((DedupRequest.FromQuery) request.input()).query());
        if (request.where().isPresent()) {
            from = Sql.stack(List.of(
                    from, Sql.of("WHERE ").then(condition(request.where().get()))));
        }
        BoundStatement bound = tables.bind(new Source("the input", "SELECT * " + from.render("", "\n")));
        bound.bindings().problems().stream().findFirst().ifPresent(problem -> {
            throw new GenerationException(problem.message());
        });
        Relation.Result result = bound.results().get(0);
        List<Column> known = result.columns().known();
        DeclaredTypes types = new DeclaredTypes(bound.bindings());
        return new DedupInput(
                from,
                result.columns().isOpen()
                        ? List.of()
                        : known.stream().map(Column::name).toList(),
                known.stream()
                        .filter(column -> types.of(column)
                                        .filter(type -> type.contains("<"))
                                        .isPresent()
                                || isBuiltNested(column, bound.bindings()))
                        .map(Column::name)
                        .collect(toSet()),
                nondeterminism(tables, bound.source()));
    }

    /** Hive reads the clock once for a statement, so both readings of the input see the same time. */
    private static Optional<String> nondeterminism(KnownTables tables, Source query) {
        String clockFixed = query.text().replaceAll("(?i)\\bunix_timestamp\\s*\\(\\s*\\)", "0");
        BoundStatement bound = tables.bind(new Source(query.name(), clockFixed));
        return new Determinism(bound.functions())
                .whyNondeterministic(bound.results().get(0));
    }

    private static Sql derived(KnownTables tables, Source query) {
        if (!(tables.bind(query).syntax() instanceof Statement.QueryStatement statement)
                || statement.query() instanceof Query.With) {
            throw new GenerationException(
                    query.name() + " must hold one SELECT, without WITH, which Hive 2 does not take in a subquery");
        }
        return Deduplication.from(Sql.copy(query, statement.span()), "input");
    }

    /** Only the condition itself is copied, so a comment or a clause after it cannot swallow or change the rest. */
    private static Sql condition(String text) {
        Source source = new Source("--where", "SELECT 1 FROM t WHERE\n" + text);
        Script script = ScriptParser.parse(source);
        if (script.statements().size() == 1
                && script.statements().get(0) instanceof Statement.QueryStatement statement
                && statement.query() instanceof Select select
                && select.where()
                        .filter(where -> where.span().end() == statement.span().end())
                        .isPresent()) {
            return Sql.copy(source, select.where().orElseThrow().expression().span());
        }
        throw new GenerationException("--where takes one condition"
                + script.syntaxErrors().stream()
                        .map(problem -> ": " + problem.message())
                        .findFirst()
                        .orElse(""));
    }

    /** Whether one of the columns that it is a copy of, in any branch of a union, is made by such a call. */
    private static boolean isBuiltNested(Column column, Bindings bindings) {
        return new Lineage(bindings)
                .originals(column).stream()
                        .anyMatch(original -> original.origin() instanceof Origin.Computed computed
                                && computed.expression().withoutParentheses() instanceof Expression.Call call
                                && NESTING_CALLS.contains(call.name()));
    }
}
