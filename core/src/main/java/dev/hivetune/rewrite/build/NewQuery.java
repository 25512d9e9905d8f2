package dev.hivetune.rewrite.build;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A query of a rewrite. */
public sealed interface NewQuery {
    /**
     * One SELECT.
     *
     * @param comment tells the reader why it is there
     * @param where joined by AND
     */
    record Block(
            Optional<Comment> comment,
            List<Item> items,
            NewSource from,
            List<NewExpression> where,
            NewGrouping grouping)
            implements NewQuery {
        public static Block of(List<Item> items, NewSource from) {
            return new Block(Optional.empty(), items, from, List.of(), NewGrouping.NONE);
        }

        public static Block of(Map<NewColumn, NewExpression> columns, NewSource from) {
            return of(
                    columns.entrySet().stream()
                            .map(column -> Item.named(column.getValue(), column.getKey()))
                            .toList(),
                    from);
        }

        public Block filteredBy(List<NewExpression> conditions) {
            return new Block(comment, items, from, conditions, grouping);
        }

        public Block groupedBy(NewGrouping keys) {
            return new Block(comment, items, from, where, keys);
        }

        public Block explainedBy(Optional<NewColumn> subject, String text) {
            return new Block(Optional.of(new Comment(subject, text)), items, from, where, grouping);
        }

        private Block selecting(List<NewColumn> columns) {
            Map<NewColumn, Item> own = new HashMap<>();
            items.forEach(item -> item.column().ifPresent(column -> own.put(column, item)));
            return new Block(
                    comment,
                    columns.stream()
                            .map(column -> own.getOrDefault(column, Item.named(NewExpression.Keyword.NULL, column)))
                            .toList(),
                    from,
                    where,
                    grouping);
        }
    }

    record UnionAll(List<Block> branches) implements NewQuery {
        /** Each branch gets NULL in the columns that only others have. */
        public static UnionAll padded(List<Block> branches) {
            List<NewColumn> columns = branches.stream()
                    .flatMap(branch -> branch.items().stream())
                    .flatMap(item -> item.column().stream())
                    .distinct()
                    .toList();
            return new UnionAll(
                    branches.stream().map(branch -> branch.selecting(columns)).toList());
        }
    }

    /** Without a column, the value keeps the name that it has. */
    record Item(NewExpression value, Optional<NewColumn> column) {
        public static Item of(NewExpression value) {
            return new Item(value, Optional.empty());
        }

        public static Item named(NewExpression value, NewColumn column) {
            return new Item(value, Optional.of(column));
        }
    }

    /** A sentence, which starts with the name of {@code subject} if there is one. */
    record Comment(Optional<NewColumn> subject, String text) {}
}
