package dev.hivetune.sandbox;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.TableName;
import dev.hivetune.syntax.tree.Destination;
import dev.hivetune.syntax.tree.Statement;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** What leaving a statement out means: why it is left out, and which tables no later statement may then trust. */
final class Omissions {
    private static final Pattern CHANGES_NO_ROWS =
            Pattern.compile("(?is)(show|desc|describe|explain|analyze|grant|revoke|list|lock|unlock|set)\\b.*");
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\d_]+");

    private Omissions() {}

    static boolean isHarmless(Parsed parsed) {
        Statement statement = parsed.statement();
        return statement instanceof Statement.Explain
                || statement instanceof Statement.DropFunction
                || (statement instanceof Statement.Opaque
                        && CHANGES_NO_ROWS.matcher(parsed.text()).matches());
    }

    static String reason(Parsed parsed) {
        Statement statement = parsed.statement();
        if (statement instanceof Statement.Unparsed unparsed) {
            return "it does not parse: " + unparsed.problem().message();
        } else if (isHarmless(parsed)) {
            return "it changes no rows";
        } else if (statement instanceof Statement.Load) {
            return "LOAD moves files, which cannot be redirected";
        } else if (statement instanceof Statement.AlterTable) {
            return "this ALTER cannot be redirected";
        } else if (parsed.text().startsWith("!")) {
            return "a shell command cannot be redirected";
        }
        String first = WORD.matcher(parsed.text())
                .results()
                .findFirst()
                .map(MatchResult::group)
                .orElse("");
        return "this " + first.toUpperCase(Locale.ROOT) + " statement cannot be redirected";
    }

    /** {@code doubt} is what a later statement is told if it reads one of this statement's tables. */
    static State after(Parsed parsed, State state, String doubt) {
        Statement statement = parsed.statement();
        if (statement instanceof Statement.CreateFunction create) {
            return state.withFunction(create.name().key(), false);
        } else if (statement instanceof Statement.CreateMacro macro) {
            return state.withFunction(macro.name().key(), false);
        } else if (statement instanceof Statement.SetVariable set) {
            // Its value is substituted again where it is used, and fails there for the same cause.
            return state.withSettings(
                    state.settings().with(set.key(), set.value().orElse("")));
        } else if (statement instanceof Statement.Use use) {
            return state.using(use.database().key());
        }
        boolean writesNothing = statement instanceof Statement.QueryStatement
                || isHarmless(parsed)
                || AllowList.loadsCode(parsed.source(), statement);
        return writesNothing ? state : state.withTables(tablesAfter(parsed, state, doubt));
    }

    private static Overlay tablesAfter(Parsed parsed, State state, String doubt) {
        Statement statement = parsed.statement();
        Overlay tables = state.tables();
        if (statement instanceof Statement.Insert insert) {
            for (Statement.Insert.Branch branch : insert.branches()) {
                tables = branch.destination() instanceof Destination.IntoTable into
                        ? spoiled(tables, state.resolve(into.table()), doubt)
                        : tables.withDirectory(
                                Directory.of((Destination.IntoDirectory) branch.destination()),
                                new ModelledRelation.Unknown(doubt));
            }
            return tables;
        } else if (statement instanceof Statement.CreateTable create) {
            return tables.creating(
                    state.resolve(create.name()), create.temporary(), new ModelledRelation.Unknown(doubt));
        } else if (statement instanceof Statement.CreateView create) {
            return tables.creating(state.resolve(create.name()), false, new ModelledRelation.Unknown(doubt));
        } else if (statement instanceof Statement.Load load) {
            return spoiled(tables, state.resolve(load.table()), doubt);
        } else if (statement instanceof Statement.AlterTable alter
                && alter.alteration().mayChangeColumns()) {
            return tables.replacing(state.resolve(alter.table()), new ModelledRelation.Unknown(doubt));
        } else if (statement instanceof Statement.DropDatabase drop) {
            return tables.suspecting(Set.of(drop.name().key() + "."), doubt);
        }
        return tables.suspecting(
                WORD.matcher(parsed.text().toLowerCase(Locale.ROOT))
                        .results()
                        .map(MatchResult::group)
                        .collect(toSet()),
                doubt);
    }

    private static Overlay spoiled(Overlay tables, TableName name, String doubt) {
        return tables.replacing(name, tables.find(name).spoiled(doubt));
    }
}
