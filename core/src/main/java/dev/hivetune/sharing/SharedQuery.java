package dev.hivetune.sharing;

import static java.util.stream.Collectors.toCollection;

import dev.hivetune.catalog.TableName;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.ResultColumns;
import dev.hivetune.plan.properties.RoughType;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.rewrite.build.Names;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A subquery, a CTE, a union's operand or a statement's whole query. The table holds its result.
 *
 * <pre>
 * … FROM (SELECT k, sum(x) AS total FROM t GROUP BY k) s     … FROM (SELECT k, amount AS total FROM shared) s
 * </pre>
 */
record SharedQuery(ScriptStatement statement, Relation.Result query, WorkSignatures signatures) implements SharedWork {
    /** In characters. A longer select list has a line for each item. */
    private static final int LONGEST_LIST = 80;

    static Optional<SharedWork> of(
            ScriptStatement statement, Relation.Result query, WorkSignatures signatures, Portability portability) {
        SharedQuery work = new SharedQuery(statement, query, signatures);
        return portability.holdsFor(query)
                        && work.doesMoreThanScan()
                        && work.hasStorableNames()
                        && !work.mayRepeatNames()
                ? Optional.of(work)
                : Optional.empty();
    }

    /** A filter alone is a repeated scan, which {@code check} reports. */
    private boolean doesMoreThanScan() {
        return query.descendants().stream()
                .anyMatch(relation -> relation instanceof Relation.Join
                        || relation instanceof Relation.Lateral
                        || (relation instanceof Relation.Block block
                                && (block.syntax().projection().distinct()
                                        || block.syntax().groupBy().isPresent()
                                        || !block.subqueries().isEmpty()
                                        || Blocks.hasWindow(block)
                                        || Blocks.aggregates(block, statement.functions()))));
    }

    /** A column with a generated name, such as {@code _c1}, is allowed only where no reader sees that name. */
    private boolean hasStorableNames() {
        List<Column> columns = query.columns().known();
        boolean hasOwnNames = !firstBlock().hasUnnamedItem() || (query instanceof Relation.Block && isInserted());
        return hasOwnNames
                && columns.stream().map(Column::name).distinct().count() == columns.size()
                && columns.stream().allMatch(column -> column.name().matches("\\w+"));
    }

    /** Two stars without DDL may bring in one name twice. */
    private boolean mayRepeatNames() {
        return query.columns().isOpen() && Blocks.hasJoin(firstBlock());
    }

    private Relation.Block firstBlock() {
        Relation.Result first = query;
        while (first instanceof Relation.SetOperation operation) {
            first = operation.operands().get(0);
        }
        return (Relation.Block) first;
    }

    @Override
    public String noun() {
        return "query";
    }

    @Override
    public String signature() {
        return signatures.of(query);
    }

    @Override
    public Span span() {
        return query.span();
    }

    @Override
    public SharedTable tableFor(List<SharedWork> readers, TableName name) {
        List<Edit> edits = new ArrayList<>(new StatementText(statement).qualifying(List.of(query)));
        Set<String> taken = query.columns().known().stream().map(Column::name).collect(toCollection(HashSet::new));
        Map<String, String> columns = new HashMap<>();
        for (Column column : query.columns().known()) {
            String stored = column.name();
            if (isUnnamed(column) && column.origin() instanceof Origin.Computed computed) {
                stored = Names.fresh("computed", taken::contains);
                taken.add(stored);
                edits.add(new Edit(Span.at(computed.expression().span().end()), " AS " + stored));
            }
            columns.putIfAbsent(signatures.of(column, query), stored);
        }
        // The readers keep their own hints. In the table's query, this one would only limit the number of its files.
        layoutHint().ifPresent(hint -> edits.add(new Edit(hint.span(), "")));
        Stream<RoughType> types =
                query.columns().known().stream().map(statement.properties().types()::of);
        return new SharedTable(
                name,
                standaloneText(edits),
                columns,
                Set.of(),
                (query.columns().isOpen() ? Stream.concat(types, Stream.of(RoughType.parse(""))) : types).toList(),
                SharedTable.scannedBy(List.of(query)));
    }

    @Override
    public List<Edit> editsFor(SharedTable table) {
        List<String> items = query.columns().isOpen()
                ? List.of("*")
                : query.columns().known().stream()
                        .map(column -> item(column, table))
                        .toList();
        String hint = layoutHint()
                .map(found -> statement.source().text(found.span()) + " ")
                .orElse("");
        Source source = statement.source();
        String newLine = source.lineEnd(span().start())
                + source.text(source.leadIn(span().start())).replaceAll("[^\\t]", " ");
        String list = String.join(", ", items);
        return List.of(new Edit(
                span(),
                "SELECT " + hint + (list.length() > LONGEST_LIST ? String.join("," + newLine + "       ", items) : list)
                        + newLine + "FROM " + StatementText.nameOf(table.name())));
    }

    private String item(Column column, SharedTable table) {
        String stored = table.nameOf(signatures.of(column, query));
        return StatementText.nameOf(stored)
                + (stored.equals(column.name()) || isUnnamed(column)
                        ? ""
                        : " AS " + StatementText.nameOf(column.name()));
    }

    private boolean isUnnamed(Column column) {
        return query instanceof Relation.Block block
                && column.origin() instanceof Origin.Computed computed
                && ResultColumns.ownName(computed.expression()).isEmpty()
                && block.syntax().items().stream()
                        .anyMatch(item -> item.aliases().isEmpty()
                                && item.expression()
                                        .span()
                                        .equals(computed.expression().span()));
    }

    private Optional<Select.Hint> layoutHint() {
        return firstBlock()
                .syntax()
                .projection()
                .hint()
                .filter(hint -> LAYOUT_HINT.matcher(hint.text()).matches());
    }
}
