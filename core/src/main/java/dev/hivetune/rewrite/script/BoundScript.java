package dev.hivetune.rewrite.script;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.TableName;
import dev.hivetune.catalog.statistics.Statistics;
import dev.hivetune.plan.Binder;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Relation;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.tree.Alteration;
import dev.hivetune.syntax.tree.Destination;
import dev.hivetune.syntax.tree.QualifiedName;
import dev.hivetune.syntax.tree.Script;
import dev.hivetune.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * What a rule sees: a script's text, and statements with the session as it stands at each.
 *
 * @param statements all of the script's, or of a long script a run of them
 */
public record BoundScript(Script syntax, List<ScriptStatement> statements) {
    /** In characters. A bound plan takes many times the memory of its text, so only this much is bound at a time. */
    private static final int PART_LENGTH = 1 << 18;

    /** Shows a script one run of statements after another. All but very long scripts have just one. {@code session} follows them. */
    public static void inParts(Script script, Catalog session, Statistics statistics, Consumer<BoundScript> reader) {
        Timeline timeline = new Timeline(session, statistics);
        int next = 0;
        do {
            BoundScript part = part(script, next, session, timeline);
            reader.accept(part);
            next += part.statements().size();
        } while (next < script.statements().size());
    }

    private static BoundScript part(Script script, int first, Catalog session, Timeline timeline) {
        List<Statement> all = script.statements();
        List<ScriptStatement> statements = new ArrayList<>();
        for (int index = first;
                index < all.size()
                        && all.get(index).span().start() - all.get(first).span().start() < PART_LENGTH;
                index++) {
            Statement statement = all.get(index);
            History earlier = timeline.before(index);
            Set<TableName> writes = written(statement, session);
            timeline.record(index, statement, writes);
            BoundStatement bound = Binder.follow(script.source(), statement, session);
            statements.add(new ScriptStatement(bound, index, earlier, read(bound), writes));
        }
        return new BoundScript(script, List.copyOf(statements));
    }

    public boolean isFirstPart() {
        return statements.isEmpty() || statements.get(0).index() == 0;
    }

    public boolean hasStatistics() {
        for (ScriptStatement statement : statements) {
            if (statement.runsQuery() && statement.hasStatistics()) {
                return true;
            }
        }
        return false;
    }

    public Source source() {
        return syntax.source();
    }

    private static Set<TableName> read(BoundStatement statement) {
        List<TableName> tables = new ArrayList<>();
        for (Relation relation : statement.relations()) {
            if (relation instanceof Relation.Scan scan) {
                tables.add(scan.name());
            }
        }
        return tables.isEmpty() ? Set.of() : Set.copyOf(tables);
    }

    private static Set<TableName> written(Statement statement, Catalog session) {
        List<TableName> tables = new ArrayList<>();
        for (QualifiedName name : written(statement)) {
            tables.add(session.resolve(name, session.database()));
        }
        return tables.isEmpty() ? Set.of() : Set.copyOf(tables);
    }

    private static List<QualifiedName> written(Statement statement) {
        if (statement instanceof Statement.Insert insert) {
            return insert.branches().stream()
                    .flatMap(branch -> branch.destination() instanceof Destination.IntoTable into
                            ? Stream.of(into.table())
                            : Stream.empty())
                    .toList();
        } else if (statement instanceof Statement.AlterTable alter) {
            if (alter.alteration() instanceof Alteration.RenameTable rename) {
                return List.of(alter.table(), rename.to());
            }
            return alter.alteration() instanceof Alteration.ExchangePartition exchange
                    ? List.of(alter.table(), exchange.from())
                    : List.of(alter.table());
        } else if (statement instanceof Statement.CreateTable create) {
            return List.of(create.name());
        } else if (statement instanceof Statement.CreateView create) {
            return List.of(create.name());
        } else if (statement instanceof Statement.DropTable drop) {
            return List.of(drop.name());
        } else if (statement instanceof Statement.Truncate truncate) {
            return List.of(truncate.table());
        }
        return statement instanceof Statement.Load load ? List.of(load.table()) : List.of();
    }
}
