package dev.hivetune.optimize;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.Functions;
import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Table;
import dev.hivetune.catalog.TableName;
import dev.hivetune.optimize.DeclaredTables.ScriptKey;
import dev.hivetune.plan.DdlScripts;
import dev.hivetune.rewrite.Severity;
import dev.hivetune.syntax.Problem;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.OtherDialect;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Script;
import dev.hivetune.syntax.tree.Statement;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** How each script finds Hive: the given schema first, then the statistics, and last the DDL of the other scripts. */
final class Sessions {
    private final Options options;
    private final Catalog schema;
    private final Set<TableName> conflicting;
    private final List<Diagnostic> schemaErrors;

    Sessions(Options options) {
        this.options = options;
        List<Script> scripts = options.schema().stream()
                .map(ScriptParser::parse)
                .map(OtherDialect::setApart)
                .map(options.settings().target()::read)
                .toList();
        Catalog empty =
                new Catalog(options.settings(), options.statistics().database(), Functions.BUILT_IN, this::measured);
        this.conflicting = DeclaredTables.in(
                        reader -> show(scripts, reader), (key, others) -> empty.newSession(options.settings(), others))
                .conflicting();
        this.schema = DdlScripts.load(scripts, empty);
        conflicting.forEach(schema::forget);
        this.schemaErrors = scripts.stream()
                .flatMap(script -> errorsInSchema(script))
                .distinct()
                .toList();
    }

    List<Diagnostic> schemaErrors() {
        return schemaErrors;
    }

    DeclaredTables declaredIn(List<Document> documents, ScriptTargets targets) {
        Map<String, Document> byName = documents.stream()
                .collect(toMap(document -> document.file().name(), document -> document, (first, again) -> first));
        return DeclaredTables.in(
                reader -> documents.forEach(document -> show(document, reader)),
                (key, others) -> start(targets.forSchema(requireNonNull(byName.get(key.file())), key.index()), others));
    }

    List<TableName> conflicting(DeclaredTables declared) {
        return Stream.concat(conflicting.stream(), declared.conflicting().stream())
                .distinct()
                .filter(name -> schema.find(name).equals(Table.UNKNOWN))
                .sorted(Comparator.comparing(TableName::toString))
                .toList();
    }

    Catalog start(ScriptTargets.Start start, Function<TableName, Table> declared) {
        Catalog session = start(start.settings(), declared);
        start.database().ifPresent(name -> session.apply(new Statement.Use(Span.at(0), Name.unwritten(name))));
        return session;
    }

    private Catalog start(Settings settings, Function<TableName, Table> declared) {
        return schema.newSession(
                settings,
                name -> options.statistics()
                        .definition(name)
                        .orElseGet(() -> conflicting.contains(name) ? Table.UNKNOWN : declared.apply(name)));
    }

    /** A schema is never run, so the notes in it do no harm. */
    private static Stream<Diagnostic> errorsInSchema(Script script) {
        Optional<Problem> pasted = script.pastedText();
        return script.syntaxErrors().stream()
                .map(problem -> pasted.equals(Optional.of(problem))
                        ? new Diagnostic(
                                script.source(),
                                problem.span(),
                                Diagnostic.UNREAD_SQL,
                                Severity.NOTE,
                                problem.message() + "; such text is passed over, and the DDL around it is read",
                                Diagnostic.Cure.BY_HAND)
                        : Diagnostic.syntaxError(script.source(), problem));
    }

    private static void show(Document document, BiConsumer<ScriptKey, Script> reader) {
        try {
            document.forEachDefinition((script, index) ->
                    reader.accept(new ScriptKey(document.file().name(), index), script));
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
            // It must not stop the other files. It fails again when its own turn comes, and is reported then.
        }
    }

    private static void show(List<Script> scripts, BiConsumer<ScriptKey, Script> reader) {
        for (int i = 0; i < scripts.size(); i++) {
            reader.accept(new ScriptKey("", i), scripts.get(i));
        }
    }

    private Table measured(TableName name) {
        return options.statistics().definition(name).orElse(Table.UNKNOWN);
    }
}
