package dev.hivetune.generate;

import static java.util.stream.Collectors.joining;

import dev.hivetune.catalog.TableName;
import dev.hivetune.catalog.Target;
import dev.hivetune.dialect.Dialect;
import dev.hivetune.generate.DeclaredConstraint.Kind;
import dev.hivetune.rewrite.build.Comments;
import dev.hivetune.syntax.tree.Name;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The statements around a rename that keep the table's constraints.
 *
 * <p>Hive 4 silently takes the renamed column out of every constraint, so a key of two columns becomes a key of one, and a
 * CHECK on another column keeps the old name. Hive 2 and 3 tie constraints to the list of columns as a whole, and fail when
 * any column changes. So the constraints affected are dropped first and declared again afterwards.
 */
final class ConstraintRestoration {
    private record OwnedConstraint(TableName owner, DeclaredConstraint constraint) {}

    private static final String KEY_OPTIONS = "DISABLE NOVALIDATE NORELY";

    private final KnownTables tables;
    private final TableArgument table;
    private final TableName name;
    private final TableDefinition definition;
    private final String column;
    private final Target target;
    private final List<OwnedConstraint> affected = new ArrayList<>();

    /** {@code column} is the name that the DDL has. */
    ConstraintRestoration(KnownTables tables, TableArgument table, TableDefinition definition, String column) {
        this.tables = tables;
        this.table = table;
        this.name = tables.resolve(table);
        this.definition = definition;
        this.column = column;
        this.target = tables.settings().target();
        List<DeclaredConstraint> own = tables.constraintsOf(name);
        own.stream()
                .map(constraint -> new OwnedConstraint(name, constraint))
                .filter(this::isAffected)
                .forEach(affected::add);
        if (mayBeReferredTo()) {
            tables.foreignKeysTo(name)
                    .forEach((child, keys) -> keys.stream()
                            .map(key -> new OwnedConstraint(child, key))
                            .filter(this::isAffected)
                            .forEach(affected::add));
        }
        affected.sort(Comparator.comparing(owned -> owned.constraint().kind()));
        affected.forEach(this::requireKeepable);
    }

    /** {@code rename} is the statements after which the column has the name {@code to}. */
    String around(String rename, String to) {
        List<OwnedConstraint> dropped = new ArrayList<>(affected);
        dropped.removeIf(this::isDroppedByRename);
        dropped.sort(Comparator.comparing(
                        (OwnedConstraint owned) -> owned.constraint().kind())
                .reversed());
        return remarks()
                + dropped.stream().map(this::drop).collect(joining())
                + rename
                + whileManaged(additions(false, to))
                + additions(true, to);
    }

    private boolean mayBeReferredTo() {
        return affected.stream()
                .map(owned -> owned.constraint().kind())
                .anyMatch(kind -> kind == Kind.PRIMARY_KEY || kind == Kind.UNIQUE);
    }

    private boolean isAffected(OwnedConstraint owned) {
        DeclaredConstraint constraint = owned.constraint();
        return !target.onEveryVersion(Dialect::changeColumnDropsConstraints)
                || (owned.owner().equals(name) && constraint.involves(column))
                || (constraint.refersTo(name)
                        && constraint.parent().orElseThrow().columns().contains(column));
    }

    private boolean isDroppedByRename(OwnedConstraint owned) {
        return target.onEveryVersion(Dialect::changeColumnDropsConstraints)
                && owned.constraint().columns().size() == 1
                && (owned.constraint().kind() != Kind.CHECK
                        || owned.constraint().columns().contains(column));
    }

    private void requireKeepable(OwnedConstraint owned) {
        DeclaredConstraint constraint = owned.constraint();
        boolean isKey = constraint.kind().isKey();
        String subject =
                "the constraint " + constraint.title() + (owned.owner().equals(name) ? "" : " of " + owned.owner());
        if (target == Target.ANY_HIVE && (!isKey || constraint.name().isEmpty())) {
            throw refusal("each Hive needs other statements to keep " + subject + "; " + ColumnRename.NAME_THE_TARGET);
        }
        if (constraint.name().isEmpty() && !isDroppedByRename(owned)) {
            throw refusal(
                    subject + " must be dropped and added again, and only the server knows its name; give -u URL");
        }
        if (constraint.options().isEmpty() && !isKey && constraint.kind() != Kind.DEFAULT) {
            throw refusal("the server does not say whether " + subject
                    + " is enforced; give the table's DDL with --schema too");
        }
        if (!isKey && constraint.columns().stream().anyMatch(definition.partitionColumns()::contains)) {
            throw refusal(subject + " is on a partition column, and could not be added again");
        }
    }

    private GenerationException refusal(String reason) {
        return ColumnRename.refusal(table, column, reason);
    }

    private String remarks() {
        if (affected.isEmpty()) {
            return "";
        }
        Stream<String> unknownRely = affected.stream()
                .map(OwnedConstraint::constraint)
                .filter(constraint ->
                        constraint.kind().isKey() && constraint.options().isEmpty())
                .map(key -> "The server does not say whether " + key.title() + " is RELY. If it is, write that below.");
        return Comments.line("A rename loses constraints, so they are declared again after it.")
                + (mayBeReferredTo()
                        ? Comments.line("Foreign keys to this table are kept if they are in "
                                + tables.searchedForForeignKeys(name) + ".")
                        : "")
                + unknownRely.map(Comments::line).collect(joining());
    }

    private String drop(OwnedConstraint owned) {
        return "ALTER TABLE " + quoted(owned.owner()) + " DROP CONSTRAINT "
                + Name.quoted(owned.constraint().name().orElseThrow()) + ";\n";
    }

    private String additions(boolean ofKeys, String to) {
        return affected.stream()
                .filter(owned -> owned.constraint().kind().isKey() == ofKeys)
                .map(owned -> add(owned, to))
                .collect(joining());
    }

    /** Hive takes one constraint at a time on a column, and one on the table only with a name. */
    private String add(OwnedConstraint owned, String to) {
        DeclaredConstraint old = owned.constraint();
        DeclaredConstraint own = owned.owner().equals(name) ? old.afterRename(column, to) : old;
        DeclaredConstraint next = old.refersTo(name) ? own.afterParentRename(column, to) : own;
        String options = next.options().orElse(next.kind().isKey() ? KEY_OPTIONS : "");
        String clause = next.kind().sql() + operands(next) + (options.isEmpty() ? "" : " " + options) + ";\n";
        String alter = "ALTER TABLE " + quoted(owned.owner());
        if (next.kind().isKey() || next.columns().isEmpty()) {
            String invented = String.join(
                    "_",
                    owned.owner().name(),
                    String.join("_", old.columns()),
                    old.kind().name(),
                    String.valueOf(affected.indexOf(owned) + 1));
            return alter + " ADD CONSTRAINT " + Name.quoted(next.name().orElse(invented.toLowerCase(Locale.ROOT))) + " "
                    + clause;
        }
        String on = Name.quoted(next.columns().get(0));
        return alter + " CHANGE COLUMN " + on + " " + on + " "
                + definition
                        .column(old.columns().get(0))
                        .orElseThrow(() -> tables.needsDdl(table))
                        .type()
                + next.name().map(given -> " CONSTRAINT " + Name.quoted(given)).orElse("") + " " + clause;
    }

    private String operands(DeclaredConstraint constraint) {
        return switch (constraint.kind()) {
            case NOT_NULL -> "";
            case DEFAULT -> " " + constraint.expression();
            case CHECK -> " (" + constraint.expression() + ")";
            case PRIMARY_KEY, UNIQUE, FOREIGN_KEY ->
                " (" + Name.quotedList(constraint.columns()) + ")"
                        + constraint
                                .parent()
                                .map(key -> " REFERENCES " + quoted(key.table()) + " (" + Name.quotedList(key.columns())
                                        + ")")
                                .orElse("");
        };
    }

    /**
     * Hive 4 turns a table that is not transactional into an external one that owns its files. It keeps the constraints
     * of the CREATE TABLE, but then refuses to add any that it would have to enforce.
     */
    private String whileManaged(String additions) {
        boolean isTurnedExternal = target.onEveryVersion(Dialect::translatesManagedTablesToExternal)
                && !definition.isExternal()
                && !definition.isTransactional();
        if (!(isTurnedExternal || definition.isExternal())
                || affected.stream().allMatch(owned -> owned.constraint().isInformational())) {
            return additions;
        }
        Map.Entry<String, String> external = Map.entry("EXTERNAL", "TRUE");
        return Comments.line("Hive adds these only to a managed table, so it is one for a moment.")
                + table.setProperties(List.of(Map.entry("EXTERNAL", "FALSE"))) + "\n"
                + additions
                + (isTurnedExternal
                        ? Comments.line(
                                        "This is what Hive 4 makes of the DDL. Leave it out if the table is transactional.")
                                + table.setProperties(List.of(external, Map.entry("external.table.purge", "TRUE")))
                        : table.setProperties(List.of(external)))
                + "\n";
    }

    /** Where the user named no database, the table's neighbours are in the session's current one too. */
    private String quoted(TableName other) {
        return table.database().isEmpty() && other.database().equals(name.database())
                ? Name.quoted(other.name())
                : other.quoted();
    }
}
