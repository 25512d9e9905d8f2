package dev.hivetune.sandbox;

import dev.hivetune.syntax.Lazy;
import dev.hivetune.syntax.tree.Query;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What a name stands for, in the model of the warehouse. */
sealed interface ModelledRelation {

    /** The rows of all its layers together. */
    record Rows(TableShape shape, List<Layer> layers) implements ModelledRelation {

        Rows plus(Layer layer) {
            return new Rows(
                    shape, Stream.concat(layers.stream(), Stream.of(layer)).toList());
        }

        Rows without(Set<Partition> partitions) {
            return new Rows(
                    shape,
                    layers.stream()
                            .flatMap(layer -> layer.without(partitions).stream())
                            .toList());
        }
    }

    /** One that the script created. {@code database} is the one that its unqualified names mean. */
    record View(Parsed definition, Query query, String database) implements ModelledRelation {}

    record Missing(String reason) implements ModelledRelation {}

    record Unknown(String reason) implements ModelledRelation {}

    /** Worked out when it is first needed, which for most tables is never. */
    record Deferred(Supplier<TableShape> columns, Lazy<ModelledRelation> content) implements ModelledRelation {
        @Override
        public TableShape shape() {
            return columns.get();
        }

        @Override
        public ModelledRelation settled() {
            return content.get().settled();
        }
    }

    /** Anything but a {@link Deferred}. It may run statements. */
    default ModelledRelation settled() {
        return this;
    }

    default TableShape shape() {
        return rows().shape();
    }

    /** Throws {@link CannotRun} unless this is a table. */
    default Rows rows() {
        ModelledRelation content = settled();
        if (content instanceof Rows rows) {
            return rows;
        } else if (content instanceof Missing missing) {
            throw new CannotRun(missing.reason());
        }
        throw new CannotRun(content instanceof Unknown unknown ? unknown.reason() : "a view cannot be written");
    }

    /** The same table with other rows. */
    default ModelledRelation changed(UnaryOperator<Rows> change) {
        return this instanceof Rows || this instanceof Deferred
                ? new Deferred(
                        this::shape, new Lazy<>(() -> settled() instanceof Rows rows ? change.apply(rows) : settled()))
                : this;
    }

    /** With rows that nobody knows, until they are overwritten. */
    default ModelledRelation spoiled(String reason) {
        return this instanceof Rows || this instanceof Deferred
                ? changed(rows -> rows.plus(Layer.unknown(reason)))
                : new Unknown(reason);
    }
}
