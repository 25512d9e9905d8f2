package dev.hivetune.sandbox;

import dev.hivetune.catalog.Settings;
import dev.hivetune.engine.EngineException;
import dev.hivetune.engine.variables.Expansion;
import dev.hivetune.engine.variables.Variables;
import dev.hivetune.plan.Binder;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Effects;
import dev.hivetune.plan.Relation;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.syntax.tree.Destination;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.FromItem;
import dev.hivetune.syntax.tree.Statement;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One statement, alone in its text. */
record Parsed(Source source, Statement statement) {
    /** Those of Jinja, of a scheduler's dates and of Python. {@code $[0]} is a JSON path, and none of them. */
    private static final Pattern SCHEDULED =
            Pattern.compile("\\{\\{\\s*+([a-zA-Z_][^{}]*+)}}|\\$\\[([a-zA-Z][^]\\[]*+)]|(?<!\\$)\\{(\\w++)}");

    static Parsed of(String text) {
        Source source = new Source("", text);
        List<Statement> statements = ScriptParser.parse(source).statements();
        if (statements.size() != 1) {
            throw new CannotRun("with its variables substituted it is not one statement");
        }
        return new Parsed(source, statements.get(0));
    }

    /** The statement that the engine would see. A value may hold any text, so nothing is decided before this. */
    static Parsed substituted(String written, Variables variables) {
        String scheduled = SCHEDULED
                .matcher(Expansion.verbatim(new Source("", written))
                        .withoutComments()
                        .text()
                        .text())
                .replaceAll(found -> Matcher.quoteReplacement(valueOf(found, variables.settings())));
        try {
            return of(Expansion.of(new Source("", scheduled), new Span(0, scheduled.length()), variables)
                    .withoutComments()
                    .text()
                    .text());
        } catch (EngineException e) {
            throw new CannotRun(e.problem().message());
        }
    }

    /** Single braces with no value of their name may well be plain text. */
    private static String valueOf(MatchResult placeholder, Settings settings) {
        if (placeholder.group(3) != null) {
            return settings.variables().getOrDefault(placeholder.group(3), placeholder.group());
        }
        String name = Objects.requireNonNullElse(placeholder.group(1), placeholder.group(2))
                .strip();
        return Optional.ofNullable(settings.variables().get(name))
                .orElseThrow(() -> new CannotRun(
                        placeholder.group() + " has no value; give it one with --hivevar '" + name + "=…'"));
    }

    String text() {
        return source.text(statement.span());
    }

    Effects effects(State state) {
        return Effects.of(source, statement, state.catalog());
    }

    /** Those that it writes. */
    List<Directory> directories() {
        return statement instanceof Statement.Insert insert
                ? insert.branches().stream()
                        .flatMap(branch -> branch.destination() instanceof Destination.IntoDirectory into
                                ? Stream.of(Directory.of(into))
                                : Stream.empty())
                        .toList()
                : List.of();
    }

    String edited(Span span, Collection<Edit> edits) {
        return new Edits(List.copyOf(edits)).applyTo(source, span);
    }

    /** Every relation in it, those of an unused CTE too. */
    List<Relation> relations(State state) {
        BoundStatement bound = Binder.follow(source, statement, state.catalog());
        return Relation.withDescendants(
                Stream.concat(bound.results().stream(), bound.blocks().stream()).toList());
    }

    List<Relation.Scan> scans(State state) {
        return relations(state).stream()
                .flatMap(relation -> relation instanceof Relation.Scan scan ? Stream.of(scan) : Stream.empty())
                .toList();
    }

    List<Expression.Call> calls(State state) {
        Stream<Expression> roots = statement instanceof Statement.CreateMacro macro
                ? Stream.of(macro.body())
                : relations(state).stream().flatMap(Parsed::expressions);
        return roots.flatMap(Expression::descendants)
                .flatMap(part -> part instanceof Expression.Call call ? Stream.of(call) : Stream.empty())
                .toList();
    }

    private static Stream<Expression> expressions(Relation relation) {
        Stream<Expression> more = Stream.empty();
        if (relation instanceof Relation.Scan scan) {
            more = scan.syntax().sample().flatMap(FromItem.Sample::bucket).stream()
                    .flatMap(bucket -> bucket.on().stream());
        } else if (relation instanceof Relation.Block block) {
            more = block.syntax().groupBy().stream()
                    .flatMap(groupBy -> groupBy.sets().stream())
                    .flatMap(List::stream);
        }
        return Stream.concat(relation.expressions().stream(), more);
    }
}
