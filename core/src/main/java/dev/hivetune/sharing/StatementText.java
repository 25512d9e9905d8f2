package dev.hivetune.sharing;

import static java.util.stream.Collectors.joining;

import dev.hivetune.catalog.TableName;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.WrittenRelations;
import dev.hivetune.plan.shape.CommonTables;
import dev.hivetune.rewrite.build.Names;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.Lexeme;
import dev.hivetune.syntax.tree.FromItem;
import dev.hivetune.syntax.tree.QualifiedName;
import dev.hivetune.syntax.tree.Query;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Cuts pieces out of a statement so that they stand alone. Only the CTEs at the statement's top can be taken along. */
record StatementText(ScriptStatement statement) {
    /** Those from outside a span that its relations read, in their order. Empty if one of them cannot be taken along. */
    Optional<List<Query.Cte>> neededBy(List<Relation> relations, Span span) {
        Set<Span> needed = new HashSet<>();
        List<Query.Cte> all = CommonTables.of(statement.bound()).all();
        for (Relation relation : WrittenRelations.below(relations)) {
            if (relation instanceof Relation.Nested nested
                    && !nested.view()
                    && nested.syntax() instanceof FromItem.TableReference) {
                Span query = nested.query().span();
                Optional<Query.Cte> holder =
                        all.stream().filter(cte -> cte.span().contains(query)).findFirst();
                boolean isAtTop = holder.filter(
                                cte -> bodyOf(cte.query()).span().equals(query))
                        .isPresent();
                boolean isInside = span.contains(query)
                        || holder.filter(cte -> !cte.span().contains(span)).isPresent();
                if (isAtTop && !span.contains(query)) {
                    needed.add(holder.orElseThrow().span());
                } else if (!isInside) {
                    return Optional.empty();
                }
            }
        }
        return Optional.of(
                all.stream().filter(cte -> needed.contains(cte.span())).toList());
    }

    /** A WITH clause and a line end, or nothing. */
    String with(List<Query.Cte> tables, List<Edit> edits) {
        return tables.isEmpty()
                ? ""
                : tables.stream().map(cte -> edited(cte.span(), edits)).collect(joining(",\n", "WITH ", "\n"));
    }

    /** With those of the edits that lie in it. Its later lines lose the indentation that they share. */
    String edited(Span span, List<Edit> edits) {
        String text = new Edits(edits.stream()
                        .filter(edit -> span.contains(edit.span()))
                        .toList())
                .applyTo(statement.source(), span);
        boolean hasLongLiteral = Lexeme.stream(statement.source(), span)
                .anyMatch(lexeme -> lexeme.kind() != Lexeme.Kind.COMMENT
                        && statement.source().text(lexeme.span()).contains("\n"));
        if (hasLongLiteral) {
            return text;
        }
        int width =
                statement.source().text(statement.source().leadIn(span.start())).length();
        int shared = text.lines()
                .skip(1)
                .filter(line -> !line.isBlank())
                .mapToInt(line -> line.length() - line.stripLeading().length())
                .reduce(width, Math::min);
        return text.replaceAll("\\r?\\n[ \\t]{0," + shared + "}", "\n");
    }

    /** Puts the database before each table that has it from USE, since the new job has no such statement. */
    List<Edit> qualifying(List<Relation> relations) {
        String database = statement.catalog().database();
        return WrittenRelations.below(relations).stream()
                .flatMap(relation -> tableNameOf(relation).stream())
                .filter(name -> name.database().isEmpty() && !database.equals(TableName.DEFAULT_DATABASE))
                .map(name -> new Edit(Span.at(name.span().start()), nameOf(database) + "."))
                .distinct()
                .toList();
    }

    /** In backticks only where it needs them. */
    static String nameOf(String name) {
        return Placeholders.occurIn(name) ? name : Names.written(name).render("", "");
    }

    /** In the reader's database, unless that is only known to be the default. */
    static String nameOf(TableName table) {
        return (table.database().equals(TableName.DEFAULT_DATABASE) ? "" : nameOf(table.database()) + ".")
                + nameOf(table.name());
    }

    static Query bodyOf(Query query) {
        if (query instanceof Query.Parenthesized parenthesized
                && parenthesized.arrangement().isEmpty()) {
            return bodyOf(parenthesized.inner());
        }
        return query instanceof Query.With with ? bodyOf(with.body()) : query;
    }

    private static Optional<QualifiedName> tableNameOf(Relation relation) {
        if (relation instanceof Relation.Nested nested
                && nested.view()
                && nested.syntax() instanceof FromItem.TableReference view) {
            return Optional.of(view.name());
        }
        return relation instanceof Relation.Scan scan
                ? Optional.of(scan.syntax().name())
                : Optional.empty();
    }
}
