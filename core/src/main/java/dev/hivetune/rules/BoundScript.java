package dev.hivetune.rules;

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
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a rule sees: a script's text, and each statement with the session as it stands there. */
public record BoundScript(Script syntax, List<ScriptStatement> statements) {
    /** {@code session} follows the script, and is left as it stands at the end. */
    public static BoundScript of(Script script, Catalog session, Statistics statistics) {
        Timeline timeline = new Timeline(session, statistics);
        List<ScriptStatement> statements = new ArrayList<>();
        for (Statement statement : script.statements()) {
            int index = statements.size();
            Catalog before = timeline.catalogBefore(index);
            Set<TableName> writes = written(statement)
                    .map(name -> session.resolve(name, session.database()))
                    .collect(Collectors.toUnmodifiableSet());
            timeline.record(index, statement, writes);
            BoundStatement bound = Binder.bind(new Script(script.source(), List.of(statement)), session)
                    .get(0);
            statements.add(new ScriptStatement(
                    bound,
                    script.statements().subList(0, index),
                    before,
                    timeline.statisticsBefore(index),
                    read(bound),
                    writes));
        }
        return new BoundScript(script, List.copyOf(statements));
    }

    public Source source() {
        return syntax.source();
    }

    private static Set<TableName> read(BoundStatement statement) {
        return statement.results().stream()
                .flatMap(result -> result.descendants().stream())
                .flatMap(relation -> relation instanceof Relation.Scan scan ? Stream.of(scan.name()) : Stream.empty())
                .collect(Collectors.toUnmodifiableSet());
    }

    private static Stream<QualifiedName> written(Statement statement) {
        if (statement instanceof Statement.Insert insert) {
            return insert.branches().stream()
                    .flatMap(branch -> branch.destination() instanceof Destination.IntoTable into
                            ? Stream.of(into.table())
                            : Stream.empty());
        } else if (statement instanceof Statement.AlterTable alter) {
            if (alter.alteration() instanceof Alteration.RenameTable rename) {
                return Stream.of(alter.table(), rename.to());
            }
            return alter.alteration() instanceof Alteration.ExchangePartition exchange
                    ? Stream.of(alter.table(), exchange.from())
                    : Stream.of(alter.table());
        } else if (statement instanceof Statement.CreateTable create) {
            return Stream.of(create.name());
        } else if (statement instanceof Statement.CreateView create) {
            return Stream.of(create.name());
        } else if (statement instanceof Statement.DropTable drop) {
            return Stream.of(drop.name());
        } else if (statement instanceof Statement.Truncate truncate) {
            return Stream.of(truncate.table());
        }
        return statement instanceof Statement.Load load ? Stream.of(load.table()) : Stream.empty();
    }
}
