package dev.hivetune.lineage;

import dev.hivetune.catalog.Table;
import dev.hivetune.catalog.TableName;
import dev.hivetune.plan.Relation;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.tree.FromItem;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** The permanent tables and views that a statement reads. CTEs and what is temporary are seen through. */
final class StatementSources {
    private final ScriptStatement statement;
    private final TemporaryTables temporary;
    private final IdentityHashMap<Relation.Nested, TableName> viewNames = new IdentityHashMap<>();
    private final Map<TableName, Relation.Nested> permanentViews = new LinkedHashMap<>();

    StatementSources(ScriptStatement statement, TemporaryTables temporary) {
        this.statement = statement;
        this.temporary = temporary;
        Set<Relation> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        statement
                .bound()
                .results()
                .forEach(result -> nameViews(result, statement.catalog().database(), seen));
    }

    /** Those inside other views too. */
    Map<TableName, Relation.Nested> permanentViews() {
        return permanentViews;
    }

    Optional<TableName> permanentView(Relation relation) {
        return Optional.ofNullable(relation instanceof Relation.Nested nested ? viewNames.get(nested) : null)
                .filter(name -> !temporary.has(name));
    }

    /** Each once. A table that is read both directly and through a temporary one counts as read directly. */
    List<TableWrite.Input> of(Relation.Result query) {
        Map<TableName, TableWrite.Input> found = new LinkedHashMap<>();
        collect(
                query,
                Optional.empty(),
                Collections.newSetFromMap(new IdentityHashMap<>()),
                input -> found.merge(
                        input.table(), input, (first, again) -> again.through().isEmpty() ? again : first));
        return List.copyOf(found.values());
    }

    private void collect(
            Relation relation, Optional<TableName> through, Set<Relation> seen, Consumer<TableWrite.Input> found) {
        if (!seen.add(relation)) {
            return;
        }
        Optional<TableName> view = permanentView(relation);
        if (view.isPresent()) {
            found.accept(new TableWrite.Input(view.get(), through));
        } else if (relation instanceof Relation.Scan scan && temporary.has(scan.name())) {
            temporary
                    .sourcesOf(scan.name())
                    .forEach(source ->
                            found.accept(new TableWrite.Input(source, Optional.of(through.orElse(scan.name())))));
        } else if (relation instanceof Relation.Scan scan) {
            found.accept(new TableWrite.Input(scan.name(), through));
        } else {
            Optional<TableName> inner = through.or(() ->
                    Optional.ofNullable(relation instanceof Relation.Nested nested ? viewNames.get(nested) : null));
            relation.inputs().forEach(input -> collect(input, inner, seen, found));
        }
    }

    /** A view's own unqualified names mean the database that it was made in. */
    private void nameViews(Relation relation, String database, Set<Relation> seen) {
        if (!seen.add(relation)) {
            return;
        }
        if (relation instanceof Relation.Nested nested
                && nested.view()
                && nested.syntax() instanceof FromItem.TableReference reference) {
            TableName name = statement.catalog().resolve(reference.name(), database);
            viewNames.put(nested, name);
            if (!temporary.has(name)) {
                permanentViews.putIfAbsent(name, nested);
            }
            Optional<Table.View> definition = statement.catalog().find(name).view();
            nameViews(nested.query(), definition.map(Table.View::database).orElse(database), seen);
        } else {
            relation.inputs().forEach(input -> nameViews(input, database, seen));
        }
    }
}
