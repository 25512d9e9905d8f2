package dev.hivetune.sandbox;

import dev.hivetune.catalog.TableName;
import dev.hivetune.engine.ResultColumn;
import dev.hivetune.hive.HiveType;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Arrangement;
import dev.hivetune.syntax.tree.Query;
import dev.hivetune.syntax.tree.Select;
import dev.hivetune.syntax.tree.Statement;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Finds the columns of a query without running it, so that a scratch table can be made for its rows. */
final class ResultShapes {
    /** HiveServer2 does not say what these hold. */
    private static final Set<String> INCOMPLETE_TYPES = Set.of("array", "map", "struct", "uniontype");

    /** A result's labels may repeat or be no valid names, so the columns are numbered. */
    record Labelled(List<String> labels, TableShape shape) {}

    private final GuardedEngine engine;
    private final ScratchTables scratch;
    private final StoredTables stored;

    ResultShapes(GuardedEngine engine, ScratchTables scratch, StoredTables stored) {
        this.engine = engine;
        this.scratch = scratch;
        this.stored = stored;
    }

    Labelled of(String query) {
        String probe = withoutRows(Parsed.of(query));
        List<ResultColumn> columns = engine.query(probe).columns();
        List<HiveType> types = columns.stream().map(ResultColumn::type).anyMatch(INCOMPLETE_TYPES::contains)
                ? typesAsStored(probe)
                : columns.stream()
                        .map(column -> TableShape.Field.of(column.name(), column.type())
                                .type())
                        .toList();
        List<TableShape.Field> numbered = IntStream.range(0, types.size())
                .mapToObj(i -> new TableShape.Field(RowSet.column(i), types.get(i)))
                .toList();
        return new Labelled(columns.stream().map(ResultColumn::name).toList(), new TableShape(numbered, List.of()));
    }

    private List<HiveType> typesAsStored(String probe) {
        TableName table = scratch.reserve();
        engine.execute(ScratchTables.creation(table, selectFirst(Parsed.of(probe))));
        TableShape shape = stored.shapeOf(table);
        scratch.drop(table);
        return shape.types();
    }

    private static String withoutRows(Parsed parsed) {
        Span whole = parsed.statement().span();
        Span limit =
                arrangement(body(parsed)).limit().map(Arrangement.Limit::span).orElse(Span.at(whole.end()));
        return parsed.edited(whole, List.of(new Edit(limit, " LIMIT 0")));
    }

    /** Hive's CREATE TABLE AS takes no query that starts with FROM. */
    private static String selectFirst(Parsed parsed) {
        if (!(body(parsed) instanceof Select select) || select.from().isEmpty()) {
            return parsed.text();
        }
        Span from = select.from().orElseThrow().span();
        Edit added = new Edit(
                Span.at(select.projection().span().end()), " " + parsed.source().text(from));
        return parsed.edited(parsed.statement().span(), List.of(new Edit(from, ""), added));
    }

    /** What follows WITH. */
    static Query body(Parsed parsed) {
        if (!(parsed.statement() instanceof Statement.QueryStatement statement)) {
            throw new CannotRun("its query cannot stand by itself");
        }
        return statement.query() instanceof Query.With with ? with.body() : statement.query();
    }

    private static Arrangement arrangement(Query query) {
        if (query instanceof Select select) {
            return select.arrangement();
        } else if (query instanceof Query.SetOperation operation) {
            return operation.arrangement();
        }
        return query instanceof Query.Parenthesized outer ? outer.arrangement() : Arrangement.NONE;
    }
}
