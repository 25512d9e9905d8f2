package dev.hivetune.rewrite.print;

import dev.hivetune.plan.Column;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Relation;
import dev.hivetune.rewrite.build.Names;
import dev.hivetune.rewrite.build.NewColumn;
import dev.hivetune.rewrite.build.Sql;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import java.util.List;
import java.util.Optional;

/** Keeps the names and the labels of a block's results, whose columns now come from the subquery called {@code alias}. */
record KeptLabels(FusionEdits common, Relation.Block block, String alias) {
    /** The item for a column that was written as {@code table.name}, or as the bare name. */
    Sql labelled(Sql value, NewColumn column, Optional<Name> table, Name name) {
        boolean isNamed = common.text().names().spells(column, name);
        if (name.key().startsWith("_c") && common.showsNumberedNames()) {
            throw new Unprintable("Hive would not keep the name " + name.text() + "; give that column an alias");
        }
        if (common.showsTablesOf(block) && table.isPresent()) {
            if (isNamed && Names.spells(Sql.of(alias), table.get())) {
                return value;
            } else if (isNamedLater(name)) {
                throw new Unprintable(
                        "a later clause names " + name.text() + ", which would need an alias to keep its label");
            }
            return common.text()
                    .style()
                    .aliased(value, Sql.of(Name.quoted(table.get().text() + "." + name.text())));
        }
        return isNamed || common.namesAreUnused(block)
                ? value
                : common.text().style().aliased(value, common.text().names().spelling(name));
    }

    void requireNamesApart() {
        if (repeatsAShownName() && common.dialect().labelsColumnsWithTheirTable()) {
            throw new Unprintable(
                    "two result columns have the same name, and how Hive renames them depends on the plan; give one an alias");
        }
    }

    void requireStarCanBeSpelledOut() {
        if (block.syntax().groupBy().isPresent() || repeatsAShownName()) {
            throw new Unprintable("its * stands for columns that engines would name differently once they are listed");
        }
    }

    private boolean repeatsAShownName() {
        List<Column> results = block.columns().known();
        return !common.showsTablesOf(block)
                && !common.namesAreUnused(block)
                && results.stream().map(Column::name).distinct().count() < results.size();
    }

    private boolean isNamedLater(Name name) {
        return Expression.withDescendants(block.syntax().laterExpressions()).stream()
                .anyMatch(part -> part instanceof Expression.Identifier bare
                        && bare.name().key().equals(name.key())
                        && common.statement()
                                .bindings()
                                .reference(part)
                                .filter(reference -> reference.reach() == Reference.Reach.RESULT)
                                .isPresent());
    }
}
