package dev.hivetune.rules.storage;

import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Target;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Columns;
import dev.hivetune.plan.DeclaredTypes;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.StatementRule;
import dev.hivetune.rewrite.script.BoundScript;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.FromItem;
import dev.hivetune.syntax.tree.Statement;
import dev.hivetune.syntax.tree.StorageFormat;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A text table has no escapes: a line break splits its row, {@code \001} its column, and the text {@code \N} becomes NULL. */
@Manual(what = """
        Strings that pass through a temporary table, a copy or a materialized CTE stored as text.
        """, why = """
        Text is the default format, and has no escapes. A line break in a value starts a new row, `\\001`
        starts a new column, and the value `\\N` comes back as NULL. Hive 2, 3 and 4 all do this.
        """, example = """
        A CTE is reported when `hive.optimize.cte.materialize.threshold` makes Hive store it. A permanent
        `CREATE TABLE … AS` is reported when it copies a string from a table that is known to be ORC, Parquet or Avro,
        unless the column is named like an id, a code or a date.
        """, safety = """
        Only suggested, since the fix changes the result. Not reported: a table whose format, delimiters or location the
        statement names, one that is known to hold no strings, and a session with another `hive.default.fileformat`.
        Give your cluster's default with `--hiveconf`.
        """)
public final class TextStaging implements StatementRule {
    private static final HiveSetting THRESHOLD = HiveSetting.CTE_MATERIALIZE_THRESHOLD;

    /** A script that lets Hive materialize any CTE, and sets no threshold, is taken to count on this one at its site. */
    private static final String ASSUMED_THRESHOLD = "3";

    private static final String DAMAGE =
            " is stored as text, which damages any string that holds a line break, \\001 or \\N";
    /** Columns that are named so hold no free text. */
    private static final Pattern CODE = Pattern.compile("(.*_)?(id|h?key|code|dt|day|date|time|type|status)(_.*)?");

    private static final Set<String> NUMERIC_CALLS =
            Set.of("count", "sum", "avg", "row_number", "rank", "dense_rank", "round", "datediff");

    @Override
    public String name() {
        return "text-staging";
    }

    @Override
    public boolean mayConcern(ScriptStatement statement) {
        boolean stagesRows = (statement.syntax() instanceof Statement.CreateTable create && create.temporary())
                || (statement.runsQuery() && mayMaterialize(statement.settings()));
        return stagesRows
                && statement.settings().value(HiveSetting.DEFAULT_FILE_FORMAT).equalsIgnoreCase("textfile");
    }

    @Override
    public List<Finding> inspect(BoundScript script, Optional<String> forcedStrategy) {
        List<Finding> findings = new ArrayList<>(StatementRule.super.inspect(script, forcedStrategy));
        if (script.statements().stream().anyMatch(TextStaging::fillsPermanentTextTable)) {
            FileFormats formats = new FileFormats();
            for (ScriptStatement statement : script.statements()) {
                if (fillsPermanentTextTable(statement)) {
                    permanentCopy(statement, formats).ifPresent(findings::add);
                }
                formats.follow(statement);
            }
        }
        return findings;
    }

    private static boolean fillsPermanentTextTable(ScriptStatement statement) {
        return statement.syntax() instanceof Statement.CreateTable create
                && create.query().isPresent()
                && !create.temporary()
                && !hasFormat(create, statement.settings())
                && statement.settings().defaultFileFormat(create.external()).equalsIgnoreCase("textfile");
    }

    /** A string that comes from a text table has been through this already. */
    private static Optional<Finding> permanentCopy(ScriptStatement statement, FileFormats formats) {
        Lineage lineage = new Lineage(statement.bindings());
        Predicate<Column> mayBreak = column -> column.origin() instanceof Origin.Stored stored
                && !stored.partitionKey()
                && !CODE.matcher(column.name()).matches()
                && stored.type().filter(TextStaging::isText).isPresent()
                && formats.of(stored.table(), statement).keepsAnyString();
        return statement.bound().results().get(0).columns().known().stream()
                .filter(column -> mayBreak.test(lineage.root(column)))
                .findFirst()
                .map(column -> Finding.warning(
                        ((Statement.CreateTable) statement.syntax()).name().span(),
                        "this copy of " + column.name() + DAMAGE,
                        "add STORED AS ORC"));
    }

    @Override
    public List<Finding> inspect(ScriptStatement statement, Optional<String> forcedStrategy) {
        return Stream.concat(temporaryTable(statement).stream(), materializedTables(statement))
                .toList();
    }

    private static Optional<Finding> temporaryTable(ScriptStatement statement) {
        if (!(statement.syntax() instanceof Statement.CreateTable create)
                || !create.temporary()
                || create.external()
                || hasFormat(create, statement.settings())) {
            return Optional.empty();
        }
        boolean holdsText = create.columns().stream()
                        .anyMatch(column -> isText(column.type().text()))
                || statement.bound().results().stream().anyMatch(result -> mayHoldText(result, statement));
        return holdsText
                ? Optional.of(Finding.error(create.name().span(), "this temporary table" + DAMAGE, "add STORED AS ORC"))
                : Optional.empty();
    }

    private static boolean hasFormat(Statement.CreateTable create, Settings settings) {
        StorageFormat format = create.format();
        return format.file().isPresent()
                || format.serde().isPresent()
                || format.handler().isPresent()
                || format.delimited()
                || create.like().isPresent()
                || create.location().isPresent()
                || !settings.value(HiveSetting.DEFAULT_MANAGED_FILE_FORMAT).matches("(?i)none|textfile");
    }

    private static boolean mayMaterialize(Settings settings) {
        return !versionsThatMaterialize(settings).isEmpty();
    }

    /** By default Hive 2 and 3 materialize nothing, and Hive 4 only a CTE of one aggregated row. */
    private static List<Target> versionsThatMaterialize(Settings settings) {
        return settings.onEachVersion().stream()
                .filter(session -> session.supports(HiveSetting.CTE_MATERIALIZE_FULL_AGGREGATE_ONLY)
                        ? !session.isOn(HiveSetting.CTE_MATERIALIZE_FULL_AGGREGATE_ONLY)
                        : session.isSet(THRESHOLD))
                .map(Settings::target)
                .toList();
    }

    private static Stream<Finding> materializedTables(ScriptStatement statement) {
        String threshold = statement.settings().get(THRESHOLD).orElse(ASSUMED_THRESHOLD);
        if (!statement.runsQuery() || !mayMaterialize(statement.settings()) || !threshold.matches("\\d{1,9}")) {
            return Stream.empty();
        }
        List<Relation.Nested> uses = statement.blocks().stream()
                .flatMap(block -> FromClause.parts(block).stream())
                .flatMap(part -> part instanceof Relation.Nested nested
                                && !nested.view()
                                && nested.syntax() instanceof FromItem.TableReference
                        ? Stream.of(nested)
                        : Stream.empty())
                .toList();
        Map<Columns, List<Relation.Nested>> byTable = uses.stream()
                .collect(Collectors.groupingBy(use -> use.query().columns(), LinkedHashMap::new, Collectors.toList()));
        return byTable.values().stream()
                .filter(same -> same.size() >= Integer.parseInt(threshold)
                        && mayHoldText(same.get(0).query(), statement))
                .map(same -> Finding.error(
                        same.get(0).syntax().span(),
                        "this CTE is materialized on " + Target.titleOf(versionsThatMaterialize(statement.settings()))
                                + ", and" + DAMAGE,
                        "put its rows in a temporary table STORED AS ORC, or SET " + THRESHOLD + "=-1"));
    }

    private static boolean mayHoldText(Relation.Result result, ScriptStatement statement) {
        DeclaredTypes types = new DeclaredTypes(statement.bindings());
        return result.columns().isOpen()
                || result.columns().known().stream()
                        .anyMatch(column ->
                                types.of(column).map(TextStaging::isText).orElse(!isPlain(column)));
    }

    private static boolean isPlain(Column column) {
        return column.origin() instanceof Origin.Computed computed
                && (Conditions.isConstant(computed.expression())
                        || (computed.expression() instanceof Expression.Call call
                                && NUMERIC_CALLS.contains(call.name())));
    }

    private static boolean isText(String type) {
        return type.contains("string") || type.contains("char");
    }
}
