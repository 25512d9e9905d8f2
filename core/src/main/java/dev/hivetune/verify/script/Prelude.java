package dev.hivetune.verify.script;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.Table;
import dev.hivetune.plan.Binder;
import dev.hivetune.plan.Refusal;
import dev.hivetune.plan.typed.TypedQuery;
import dev.hivetune.syntax.tree.Script;
import dev.hivetune.syntax.tree.Statement;
import dev.hivetune.verify.program.Context;
import dev.hivetune.verify.program.Unverifiable;
import dev.hivetune.verify.table.RowType;
import dev.hivetune.verify.table.Schema;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Follows the DDL and the settings of a script up to each of its parts in turn. It runs nothing. */
public final class Prelude {
    private final Statements script;
    private final Catalog catalog;
    private Context context = new Context(Map.of(), true);
    private int followed;

    public Prelude(Statements script, Catalog start) {
        this.script = script;
        this.catalog = start.withTables(start::find);
    }

    /** Throws {@link Unverifiable} for DDL that does not parse, since the tables are then not known. */
    public void advanceTo(DifferingStatements part) {
        for (; followed < part.index(); followed++) {
            if (script.changesSession(followed) || script.isDefinition(followed)) {
                follow(catalog.settings()
                        .target()
                        .read(script.slice(followed, followed + 1).parse()));
            }
        }
    }

    /** Without keys: Hive does not enforce them, so earlier statements may have broken them. */
    public Schema schema() {
        return new Schema(catalog, Map.of());
    }

    public Context context() {
        return context;
    }

    private void follow(Script single) {
        Statement statement = single.statements().get(0);
        if (statement instanceof Statement.Unparsed unparsed) {
            throw new Unverifiable(
                    single.source().position(unparsed.problem().span().start()),
                    unparsed.problem().message());
        }
        context = context.after(statement);
        typedResult(statement)
                .ifPresentOrElse(
                        table -> catalog.apply(statement, () -> table),
                        () -> Binder.skim(single.source(), statement, catalog));
    }

    /** The binder alone leaves the types of a CREATE TABLE AS open wherever they are computed. */
    private Optional<Table> typedResult(Statement statement) {
        try {
            return statement instanceof Statement.CreateTable create
                    ? create.query()
                            .map(query -> TypedQuery.of(
                                    List.of(), query, Optional.empty(), catalog, context.environment(() -> {})))
                            .map(typed -> RowType.of(typed).asTable())
                    : Optional.empty();
        } catch (Refusal readsATableWithoutDdl) {
            return Optional.empty();
        }
    }
}
