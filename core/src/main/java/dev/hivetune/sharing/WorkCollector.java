package dev.hivetune.sharing;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.EngineFamily;
import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.TableName;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Rule;
import dev.hivetune.rewrite.script.BoundScript;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.tree.Destination;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Query;
import dev.hivetune.syntax.tree.Statement;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Collects each piece of work by its signature, by running as a rule that reports nothing. It is thread-safe. */
public final class WorkCollector implements Rule {
    /** The settings that decide what a query means, as against how it runs. */
    private static final Pattern SEMANTIC = Pattern.compile(
            "(?i).*(?:time\\.?zone|ansi|legacy|quoted|nulls\\.last|position\\.alias|ordinal|casesensitive|decimal|datetime|compat|escaped).*");

    private final Map<String, Collection<WorkPlace>> bySignature = new ConcurrentHashMap<>();

    @Override
    public String name() {
        return "share";
    }

    @Override
    public Set<EngineFamily> engines() {
        return EnumSet.allOf(EngineFamily.class);
    }

    /** The later parts of a very long script are passed over, since what came before them is not at hand. */
    @Override
    public List<Finding> inspect(BoundScript script, Optional<String> forcedStrategy) {
        Set<TableName> written = script.statements().stream()
                .flatMap(statement -> statement.writes().stream())
                .collect(toSet());
        for (ScriptStatement statement : script.statements()) {
            if (script.isFirstPart() && statement.runsQuery()) {
                add(statement, written);
            }
        }
        return List.of();
    }

    private void add(ScriptStatement statement, Set<TableName> written) {
        List<SharedWork> pieces = SharedWork.in(statement, written);
        Settings settings = statement.settings();
        for (int i = 0; i < pieces.size(); i++) {
            SharedWork work = pieces.get(i);
            bySignature
                    .computeIfAbsent(
                            WorkSignatures.digest(
                                    work.noun(), work.signature(), settings.target(), semanticSettings(settings)),
                            first -> new ConcurrentLinkedQueue<>())
                    .add(new WorkPlace(
                            statement.source(),
                            statement.syntax().span(),
                            work.span(),
                            work.ctes().stream().map(Query.Cte::span).toList(),
                            i,
                            statement.catalog(),
                            statement.statistics(),
                            written,
                            destinationOf(statement)));
        }
    }

    static SortedMap<String, String> semanticSettings(Settings settings) {
        SortedMap<String, String> chosen = new TreeMap<>(settings.configuration());
        chosen.keySet().removeIf(key -> !SEMANTIC.matcher(key).matches());
        return chosen;
    }

    /** A temporary table or the screen is the file's own. A partition counts by its constant values. */
    private static String destinationOf(ScriptStatement statement) {
        if (statement.syntax() instanceof Statement.Insert insert
                && insert.branches().get(0).destination() instanceof Destination.IntoTable into
                && into.overwrite()
                && !isTemporary(statement.resolve(into.table()), statement)) {
            return statement.resolve(into.table()) + " "
                    + into.partition().stream()
                            .flatMap(spec -> spec.entries().stream())
                            .flatMap(entry -> entry.value().stream())
                            .flatMap(value -> value instanceof Expression.Literal literal
                                    ? Stream.of(literal.value())
                                    : Stream.empty())
                            .filter(value -> !Placeholders.occurIn(value))
                            .toList();
        }
        return statement.syntax() instanceof Statement.CreateTable create && !create.temporary()
                ? statement.resolve(create.name()) + " " + List.of()
                : statement.source().name();
    }

    /** A new session would not find it as this one does. */
    private static boolean isTemporary(TableName table, ScriptStatement statement) {
        return !statement
                .catalog()
                .find(table)
                .equals(statement.catalog().newSession(statement.settings()).find(table));
    }

    /** The pieces that occur in more than one file, by their signature. Call it after every file has been inspected. */
    SortedMap<String, List<WorkPlace>> repeated() {
        SortedMap<String, List<WorkPlace>> repeated = new TreeMap<>();
        bySignature.forEach((signature, places) -> {
            if (places.stream().map(WorkPlace::file).distinct().count() > 1) {
                repeated.put(
                        signature,
                        places.stream().sorted(WorkPlace.IN_FILE_ORDER).toList());
            }
        });
        return repeated;
    }
}
