package dev.hivetune.verify.table;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.Functions;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Relation;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Lazy;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Script;
import dev.hivetune.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Makes a script fit the stand-ins for its user-defined functions, which are scalar and give a string. A call that the script
 * takes for a struct, a map, an array, a condition or an aggregate is wrapped in what gives one.
 *
 * @param macros the wrappers that the script now calls, as CREATE statements
 */
public record UserFunctionShapes(Source script, List<Statement> macros) {
    public static UserFunctionShapes of(Script script, Schema schema) {
        List<BoundStatement> statements = SchemaInference.bind(List.of(script), schema);
        Lazy<SchemaInference> uses = new Lazy<>(() -> SchemaInference.of(statements, schema));
        Map<String, String> bodies = new LinkedHashMap<>();
        List<Edit> edits = new ArrayList<>();
        for (BoundStatement statement : statements) {
            Set<Span> aggregates = statement.blocks().stream()
                    .flatMap(block -> aggregatesIn(block, statement))
                    .map(Expression::span)
                    .collect(toSet());
            for (Expression.Call call : userCallsIn(statement)) {
                String wrapper = "shaped_" + call.name().replaceAll("\\W", "_");
                Optional<String> body = bodyFor(call.name(), uses.get());
                body.ifPresent(text -> bodies.put(wrapper, text));
                List<String> around = Stream.concat(
                                body.map(any -> wrapper + "(").stream(),
                                aggregates.contains(call.span()) ? Stream.of("sum(") : Stream.empty())
                        .toList();
                if (!around.isEmpty()) {
                    edits.add(new Edit(Span.at(call.span().start()), String.join("", around)));
                    edits.add(new Edit(Span.at(call.span().end()), ")".repeat(around.size())));
                }
            }
        }
        Edits wrapping = new Edits(edits);
        Source source = script.source();
        String definitions = bodies.entrySet().stream()
                .map(macro -> "CREATE TEMPORARY MACRO " + macro.getKey() + "(result STRING) " + macro.getValue() + ";")
                .collect(joining());
        return new UserFunctionShapes(
                edits.isEmpty() ? source : source.embed(wrapping.applyTo(source), wrapping::offsetBefore),
                ScriptParser.parse(new Source("", definitions)).statements());
    }

    /** Those that the statement itself spells out, and not a view that it reads. */
    private static List<Expression.Call> userCallsIn(BoundStatement statement) {
        return statement.blocks().stream()
                .flatMap(block ->
                        Relation.withDescendants(List.of(block), relation -> !(relation instanceof Relation.Nested))
                                .stream())
                .distinct()
                .flatMap(relation -> relation.expressions().stream())
                .flatMap(Expression::descendants)
                .filter(part -> isUserCall(part, statement))
                .map(Expression.Call.class::cast)
                .collect(Collectors.toMap(Expression::span, call -> call, (first, again) -> first, LinkedHashMap::new))
                .values()
                .stream()
                .toList();
    }

    private static boolean isUserCall(Expression expression, BoundStatement statement) {
        return expression instanceof Expression.Call call
                && statement.functions().kindOf(call) == Functions.Kind.UNKNOWN;
    }

    private static Optional<String> bodyFor(String function, SchemaInference uses) {
        if (!uses.fieldsOf(function).isEmpty()) {
            return Optional.of(uses.fieldsOf(function).stream()
                    .map(field -> entry(field, uses.hintOf(function, List.of(field))))
                    .collect(joining(", ", "named_struct(", ")")));
        } else if (!uses.keysOf(function).isEmpty()) {
            return Optional.of(uses.keysOf(function).stream()
                    .map(key -> entry(key, TypeHint.ANY))
                    .collect(joining(", ", "map(", ")")));
        }
        return Optional.of(suited("result", uses.hintOf(function, List.of()))).filter(body -> !body.equals("result"));
    }

    /** Hive has no function {@code part_of}, so that gets a stand-in too. */
    private static String entry(String name, TypeHint use) {
        String quoted = Expression.Literal.quoted(name);
        return quoted + ", " + suited("part_of(result, " + quoted + ")", use);
    }

    /** A stand-in is a digit, so that condition goes both ways. */
    private static String suited(String standIn, TypeHint use) {
        return switch (use) {
            case LIST -> "array(" + standIn + ")";
            case CONDITION -> standIn + " > '1'";
            default -> standIn;
        };
    }

    private static Stream<Expression> aggregatesIn(Relation.Block block, BoundStatement statement) {
        List<Expression> keys = block.syntax().groupingKeys();
        if (keys.isEmpty() || keys.stream().anyMatch(Expression.Literal.class::isInstance)) {
            return Stream.empty();
        }
        Set<Column> grouped = keys.stream()
                .flatMap(statement.bindings()::referencesIn)
                .map(Reference::column)
                .collect(toSet());
        return block.syntax().items().stream().flatMap(item -> aggregatesIn(item.expression(), grouped, statement));
    }

    /** Only an aggregate can read a column that is not grouped. */
    private static Stream<Expression> aggregatesIn(
            Expression expression, Set<Column> grouped, BoundStatement statement) {
        if (statement.functions().isGroupAggregate(expression)) {
            return Stream.empty();
        }
        boolean isAggregate = isUserCall(expression, statement)
                && expression.descendants().noneMatch(statement.functions()::isGroupAggregate)
                && !statement
                        .bindings()
                        .referencesIn(expression)
                        .map(Reference::column)
                        .allMatch(grouped::contains);
        return isAggregate
                ? Stream.of(expression)
                : expression.children().stream().flatMap(child -> aggregatesIn(child, grouped, statement));
    }
}
