package dev.hivetune.sandbox;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.TableName;
import dev.hivetune.plan.Effects;
import dev.hivetune.syntax.tree.Statement;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** What leaving a statement out means: why it is left out, and which tables no later statement may then trust. */
final class Omissions {
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\d_]+");

    private Omissions() {}

    /** A function that was not dropped is no loss: a query that calls it fails in the real script. */
    static boolean isHarmless(Parsed parsed, State state) {
        return parsed.effects(state).concernsOnlyMetadata() || parsed.statement() instanceof Statement.DropFunction;
    }

    static String reason(Parsed parsed, State state) {
        Statement statement = parsed.statement();
        if (statement instanceof Statement.Unparsed unparsed) {
            return "it does not parse: " + unparsed.problem().message();
        } else if (isHarmless(parsed, state)) {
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
        return state.withTables(tablesAfter(parsed, state, doubt));
    }

    private static Overlay tablesAfter(Parsed parsed, State state, String doubt) {
        Effects effects = parsed.effects(state);
        if (effects.isUnknown()) {
            return state.tables().suspecting(words(parsed.text()), doubt);
        } else if (parsed.statement() instanceof Statement.DropDatabase drop) {
            return state.tables().suspecting(Set.of(drop.name().key() + "."), doubt);
        }
        ModelledRelation unknown = new ModelledRelation.Unknown(doubt);
        Overlay tables = state.tables();
        for (Directory directory : parsed.directories()) {
            tables = tables.withDirectory(directory, unknown);
        }
        for (Effects.Write write : effects.writes()) {
            TableName name = write.table();
            tables = switch (write.change()) {
                case CREATE -> tables.creating(name, false, unknown);
                case CREATE_TEMPORARY -> tables.creating(name, true, unknown);
                case INSERT, LOAD -> tables.replacing(name, tables.find(name).spoiled(doubt));
                case ALTER_COLUMNS -> tables.replacing(name, unknown);
                // By its words, since the name may hold a variable that has no value.
                case TRUNCATE, REPAIR, RENAME, ALTER, DROP -> tables.suspecting(words(name.name()), doubt);
            };
        }
        return tables;
    }

    private static Set<String> words(String text) {
        return WORD.matcher(text.toLowerCase(Locale.ROOT))
                .results()
                .map(MatchResult::group)
                .collect(toSet());
    }
}
