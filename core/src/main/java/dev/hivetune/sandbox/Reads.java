package dev.hivetune.sandbox;

import dev.hivetune.catalog.TableName;
import dev.hivetune.plan.Relation;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.FromItem;
import dev.hivetune.syntax.tree.Name;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Rewrites a statement so that it reads what the script has written so far, and a clock that stands still. */
record Reads(SharedSession session, ScratchTables scratch) {
    /** Hive would not have accepted a view that reads itself, but nothing has asked it. */
    private static final int DEEPEST_VIEW = 50;

    Parsed redirected(Parsed parsed, State state) {
        return Parsed.of(parsed.edited(parsed.statement().span(), edits(parsed, state, 0)));
    }

    /** The query of a view of the script's, with its own reads redirected. */
    String query(ModelledRelation.View view, State state, int depth) {
        if (depth > DEEPEST_VIEW) {
            throw new CannotRun("views read each other more than " + DEEPEST_VIEW + " levels deep");
        }
        Parsed definition = view.definition();
        return definition.edited(view.query().span(), edits(definition, state.using(view.database()), depth + 1));
    }

    /** One query for them all, which yields no rows if there are none. */
    String union(List<String> selects, TableShape shape, List<String> names) {
        return selects.isEmpty()
                ? Layer.of(new Layer.Scratch(scratch.create(shape.all())), Partition.ALL)
                        .select(shape, names, Optional.empty())
                : String.join(" UNION ALL ", selects);
    }

    /** A set, since the branches of a multi-insert share their FROM clause. */
    private Set<Edit> edits(Parsed parsed, State state, int depth) {
        Set<Edit> edits = new HashSet<>();
        for (Relation.Scan scan : parsed.scans(state)) {
            edits.add(state.tables().hasChanged(scan.name()) ? standIn(scan, state, depth) : qualified(scan, state));
        }
        for (Expression.Call call : parsed.calls(state)) {
            session.pinned(call).ifPresent(constant -> edits.add(new Edit(call.span(), constant)));
        }
        return edits;
    }

    private static Edit qualified(Relation.Scan scan, State state) {
        Overlay tables = state.tables();
        if (tables.hasLastingChanges()) {
            for (TableName input : tables.stored().inputsOf(scan.name(), state)) {
                if (tables.hasChangedForGood(input)) {
                    throw new CannotRun(
                            "the view " + scan.name() + " would not show what the script wrote to " + input);
                }
            }
        }
        for (Directory written : tables.directories().keySet()) {
            if (tables.stored().location(scan.name()).filter(written::overlaps).isPresent()) {
                throw new CannotRun("it reads " + scan.name() + ", whose files the script replaces through " + written);
            }
        }
        return new Edit(scan.syntax().name().span(), scan.name().quoted());
    }

    private Edit standIn(Relation.Scan scan, State state, int depth) {
        FromItem.TableReference written = scan.syntax();
        if (written.sample().isPresent()
                || written.version().isPresent()
                || !written.properties().isEmpty()) {
            throw new CannotRun("it reads a sample or version of " + scan.name() + ", which the script changed");
        }
        ModelledRelation content = state.tables().find(scan.name()).settled();
        String rows = content instanceof ModelledRelation.View view
                ? "(" + query(view, state, depth) + ")"
                : fromItem(content.rows());
        String alias = written.alias().map(Name::text).orElse(scan.name().name());
        return new Edit(written.span(), " " + rows + " " + Name.quoted(alias));
    }

    private String fromItem(ModelledRelation.Rows rows) {
        if (rows.layers().size() == 1 && rows.shape().keys().isEmpty()) {
            return rows.layers().get(0).table();
        }
        List<String> names =
                rows.shape().all().stream().map(TableShape.Field::quoted).toList();
        List<String> selects = rows.layers().stream()
                .map(layer -> layer.select(rows.shape(), names, Optional.empty()))
                .toList();
        return "(" + union(selects, rows.shape(), names) + ")";
    }
}
