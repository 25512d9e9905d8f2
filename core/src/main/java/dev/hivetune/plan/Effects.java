package dev.hivetune.plan;

import static java.util.stream.Collectors.toUnmodifiableSet;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.TableName;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.syntax.tree.Alteration;
import dev.hivetune.syntax.tree.Destination;
import dev.hivetune.syntax.tree.QualifiedName;
import dev.hivetune.syntax.tree.Statement;
import dev.hivetune.syntax.tree.Utility;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What running a statement does, besides returning rows. One that hivetune cannot read may do anything.
 *
 * @param writes to the tables and views that it names, in order
 * @param areas what else it touches
 */
public record Effects(List<Write> writes, Set<Area> areas) {
    public static final Effects UNKNOWN = touching(Area.values());

    private static final Pattern OF_METADATA = Pattern.compile(
            "(?i)(show|desc|describe|explain|analyze|grant|revoke|list|lock|unlock|set|cache|uncache|clear|refresh)\\b");
    private static final Pattern OF_FUNCTIONS = Pattern.compile("(?i)(add|reload)\\b");
    private static final Pattern MSCK = Pattern.compile("(?i)msck\\b");

    public record Write(TableName table, Change change) {}

    public enum Change {
        CREATE,
        /** Hides any permanent table of that name. */
        CREATE_TEMPORARY,
        INSERT,
        LOAD,
        TRUNCATE,
        /** MSCK REPAIR: partitions come and go with the folders that it finds, and their rows with them. */
        REPAIR,
        /** Both names have one. */
        RENAME,
        ALTER_COLUMNS,
        /** Any other ALTER. Most of them can change the rows. */
        ALTER,
        DROP
    }

    public enum Area {
        /** Variables too. */
        SETTINGS,
        CURRENT_DATABASE,
        /** Macros and jars too. */
        FUNCTIONS,
        /** Shows or changes what no query's rows depend on: plans, statistics, rights, locks and empty databases. */
        METADATA,
        /** Writes, moves or takes over files by their path, which may be any table's. */
        FILES,
        /** Tables that it does not name. */
        OTHER_TABLES
    }

    /** {@code session} is as it stands before the statement. */
    public static Effects of(Source source, Statement statement, Catalog session) {
        if (statement instanceof Statement.Opaque opaque) {
            return opaque.gap().isPresent() ? UNKNOWN : ofOpaque(source.text(opaque.span()), session);
        }
        return statement instanceof Statement.Unparsed
                ? UNKNOWN
                : new Effects(writes(statement, session), areas(statement));
    }

    /** The tables that a statement scans, through views too. Unlike the rest, this needs its queries bound. */
    public static Set<TableName> reads(BoundStatement statement) {
        return statement.relations().stream()
                .filter(Relation.Scan.class::isInstance)
                .map(scan -> ((Relation.Scan) scan).name())
                .collect(toUnmodifiableSet());
    }

    public Set<TableName> writtenTables() {
        return writes.stream().map(Write::table).collect(toUnmodifiableSet());
    }

    public boolean touches(Area area) {
        return areas.contains(area);
    }

    public boolean isUnknown() {
        return equals(UNKNOWN);
    }

    /** Whether some table or directory may have other rows afterwards. */
    public boolean mayChangeRows() {
        return !writes.isEmpty() || touches(Area.FILES) || touches(Area.OTHER_TABLES);
    }

    /** Whether every later query gives the same rows without it, though it is no query itself. */
    public boolean concernsOnlyMetadata() {
        return equals(touching(Area.METADATA));
    }

    private static Effects touching(Area... areas) {
        return new Effects(List.of(), Set.of(areas));
    }

    private static Effects ofOpaque(String text, Catalog session) {
        if (OF_METADATA.matcher(text).lookingAt()) {
            return touching(Area.METADATA);
        } else if (OF_FUNCTIONS.matcher(text).lookingAt()) {
            return touching(Area.FUNCTIONS);
        }
        return msck(text)
                .map(check -> check.repair()
                        ? new Effects(List.of(write(check.table(), Change.REPAIR, session)), Set.of())
                        : touching(Area.METADATA))
                .orElse(UNKNOWN);
    }

    /** Empty for any other text. */
    public static Optional<Utility.CheckPartitions> msck(String statement) {
        return MSCK.matcher(statement).lookingAt()
                ? ScriptParser.utility(new Source("", statement), new Statement.Opaque(new Span(0, statement.length())))
                        .map(Utility.CheckPartitions.class::cast)
                : Optional.empty();
    }

    private static List<Write> writes(Statement statement, Catalog session) {
        if (statement instanceof Statement.Insert insert) {
            List<Write> writes = new ArrayList<>();
            for (Statement.Insert.Branch branch : insert.branches()) {
                if (branch.destination() instanceof Destination.IntoTable into) {
                    writes.add(write(into.table(), Change.INSERT, session));
                }
            }
            return List.copyOf(writes);
        } else if (statement instanceof Statement.AlterTable alter) {
            return writes(alter, session);
        } else if (statement instanceof Statement.CreateTable create) {
            return List.of(write(create.name(), create.temporary() ? Change.CREATE_TEMPORARY : Change.CREATE, session));
        } else if (statement instanceof Statement.CreateView create) {
            return List.of(write(create.name(), create.temporary() ? Change.CREATE_TEMPORARY : Change.CREATE, session));
        } else if (statement instanceof Statement.DropTable drop) {
            return List.of(write(drop.name(), Change.DROP, session));
        } else if (statement instanceof Statement.Truncate truncate) {
            return List.of(write(truncate.table(), Change.TRUNCATE, session));
        }
        return statement instanceof Statement.Load load
                ? List.of(write(load.table(), Change.LOAD, session))
                : List.of();
    }

    private static List<Write> writes(Statement.AlterTable alter, Catalog session) {
        Alteration alteration = alter.alteration();
        if (alteration instanceof Alteration.RenameTable rename) {
            return List.of(write(alter.table(), Change.RENAME, session), write(rename.to(), Change.RENAME, session));
        } else if (alteration instanceof Alteration.ExchangePartition exchange) {
            return List.of(write(alter.table(), Change.ALTER, session), write(exchange.from(), Change.ALTER, session));
        }
        return List.of(
                write(alter.table(), alteration.mayChangeColumns() ? Change.ALTER_COLUMNS : Change.ALTER, session));
    }

    private static Write write(QualifiedName table, Change change, Catalog session) {
        return new Write(session.resolve(table), change);
    }

    private static Set<Area> areas(Statement statement) {
        if (statement instanceof Statement.SetVariable set) {
            // Without a value it prints, or is SET ROLE.
            return Set.of(set.value().isPresent() ? Area.SETTINGS : Area.METADATA);
        } else if (statement instanceof Statement.Reset) {
            return Set.of(Area.SETTINGS);
        } else if (statement instanceof Statement.Use) {
            return Set.of(Area.CURRENT_DATABASE);
        } else if (statement instanceof Statement.CreateFunction
                || statement instanceof Statement.CreateMacro
                || statement instanceof Statement.DropFunction) {
            return Set.of(Area.FUNCTIONS);
        } else if (statement instanceof Statement.Explain || statement instanceof Statement.CreateDatabase) {
            // EXPLAIN ANALYZE runs the query, and keeps nothing that it writes.
            return Set.of(Area.METADATA);
        } else if (statement instanceof Statement.DropDatabase) {
            return Set.of(Area.OTHER_TABLES);
        }
        return namesFiles(statement) ? Set.of(Area.FILES) : Set.of();
    }

    private static boolean namesFiles(Statement statement) {
        if (statement instanceof Statement.Insert insert) {
            return insert.branches().stream()
                    .anyMatch(branch -> branch.destination() instanceof Destination.IntoDirectory);
        } else if (statement instanceof Statement.AlterTable alter) {
            return alter.alteration() instanceof Alteration.SetLocation
                    || (alter.alteration() instanceof Alteration.AddPartitions add
                            && add.partitions().stream()
                                    .anyMatch(partition -> partition.location().isPresent()));
        }
        return statement instanceof Statement.Load
                || (statement instanceof Statement.CreateTable create
                        && create.location().isPresent());
    }
}
