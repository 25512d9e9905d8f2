package dev.hivetune.generate;

import static java.util.stream.Collectors.joining;

import dev.hivetune.catalog.TableName;
import dev.hivetune.rewrite.Excerpt;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.syntax.tree.ColumnDefinition;
import dev.hivetune.syntax.tree.Constraint;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.QualifiedName;
import dev.hivetune.syntax.tree.Select;
import dev.hivetune.syntax.tree.Statement;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A constraint, with all that it takes to declare it again.
 *
 * @param name empty where the DDL left it to Hive, which then makes one up
 * @param columns none for a CHECK that was written on the table
 * @param expression of a DEFAULT or a CHECK
 * @param options such as {@code DISABLE NOVALIDATE RELY}; empty where a server does not tell them
 */
record DeclaredConstraint(
        Optional<String> name,
        Kind kind,
        List<String> columns,
        Optional<Parent> parent,
        String expression,
        Optional<String> options) {

    /** In the order in which they can be added: a foreign key needs the key that it refers to. */
    enum Kind {
        NOT_NULL,
        DEFAULT,
        CHECK,
        PRIMARY_KEY,
        UNIQUE,
        FOREIGN_KEY;

        boolean isKey() {
            return compareTo(PRIMARY_KEY) >= 0;
        }

        String sql() {
            return name().replace('_', ' ');
        }
    }

    /** What a foreign key refers to. */
    record Parent(TableName table, List<String> columns) {}

    private static final String QUERY = "SELECT 1 FROM t WHERE ";

    static Stream<DeclaredConstraint> on(
            ColumnDefinition column, Source source, Function<QualifiedName, TableName> tables) {
        return column.constraints().stream()
                .map(constraint -> of(constraint, List.of(column.name().key()), source, tables));
    }

    static DeclaredConstraint ofTable(Constraint constraint, Source source, Function<QualifiedName, TableName> tables) {
        return of(constraint, List.of(), source, tables);
    }

    DeclaredConstraint withOptions(Optional<String> known) {
        return new DeclaredConstraint(name, kind, columns, parent, expression, known);
    }

    /** Whether it is declared on this column of its own table, or is a CHECK that reads the column. */
    boolean involves(String column) {
        return columns.contains(column) || (kind == Kind.CHECK && parts().anyMatch(part -> isColumn(part, column)));
    }

    boolean refersTo(TableName table) {
        return parent.filter(key -> key.table().equals(table)).isPresent();
    }

    /** As it must read once a column of its own table has another name. */
    DeclaredConstraint afterRename(String from, String to) {
        List<Edit> edits =
                parts().flatMap(part -> edit(part, from, to).stream()).toList();
        // Hive 3 lists a CHECK with its parentheses, which would double at each rename.
        String edited = parts().findFirst()
                .map(whole -> new Edits(edits)
                        .applyTo(
                                new Source("", QUERY + expression),
                                whole.withoutParentheses().span()))
                .orElse("");
        return new DeclaredConstraint(name, kind, renamed(columns, from, to), parent, edited, options);
    }

    /** As it must read once a column of the table that it refers to has another name. */
    DeclaredConstraint afterParentRename(String from, String to) {
        Optional<Parent> moved = parent.map(key -> new Parent(key.table(), renamed(key.columns(), from, to)));
        return new DeclaredConstraint(name, kind, columns, moved, expression, options);
    }

    /** Hive does not enforce it. Hive 4 takes no other kind on an external table. */
    boolean isInformational() {
        return kind.isKey()
                || (kind == Kind.NOT_NULL
                        && options.filter(given -> given.matches("(DISABLE|NOT ENFORCED)(?!.* VALIDATE).*"))
                                .isPresent());
    }

    /** For a message. */
    String title() {
        return kind.sql()
                + name.map(given -> " " + given).orElse(columns.isEmpty() ? "" : " on " + String.join(", ", columns));
    }

    private Optional<Edit> edit(Expression part, String from, String to) {
        if (kind == Kind.CHECK && isColumn(part, from)) {
            return Optional.of(new Edit(part.span(), Name.quoted(to)));
        }
        // A client would end the statement at the semicolon.
        return part instanceof Expression.Literal text
                        && text.kind() == Expression.Literal.Kind.STRING
                        && text.value().contains(";")
                ? Optional.of(new Edit(part.span(), Expression.Literal.quoted(text.value())))
                : Optional.empty();
    }

    /** Their spans count from the start of {@link #QUERY}. */
    private Stream<Expression> parts() {
        if (expression.isEmpty()) {
            return Stream.empty();
        }
        List<Statement> parsed =
                ScriptParser.parse(new Source("", QUERY + expression)).statements();
        if (parsed.size() == 1
                && parsed.get(0) instanceof Statement.QueryStatement statement
                && statement.query() instanceof Select select) {
            return select.where().orElseThrow().expression().descendants();
        }
        throw new GenerationException("the constraint " + title() + " cannot be read, and so cannot be kept");
    }

    private static boolean isColumn(Expression part, String column) {
        return part instanceof Expression.Identifier identifier
                && identifier.name().key().equals(column);
    }

    private static List<String> renamed(List<String> names, String from, String to) {
        return names.stream().map(name -> name.equals(from) ? to : name).toList();
    }

    private static DeclaredConstraint of(
            Constraint constraint, List<String> writtenOn, Source source, Function<QualifiedName, TableName> tables) {
        Kind kind = Kind.NOT_NULL;
        List<String> columns = writtenOn;
        Optional<Parent> parent = Optional.empty();
        Optional<Span> expression = Optional.empty();
        if (constraint instanceof Constraint.Key key) {
            kind = key.primary() ? Kind.PRIMARY_KEY : Kind.UNIQUE;
            columns = Name.keys(key.columns());
        } else if (constraint instanceof Constraint.ForeignKey key) {
            kind = Kind.FOREIGN_KEY;
            columns = Name.keys(key.columns());
            parent = Optional.of(new Parent(tables.apply(key.table()), Name.keys(key.referenced())));
        } else if (constraint instanceof Constraint.Default given) {
            kind = Kind.DEFAULT;
            expression = Optional.of(given.value().span());
        } else if (constraint instanceof Constraint.Check check) {
            kind = Kind.CHECK;
            expression = Optional.of(check.condition().span());
        }
        Constraint.Declaration declared = constraint.declaration();
        return new DeclaredConstraint(
                declared.name().map(Name::key),
                kind,
                columns,
                parent,
                expression.map(span -> Excerpt.whole(source, span)).orElse(""),
                Optional.of(declared.options().stream()
                        .map(span -> Excerpt.whole(source, span).toUpperCase(Locale.ROOT))
                        .collect(joining(" "))));
    }
}
