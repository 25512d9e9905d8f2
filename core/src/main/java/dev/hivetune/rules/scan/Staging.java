package dev.hivetune.rules.scan;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.Table;
import dev.hivetune.catalog.TableName;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.rewrite.build.Comments;
import dev.hivetune.rewrite.build.Names;
import dev.hivetune.rewrite.build.Sql;
import dev.hivetune.rewrite.build.StatementEdits;
import dev.hivetune.rewrite.build.Style;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Writes the temporary table for some scans, points them at it, and drops it after the last. */
final class Staging {
    private static final String PREFIX = "hivetune_";

    private final SharedScan shared;
    private final Source source;
    private final Style style;

    private final String name;
    private final Set<String> dropped;

    Staging(SharedScan shared) {
        this.shared = shared;
        this.source = shared.first().statement().source();
        this.style = editsAt(shared.first()).style();
        this.name = freeName();
        this.dropped = droppedKeys(shared);
    }

    /** Such a table is read several times on purpose. A forced strategy would otherwise copy it again without end. */
    static boolean isStaged(TableName table) {
        return table.name().startsWith(PREFIX);
    }

    static Optional<String> obstacleTo(SharedScan shared) {
        return shared.first().scan().columns().isOpen()
                ? Optional.of("the table's columns are not known")
                : CopyHazards.to(shared.sites(), droppedKeys(shared));
    }

    /** The temporary table has applied these filters, so the scans lose them. A comment among them keeps them all. */
    private static Set<String> droppedKeys(SharedScan shared) {
        return shared.sites().stream().anyMatch(Staging::hasComment) ? Set.of() : shared.commonKeys();
    }

    Edits edits() {
        List<Edit> edits = new ArrayList<>();
        edits.add(editsAt(shared.first()).before(List.of(creation())));
        Map<Span, List<ScanSite>> byBlock = new LinkedHashMap<>();
        for (ScanSite site : shared.sites()) {
            edits.add(new Edit(site.span(), name + aliasFor(site)));
            byBlock.computeIfAbsent(site.block().syntax().span(), span -> new ArrayList<>())
                    .add(site);
        }
        byBlock.values().forEach(sites -> edits.addAll(withoutDroppedFilters(sites)));
        edits.add(editsAt(shared.last()).after(List.of(style.sql("drop table ?", Sql.of(name)))));
        return new Edits(edits);
    }

    /** ORC, because a temporary table in text damages line breaks and the string {@code \N}. */
    private Sql creation() {
        List<Sql> lines = new ArrayList<>(List.of(
                style.sql("create temporary table ? stored as orc as", Sql.of(name)),
                style.sql(
                        "select ?",
                        style.list(shared.columns(dropped).stream()
                                .map(Names::written)
                                .toList())),
                style.sql("from ?", Sql.copy(source, shared.first().span()))));
        List<Sql> conditions =
                new ArrayList<>(shared.common().stream().map(Filter::text).toList());
        alternatives().ifPresent(conditions::add);
        for (int i = 0; i < conditions.size(); i++) {
            lines.add(style.sql(i == 0 ? "where ?" : "  and ?", conditions.get(i)));
        }
        return Sql.stack(lines);
    }

    /** Empty if a scan wants all the rows that the common filters leave. */
    private Optional<Sql> alternatives() {
        Map<List<String>, List<Filter>> distinct = new LinkedHashMap<>();
        shared.ownFilters()
                .forEach(own ->
                        distinct.putIfAbsent(own.stream().map(Filter::key).toList(), own));
        if (distinct.containsKey(List.<String>of())) {
            return Optional.empty();
        }
        List<Sql> lines = new ArrayList<>();
        for (List<Filter> own : distinct.values()) {
            for (int i = 0; i < own.size(); i++) {
                String lead = i > 0 ? "     and ?" : lines.isEmpty() ? "(?" : " or ?";
                lines.add(style.sql(lead, own.get(i).text()));
            }
        }
        return Optional.of(Sql.stack(lines).then(")"));
    }

    /** The table's own name qualifies its columns and labels its star, so it stays as the alias. */
    private String aliasFor(ScanSite site) {
        Name table = site.scan().syntax().name().name();
        boolean needed = site.isUnderStar()
                || !(site.block().from().orElseThrow() instanceof Relation.Scan)
                || Pattern.compile("(?i)" + Pattern.quote(table.text()) + "`?\\s*\\.")
                        .matcher(source.text(site.block().syntax().span()))
                        .find();
        return needed && site.scan().syntax().alias().isEmpty() ? " " + source.text(table.span()) : "";
    }

    private List<Edit> withoutDroppedFilters(List<ScanSite> ofOneBlock) {
        Select select = ofOneBlock.get(0).block().syntax();
        Set<Span> gone = ofOneBlock.stream()
                .flatMap(site -> site.filters().stream())
                .filter(filter -> dropped.contains(filter.key()))
                .map(filter -> filter.syntax().span())
                .collect(toSet());
        List<Span> operands = Conditions.outermostOfWhere(select).stream()
                .map(Expression::span)
                .toList();
        if (gone.isEmpty()) {
            return List.of();
        }
        if (gone.size() == operands.size()) {
            return List.of(new Edit(whereWithGap(select), ""));
        }
        List<Edit> edits = new ArrayList<>();
        boolean leading = true;
        for (int i = 0; i < operands.size(); i++) {
            Span operand = operands.get(i);
            leading &= gone.contains(operand);
            if (leading) {
                edits.add(new Edit(new Span(operand.start(), operands.get(i + 1).start()), ""));
            } else if (gone.contains(operand)) {
                edits.add(new Edit(new Span(operands.get(i - 1).end(), operand.end()), ""));
            }
        }
        return edits.stream().map(this::keepingWordsApart).toList();
    }

    /** In {@code WHERE(a)AND b}, nothing but the deleted text parts the keyword from the name. */
    private Edit keepingWordsApart(Edit deletion) {
        Span span = deletion.span();
        boolean fuses = span.end() < source.text().length()
                && Character.isLetterOrDigit(source.text().charAt(span.start() - 1))
                && Character.isLetterOrDigit(source.text().charAt(span.end()));
        return fuses ? new Edit(span, " ") : deletion;
    }

    private static Span whereWithGap(Select select) {
        int before = Math.max(
                select.from().orElseThrow().span().end(),
                select.projection().span().end());
        return new Span(before, select.where().orElseThrow().span().end());
    }

    private static boolean hasComment(ScanSite site) {
        Select select = site.block().syntax();
        return select.where().isPresent()
                && !Comments.in(site.statement().source(), whereWithGap(select)).isEmpty();
    }

    /** The prefix keeps DROP TABLE away from the user's own tables, even if the CREATE failed and the script went on. */
    private String freeName() {
        ScriptStatement statement = shared.first().statement();
        String stem = PREFIX + shared.first().scan().name().name().replaceAll("[^a-z0-9]+", "_");
        Catalog catalog = statement.catalog();
        String script = source.text().toLowerCase(Locale.ROOT);
        return Names.fresh(
                stem,
                name -> script.contains(name)
                        || !catalog.find(new TableName(catalog.database(), name))
                                .equals(Table.UNKNOWN));
    }

    private StatementEdits editsAt(ScanSite site) {
        return new StatementEdits(source, site.statement().syntax().span());
    }
}
