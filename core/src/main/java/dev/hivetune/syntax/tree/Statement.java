package dev.hivetune.syntax.tree;

import dev.hivetune.syntax.Problem;
import dev.hivetune.syntax.Span;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** One statement. Its span runs from its first token to its last, without the semicolon. */
public sealed interface Statement {
    Span span();

    record QueryStatement(Span span, Query query) implements Statement {}

    /** One branch, or the several of a multi-insert. */
    record Insert(Span span, List<Query.Cte> with, List<Branch> branches) implements Statement {
        public record Branch(Destination destination, Query query) {}
    }

    record Explain(Span span, Statement statement) implements Statement {}

    /** {@code converted} is true with an INPUTFORMAT clause. */
    record Load(
            Span span,
            boolean local,
            String path,
            boolean overwrite,
            QualifiedName table,
            Optional<PartitionSpec> partition,
            boolean converted)
            implements Statement {}

    record Use(Span span, Name database) implements Statement {}

    /** {@code key} keeps its namespace, as in {@code hivevar:day}. Without a value the statement only prints. */
    record SetVariable(Span span, String key, Optional<String> value) implements Statement {}

    /** With no keys, of every setting. */
    record Reset(Span span, List<String> keys) implements Statement {}

    record CreateDatabase(
            Span span,
            Name name,
            boolean ifNotExists,
            Optional<String> comment,
            Optional<String> location,
            Map<String, String> properties)
            implements Statement {}

    record DropDatabase(Span span, Name name, boolean ifExists, boolean cascade) implements Statement {}

    /** {@code partitionNames} is the PARTITIONED BY of a CREATE TABLE AS, which takes its types from the query. */
    record CreateTable(
            Span span,
            QualifiedName name,
            boolean ifNotExists,
            boolean temporary,
            boolean external,
            List<ColumnDefinition> columns,
            List<ColumnDefinition> partitionColumns,
            List<Name> partitionNames,
            List<Constraint> constraints,
            Optional<Bucketing> bucketing,
            StorageFormat format,
            Optional<String> location,
            Optional<String> comment,
            Map<String, String> properties,
            Optional<QualifiedName> like,
            Optional<Query> query)
            implements Statement {
        public record Bucketing(List<Name> columns, List<SortKey> sortedBy, Expression count) {}

        /** Those written on its columns, then those written on the table. */
        public List<Constraint> allConstraints() {
            return Stream.concat(
                            columns.stream().flatMap(column -> column.constraints().stream()), constraints.stream())
                    .toList();
        }
    }

    /** ALTER VIEW … AS is one of these, with {@code replace}. So is Spark's CACHE TABLE … AS, which is {@code temporary}. */
    record CreateView(
            Span span,
            QualifiedName name,
            boolean ifNotExists,
            boolean replace,
            boolean temporary,
            List<Name> columns,
            List<Name> partitionColumns,
            Query query)
            implements Statement {}

    record DropTable(Span span, QualifiedName name, boolean view, boolean ifExists) implements Statement {}

    record Truncate(Span span, QualifiedName table, Optional<PartitionSpec> partition, List<Name> columns)
            implements Statement {}

    record AlterTable(Span span, QualifiedName table, Optional<PartitionSpec> partition, Alteration alteration)
            implements Statement {}

    record CreateFunction(Span span, QualifiedName name, boolean temporary, String className, List<String> resources)
            implements Statement {}

    record CreateMacro(Span span, Name name, List<ColumnDefinition> parameters, Expression body) implements Statement {}

    /** Of a function or a macro. */
    record DropFunction(Span span, QualifiedName name, boolean temporary, boolean ifExists) implements Statement {}

    /**
     * A statement that hivetune passes through unread, such as GRANT, {@code dfs} or {@code !}.
     *
     * @param gap what kept it from being read, such as a placeholder
     * @param dialect the other database that it is written for
     */
    record Opaque(Span span, Optional<Problem> gap, Optional<String> dialect) implements Statement {
        public Opaque(Span span, Optional<Problem> gap) {
            this(span, gap, Optional.empty());
        }

        public Opaque(Span span) {
            this(span, Optional.empty());
        }
    }

    /** A statement with a syntax error. With {@code isPasted} it is no statement at all, but a note or a shell command. */
    record Unparsed(Span span, Problem problem, boolean isPasted) implements Statement {
        public Unparsed(Span span, Problem problem) {
            this(span, problem, false);
        }
    }
}
