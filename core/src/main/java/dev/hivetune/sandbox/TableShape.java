package dev.hivetune.sandbox;

import dev.hivetune.engine.local.session.HiveText;
import dev.hivetune.hive.HiveFailure;
import dev.hivetune.hive.HiveType;
import dev.hivetune.syntax.tree.Name;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A table's columns, and after them its partition {@code keys}. */
record TableShape(List<Field> columns, List<Field> keys) {

    record Field(String name, HiveType type) {

        String quoted() {
            return Name.quoted(name);
        }

        /** No table can hold a bare NULL or an interval, which a query can yield. */
        String declaration() {
            boolean storable = !type.is(HiveType.Kind.VOID)
                    && !type.is(HiveType.Kind.INTERVAL_DAY_TIME)
                    && !type.is(HiveType.Kind.INTERVAL_YEAR_MONTH);
            return quoted() + " " + HiveText.type(storable ? type : HiveType.STRING);
        }

        static Field of(String name, String type) {
            try {
                return new Field(name.toLowerCase(Locale.ROOT), HiveType.parse(type));
            } catch (HiveFailure e) {
                throw new CannotRun("the type of " + name + " cannot be read: " + type);
            }
        }
    }

    List<Field> all() {
        return Stream.concat(columns.stream(), keys.stream()).toList();
    }

    List<String> names() {
        return all().stream().map(Field::name).toList();
    }

    List<HiveType> types() {
        return all().stream().map(Field::type).toList();
    }

    void requireKeysOf(Partition partition) {
        for (String name : partition.values().keySet()) {
            if (keys.stream().noneMatch(key -> key.name().equals(name))) {
                throw new CannotRun("the table has no partition key " + name);
            }
        }
    }

    /** The keys whose values a write to this partition takes from its rows. */
    List<Field> dynamicKeys(Partition partition) {
        return keys.stream()
                .filter(key -> !partition.values().containsKey(key.name()))
                .toList();
    }

    List<Field> written(Partition partition) {
        return Stream.concat(columns.stream(), dynamicKeys(partition).stream()).toList();
    }
}
