package dev.hivetune.plan.shape;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.CanonicalExpression;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.Lexeme;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.FromItem;
import dev.hivetune.syntax.tree.Name;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Spells a block's FROM clause, and the expressions over it, without the aliases of its tables. Two blocks of one statement with
 * equal spellings read the same rows, and compute the same from them.
 */
public final class InputSignature {
    /** A CTE is told by the place of its query, since one name may mean several. */
    private static final String CTE = "cte ";

    private final BoundStatement statement;
    private final List<Relation> parts;
    private final Map<Column, Integer> owners;

    InputSignature(BoundStatement statement, Relation.Block block) {
        this.statement = statement;
        this.parts = FromClause.parts(block);
        this.owners = FromClause.ownerPositions(parts);
    }

    public List<List<String>> ofInput() {
        return parts.stream().map(this::of).toList();
    }

    public String of(Expression expression) {
        List<Relation.Result> subqueries =
                statement.bindings().subqueriesIn(expression).toList();
        if (subqueries.isEmpty()) {
            return append(statement.bindings().canonical(expression), new StringBuilder())
                    .toString();
        }
        // A subquery may name the block's tables, so beside one their aliases count.
        return tokens(expression.span())
                + aliases().stream().map(alias -> alias.map(Name::key)).toList()
                + subqueries.stream().flatMap(InputSignature::ctesIn).toList();
    }

    /** Of the columns that an expression reads. */
    public Set<String> columnsIn(Expression expression) {
        return statement
                .bindings()
                .referencesIn(expression)
                .map(reference -> of(reference.column()))
                .collect(toSet());
    }

    /** One for each part of the FROM clause. A join has none. */
    public List<Optional<Name>> aliases() {
        return parts.stream().map(FromClause::qualifier).toList();
    }

    List<String> of(Relation part) {
        if (part instanceof Relation.Scan scan && scan.syntax().version().isEmpty()) {
            return List.of("table " + scan.name(), scan.syntax().properties().toString());
        } else if (part instanceof Relation.Nested nested && nested.syntax() instanceof FromItem.Derived derived) {
            return List.of(
                    tokens(derived.query().span()),
                    Name.keys(derived.columns()).toString(),
                    ctesIn(nested.query()).toList().toString());
        } else if (part instanceof Relation.Nested nested && nested.syntax() instanceof FromItem.TableReference table) {
            return List.of(
                    nested.view()
                            ? "view " + table.name().key()
                            : CTE + nested.query().span());
        } else if (part instanceof Relation.Join join) {
            return List.of(
                    join.syntax().kind().name(),
                    join.syntax().on().map(this::of).orElse(""),
                    Name.keys(join.syntax().using()).toString());
        } else if (part instanceof Relation.Lateral lateral) {
            FromItem.LateralView view = lateral.syntax();
            return List.of(
                    "lateral " + view.outer(),
                    of(view.function()),
                    Name.keys(view.columns()).toString());
        }
        // Any other is equal only to itself.
        return List.of("at "
                + (part instanceof Relation.Scan scan
                        ? scan.syntax().span()
                        : ((Relation.Special) part).syntax().span()));
    }

    private static Stream<String> ctesIn(Relation relation) {
        if (relation instanceof Relation.Nested nested && nested.syntax() instanceof FromItem.TableReference) {
            return Stream.of(nested.view() ? "view" : CTE + nested.query().span());
        }
        return relation.inputs().stream().flatMap(InputSignature::ctesIn);
    }

    private String of(Column column) {
        return owners.getOrDefault(column, -1) + "." + column.name();
    }

    /** Each part carries its length, so no literal can pass for structure. */
    private StringBuilder append(CanonicalExpression canonical, StringBuilder text) {
        String own = canonical.form() + " " + canonical.column().map(this::of).orElse("");
        text.append(own.length()).append(':').append(own).append('(');
        canonical.parts().forEach(part -> append(part, text));
        return text.append(')');
    }

    /** Letter case counts only in quotes. */
    private String tokens(Span span) {
        return Lexeme.stream(statement.source(), span)
                .filter(lexeme -> lexeme.kind() != Lexeme.Kind.COMMENT)
                .map(lexeme -> statement.source().text(lexeme.span()))
                .map(token -> token.contains("'") || token.contains("\"") ? token : Placeholders.lowerCaseAround(token))
                .collect(joining(" "));
    }
}
