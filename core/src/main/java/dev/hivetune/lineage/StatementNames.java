package dev.hivetune.lineage;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.TableName;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.plan.reading.WrittenRelations;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Position;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Destination;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** The columns that one statement names, which tell whether a rename would break it. */
record StatementNames(ScriptStatement statement, TemporaryTables temporary, ColumnTracer tracer) {
    /** The first use of each column. */
    Collection<ColumnUse> uses() {
        Map<LineageNode, ColumnUse> found = new LinkedHashMap<>();
        Position start = place(statement.syntax().span());
        BiConsumer<Span, Stream<ColumnInput>> note =
                (name, inputs) -> inputs.filter(input -> input.derivation() == Derivation.STAR)
                        .forEach(input -> found.merge(
                                input.column(),
                                new ColumnUse(input.column(), start, place(name), input.isCertain()),
                                StatementNames::certainOrFirst));
        for (Relation relation : WrittenRelations.below(statement.bound().results())) {
            for (Expression part : Expression.withDescendants(relation.expressions())) {
                statement
                        .bindings()
                        .reference(part)
                        .ifPresent(reference ->
                                note.accept(part.span(), tracer.inputsOf(reference.column(), relation).stream()));
            }
            if (relation instanceof Relation.Join join) {
                FromClause.equated(join, statement.bindings())
                        .forEach(key ->
                                note.accept(join.syntax().using().get(0).span(), tracer.inputsOf(key, join).stream()));
            }
        }
        if (statement.syntax() instanceof Statement.Insert insert) {
            for (Statement.Insert.Branch branch : insert.branches()) {
                if (branch.destination() instanceof Destination.IntoTable into
                        && !temporary.has(statement.resolve(into.table()))) {
                    into.columns()
                            .forEach(name -> note.accept(
                                    name.span(),
                                    Stream.of(ColumnInput.of(statement.resolve(into.table()), name.key()))));
                }
            }
        }
        return found.values();
    }

    private static ColumnUse certainOrFirst(ColumnUse one, ColumnUse other) {
        if (one.isCertain() != other.isCertain()) {
            return one.isCertain() ? one : other;
        }
        return TableWrite.IN_FILE_ORDER.compare(one.place(), other.place()) <= 0 ? one : other;
    }

    List<JoinedName> joinedNames() {
        List<JoinedName> found = new ArrayList<>();
        Position start = place(statement.syntax().span());
        for (Relation.Block block : statement.blocks()) {
            List<Relation.Join> joins = FromClause.joins(block);
            if (!joins.isEmpty()) {
                Set<TableName> tables = FromClause.parts(block).stream()
                        .flatMap(part -> part instanceof Relation.Scan scan ? Stream.of(scan.name()) : Stream.empty())
                        .filter(table -> !temporary.has(table))
                        .collect(toSet());
                Set<String> seen = new HashSet<>();
                Stream.concat(Stream.of(block), joins.stream())
                        .flatMap(relation -> Expression.withDescendants(relation.expressions()).stream())
                        .forEach(part -> {
                            if (part instanceof Expression.Identifier name
                                    && isInput(name)
                                    && seen.add(name.name().key())) {
                                found.add(new JoinedName(name.name().key(), tables, start, place(name.span())));
                            }
                        });
            }
        }
        return found;
    }

    private boolean isInput(Expression name) {
        return statement
                .bindings()
                .reference(name)
                .filter(found -> found.reach() != Reference.Reach.RESULT)
                .isPresent();
    }

    private Position place(Span span) {
        return statement.source().position(span.start());
    }
}
