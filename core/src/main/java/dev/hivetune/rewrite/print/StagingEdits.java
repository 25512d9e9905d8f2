package dev.hivetune.rewrite.print;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.Table;
import dev.hivetune.catalog.TableName;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.Stars;
import dev.hivetune.rewrite.build.Names;
import dev.hivetune.rewrite.build.QueryChange;
import dev.hivetune.rewrite.build.Sql;
import dev.hivetune.rewrite.build.StatementEdits;
import dev.hivetune.rewrite.build.Style;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.FromItem;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Writes a temporary table before some scans, points them at it, and drops it after the last. */
final class StagingEdits {
    private final QueryChange.StageTable change;
    private final QueryChange.StagedScan first;
    private final Source source;
    private final String name;

    StagingEdits(QueryChange.StageTable change) {
        this.change = change;
        this.first = change.scans().get(0);
        this.source = first.statement().source();
        this.name = freeName(first.scan().name().name(), first.statement());
    }

    /** ORC, because a temporary table in text damages line breaks and the string {@code \N}. */
    static Sql creation(String name, Sql query, Style style) {
        return Sql.stack(List.of(style.sql("create temporary table ? stored as orc as", Sql.of(name)), query));
    }

    List<Edit> edits(QueryPrinter queries) {
        Style style = queries.expressions().style();
        Sql creation = creation(name, queries.of(change.query()), style);
        List<Edit> edits = new ArrayList<>(List.of(around(first).before(List.of(creation))));
        Map<Span, List<QueryChange.StagedScan>> byBlock = new LinkedHashMap<>();
        for (QueryChange.StagedScan scan : change.scans()) {
            edits.add(new Edit(scan.scan().syntax().name().span(), name + aliasFor(scan)));
            byBlock.computeIfAbsent(scan.block().syntax().span(), span -> new ArrayList<>())
                    .add(scan);
        }
        byBlock.values().forEach(scans -> edits.addAll(withoutAppliedFilters(scans)));
        edits.add(around(change.scans().get(change.scans().size() - 1))
                .after(List.of(style.sql("drop table ?", Sql.of(name)))));
        return edits;
    }

    /** The table's own name qualifies its columns and labels its star, so it stays as the alias. */
    private String aliasFor(QueryChange.StagedScan staged) {
        FromItem.TableReference reference = staged.scan().syntax();
        Name table = reference.name().name();
        boolean needed = Stars.in(staged.block().syntax())
                || !(staged.block().from().orElseThrow() instanceof Relation.Scan)
                || Pattern.compile("(?i)" + Pattern.quote(table.text()) + "`?\\s*\\.")
                        .matcher(source.text(staged.block().syntax().span()))
                        .find();
        return needed && reference.alias().isEmpty() ? " " + source.text(table.span()) : "";
    }

    private List<Edit> withoutAppliedFilters(List<QueryChange.StagedScan> ofOneBlock) {
        Select select = ofOneBlock.get(0).block().syntax();
        Set<Span> gone = ofOneBlock.stream()
                .flatMap(scan -> scan.appliedFilters().stream())
                .map(Expression::span)
                .collect(toSet());
        if (gone.isEmpty()) {
            return List.of();
        }
        List<Span> operands = Conditions.outermostOfWhere(select).stream()
                .map(Expression::span)
                .toList();
        return gone.size() == operands.size()
                ? List.of(new Edit(select.whereWithGap().orElseThrow(), ""))
                : ListRemoval.of(operands, gone);
    }

    static String freeName(String stem, ScriptStatement statement) {
        Catalog catalog = statement.catalog();
        String script = statement.source().text().toLowerCase(Locale.ROOT);
        return Names.fresh(
                QueryChange.StageTable.PREFIX + stem.replaceAll("[^a-z0-9]+", "_"),
                wanted -> script.contains(wanted)
                        || !catalog.find(new TableName(catalog.database(), wanted))
                                .equals(Table.UNKNOWN));
    }

    private StatementEdits around(QueryChange.StagedScan scan) {
        return new StatementEdits(source, scan.statement().syntax().span());
    }
}
