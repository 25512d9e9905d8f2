package dev.hivetune.hivetests.compile;

import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.ResultColumns;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Destination;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.PartitionSpec;
import dev.hivetune.syntax.tree.Select;
import dev.hivetune.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes the mistakes of someone who types a query. Many leave it valid. Tables keep their names, since one without DDL may exist. */
record Slips(BoundStatement statement, Random random) {
    enum Kind {
        MISSPELT_COLUMN,
        ANOTHER_COLUMN,
        MISSPELT_QUALIFIER,
        NO_QUALIFIER,
        MISSPELT_ALIAS,
        MISSPELT_FUNCTION,
        MISSPELT_PARTITION,
        ITEM_LESS,
        ITEM_MORE,
        KEY_LESS
    }

    record Slip(Kind kind, String text) {}

    /** Each kind that the statement has a place for is equally likely. */
    Optional<Slip> any() {
        List<Kind> kinds = new ArrayList<>(List.of(Kind.values()));
        Collections.shuffle(kinds, random);
        for (Kind kind : kinds) {
            List<Edit> edits = edits(kind).toList();
            if (!edits.isEmpty()) {
                Edit edit = edits.get(random.nextInt(edits.size()));
                Span whole = statement.syntax().span();
                return Optional.of(new Slip(
                        kind,
                        text(new Span(whole.start(), edit.span().start()))
                                + edit.replacement()
                                + text(new Span(edit.span().end(), whole.end()))));
            }
        }
        return Optional.empty();
    }

    private Stream<Edit> edits(Kind kind) {
        return switch (kind) {
            case MISSPELT_COLUMN -> columnNames().map(this::misspelt);
            case ANOTHER_COLUMN -> {
                List<Name> names = columnNames().toList();
                yield names.stream()
                        .map(name -> new Edit(
                                name.span(),
                                text(names.get(random.nextInt(names.size())).span())))
                        .filter(edit -> !edit.replacement().equalsIgnoreCase(text(edit.span())));
            }
            case MISSPELT_QUALIFIER ->
                qualified().map(field -> misspelt(((Expression.Identifier) field.base()).name()));
            case NO_QUALIFIER ->
                qualified()
                        .map(field -> new Edit(field.span(), text(field.name().span())));
            case MISSPELT_ALIAS ->
                selects()
                        .flatMap(select -> select.items().stream())
                        .flatMap(item -> item.aliases().stream())
                        .map(this::misspelt);
            case MISSPELT_FUNCTION ->
                statement.bindings().calls().stream()
                        .map(call -> call.function().name())
                        .filter(name -> text(name.span()).equalsIgnoreCase(name.text()))
                        .map(this::misspelt);
            case MISSPELT_PARTITION -> partitionNames().map(this::misspelt);
            case ITEM_LESS ->
                selects()
                        .flatMap(select -> removals(
                                select.items().stream().map(Select.Item::span).toList()));
            case ITEM_MORE ->
                selects()
                        .map(select -> new Edit(
                                Span.at(select.items()
                                        .get(select.items().size() - 1)
                                        .span()
                                        .end()),
                                ", 1 AS extra"));
            case KEY_LESS ->
                selects()
                        .flatMap(select -> removals(select.groupingKeys().stream()
                                .map(Expression::span)
                                .toList()));
        };
    }

    private Stream<Select> selects() {
        return statement.blocks().stream().map(Relation.Block::syntax);
    }

    private Stream<Expression> columns() {
        return statement.blocks().stream()
                .flatMap(block -> Stream.concat(Stream.of(block), FromClause.joins(block).stream()))
                .flatMap(relation -> Expression.withDescendants(relation.expressions()).stream())
                .filter(expression -> statement.bindings().reference(expression).isPresent());
    }

    private Stream<Name> columnNames() {
        return columns().flatMap(column -> ResultColumns.ownName(column).stream());
    }

    private Stream<Expression.Field> qualified() {
        return columns().filter(Expression.Field.class::isInstance).map(Expression.Field.class::cast);
    }

    private Stream<Name> partitionNames() {
        return statement.syntax() instanceof Statement.Insert insert
                ? insert.branches().stream()
                        .flatMap(branch -> branch.destination() instanceof Destination.IntoTable into
                                ? into.partition().stream()
                                : Stream.empty())
                        .flatMap(partition -> partition.entries().stream())
                        .map(PartitionSpec.Entry::column)
                : Stream.empty();
    }

    /** Of each element of a list but the last, with its comma. */
    private static Stream<Edit> removals(List<Span> elements) {
        return IntStream.range(1, elements.size())
                .mapToObj(i -> new Edit(
                        new Span(elements.get(i - 1).start(), elements.get(i).start()), ""));
    }

    /** A letter is doubled, replaced, left out, or exchanged with the next. */
    private Edit misspelt(Name name) {
        StringBuilder letters = new StringBuilder(name.text());
        while (letters.toString().equalsIgnoreCase(name.text())) {
            int at = random.nextInt(letters.length());
            char letter = letters.charAt(at);
            switch (random.nextInt(at + 1 < letters.length() ? 4 : 2)) {
                case 0 -> letters.insert(at, letter);
                case 1 -> letters.setCharAt(at, (char) ('a' + random.nextInt(26)));
                case 2 -> letters.deleteCharAt(at);
                default -> letters.deleteCharAt(at).insert(at + 1, letter);
            }
        }
        return new Edit(
                name.span(), text(name.span()).startsWith("`") ? Name.quoted(letters.toString()) : letters.toString());
    }

    private String text(Span span) {
        return statement.source().text(span);
    }
}
