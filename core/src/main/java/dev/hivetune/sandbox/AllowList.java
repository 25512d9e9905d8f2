package dev.hivetune.sandbox;

import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.syntax.tree.Destination;
import dev.hivetune.syntax.tree.QualifiedName;
import dev.hivetune.syntax.tree.Statement;
import dev.hivetune.syntax.tree.Utility;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The last check on each statement before it goes to the engine. It reads the final text, so it holds whatever mistake
 * was made in writing that text, and it passes only what it knows to change nothing but the session.
 *
 * @param scratchPrefix starts the name of every scratch table, and of no other
 */
record AllowList(String scratchPrefix, boolean trustsCode) {

    boolean allows(String text) {
        Source source = new Source("", text);
        List<Statement> statements = ScriptParser.parse(source).statements();
        // The engine would substitute a variable, and so run another text than this one.
        return !text.contains("${") && statements.size() == 1 && allows(source, statements.get(0));
    }

    private boolean allows(Source source, Statement statement) {
        return onlyReads(source, statement)
                || changesOnlyScratch(statement)
                || changesOnlySession(statement)
                || (trustsCode && loadsCode(source, statement));
    }

    private static boolean onlyReads(Source source, Statement statement) {
        return statement instanceof Statement.QueryStatement
                || (statement instanceof Statement.Explain explain
                        && explain.statement() instanceof Statement.QueryStatement)
                || utility(source, statement)
                        .filter(utility -> utility instanceof Utility.DescribeTable
                                || utility instanceof Utility.ShowCreateTable
                                || utility instanceof Utility.ShowPartitions)
                        .isPresent();
    }

    private boolean changesOnlyScratch(Statement statement) {
        if (statement instanceof Statement.Insert insert) {
            return insert.branches().stream()
                    .allMatch(branch ->
                            branch.destination() instanceof Destination.IntoTable into && isScratch(into.table()));
        }
        if (statement instanceof Statement.CreateTable create) {
            return isScratch(create.name()) && ownsItsFiles(create);
        }
        return statement instanceof Statement.DropTable drop && isScratch(drop.name());
    }

    private static boolean ownsItsFiles(Statement.CreateTable create) {
        return create.temporary()
                && !create.external()
                && create.location().isEmpty()
                && create.like().isEmpty()
                && create.properties().isEmpty()
                && create.format().handler().isEmpty()
                && create.format().serdeProperties().isEmpty();
    }

    private static boolean changesOnlySession(Statement statement) {
        if (statement instanceof Statement.SetVariable set) {
            return set.value().stream().allMatch(value -> SettingKinds.maySend(set.key(), value));
        }
        // A RESET of everything would bring the result cache back.
        return (statement instanceof Statement.Reset reset && !reset.keys().isEmpty())
                || statement instanceof Statement.Use
                || statement instanceof Statement.CreateMacro;
    }

    static boolean loadsCode(Source source, Statement statement) {
        return (statement instanceof Statement.CreateFunction create && create.temporary())
                || utility(source, statement)
                        .filter(Utility.AddResources.class::isInstance)
                        .isPresent();
    }

    private boolean isScratch(QualifiedName table) {
        return table.name().key().matches(Pattern.quote(scratchPrefix) + "\\d+");
    }

    private static Optional<Utility> utility(Source source, Statement statement) {
        return statement instanceof Statement.Opaque opaque ? ScriptParser.utility(source, opaque) : Optional.empty();
    }
}
