package dev.hivetune.verify.real;

import static java.util.stream.Collectors.joining;

import dev.hivetune.hive.HiveType;
import dev.hivetune.sandbox.RowSet;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.verify.result.Output;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One flat view of some rows. The first has a row for each row. HiveQL cannot turn an array or map into text, so each of
 * those has another, with a row for each element beside all that identifies the row that holds it.
 *
 * @param lateralViews what follows the rows in FROM
 * @param exact texts without a comma, never NULL, that tell apart all but finite floating-point numbers
 * @param inexact those numbers
 */
record Facet(String lateralViews, List<String> exact, List<Inexact> inexact) {
    /** {@code value} is a finite double. The tolerance is relative, and below 1 absolute. */
    record Inexact(String value, double tolerance) {}

    private record Value(String expression, HiveType type) {}

    static List<Facet> of(List<HiveType> types) {
        List<Value> columns = IntStream.range(0, types.size())
                .mapToObj(i -> new Value(RowSet.column(i), types.get(i)))
                .toList();
        return new Facet("", List.of(), List.of()).with(columns, 1);
    }

    /** Equal for two rows just if they differ at most in finite floating-point numbers. */
    String key() {
        return joined(exact.stream());
    }

    /** Equal for two rows just if they are the same to the last bit. */
    String strictKey() {
        return joined(Stream.concat(exact.stream(), inexact.stream().map(number -> text(number.value()))));
    }

    private List<Facet> with(List<Value> values, int depth) {
        List<Value> parts = values.stream().flatMap(Facet::withFields).toList();
        Facet own = new Facet(
                lateralViews,
                Stream.concat(exact.stream(), parts.stream().map(Facet::exact)).toList(),
                Stream.concat(
                                inexact.stream(),
                                parts.stream()
                                        .filter(part -> part.type().isFloating())
                                        .map(Facet::inexact))
                        .toList());
        return Stream.concat(Stream.of(own), parts.stream().flatMap(part -> own.elementsOf(part, depth).stream()))
                .toList();
    }

    private List<Facet> elementsOf(Value collection, int depth) {
        HiveType type = collection.type();
        boolean isMap = type.is(HiveType.Kind.MAP);
        if (!isMap && !type.is(HiveType.Kind.ARRAY)) {
            return List.of();
        }
        String view = " LATERAL VIEW %s(%s) elements%3$d AS place%3$d, element%3$d"
                .formatted(isMap ? "explode" : "posexplode", collection.expression(), depth);
        List<Value> entry = List.of(
                new Value("place" + depth, isMap ? type.parts().get(0) : HiveType.INT),
                new Value("element" + depth, type.parts().get(isMap ? 1 : 0)));
        return new Facet(lateralViews + view, exact, inexact).with(entry, depth + 1);
    }

    private static Stream<Value> withFields(Value value) {
        HiveType type = value.type();
        return Stream.concat(
                Stream.of(value),
                IntStream.range(0, type.names().size())
                        .mapToObj(i -> new Value(
                                value.expression() + "."
                                        + Name.quoted(type.names().get(i)),
                                type.parts().get(i)))
                        .flatMap(Facet::withFields));
    }

    /** Strings are in hexadecimal, so none looks like NULL or holds the comma, and bytes that are no UTF-8 count. */
    private static String exact(Value value) {
        String expression = value.expression();
        String text =
                switch (value.type().kind()) {
                    case STRING, BINARY -> "hex(" + expression + ")";
                    case CHAR, VARCHAR -> "hex(" + text(expression) + ")";
                    case FLOAT, DOUBLE -> "if(%s, 'finite', %s)".formatted(isFinite(expression), text(expression));
                    case STRUCT -> "'struct'";
                    // The hash ties the elements of one collection together, which their own facet sees one by one.
                    case ARRAY, MAP -> text((holdsFloating(value.type()) ? "size(" : "hash(") + expression + ")");
                    case UNIONTYPE -> text("hash(" + expression + ")");
                    default -> text(expression);
                };
        return "if(%s IS NULL, 'null', %s)".formatted(expression, text);
    }

    private static Inexact inexact(Value value) {
        return new Inexact(
                "if(%s, CAST(%s AS double), CAST(0 AS double))"
                        .formatted(isFinite(value.expression()), value.expression()),
                value.type().is(HiveType.Kind.FLOAT) ? Output.FLOAT_TOLERANCE : Output.DOUBLE_TOLERANCE);
    }

    /** False for NaN too, whether the engine takes it for the greatest number or for none. */
    private static String isFinite(String number) {
        return "abs(" + number + ") <= " + Double.MAX_VALUE + "D";
    }

    private static boolean holdsFloating(HiveType type) {
        return type.isFloating() || type.parts().stream().anyMatch(Facet::holdsFloating);
    }

    private static String text(String expression) {
        return "CAST(" + expression + " AS string)";
    }

    private static String joined(Stream<String> texts) {
        return texts.collect(joining(", ", "concat_ws(',', ", ")"));
    }
}
