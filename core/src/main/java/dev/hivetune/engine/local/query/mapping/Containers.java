package dev.hivetune.engine.local.query.mapping;

import static dev.hivetune.engine.local.query.mapping.Mapping.call;
import static dev.hivetune.engine.local.query.mapping.Parameters.ANY;
import static dev.hivetune.engine.local.query.mapping.Parameters.ARRAY;
import static dev.hivetune.engine.local.query.mapping.Parameters.INT;
import static dev.hivetune.engine.local.query.mapping.Parameters.INTEGRAL;
import static dev.hivetune.engine.local.query.mapping.Parameters.MAP;
import static dev.hivetune.engine.local.query.mapping.Parameters.STRING;
import static dev.hivetune.engine.local.query.mapping.Parameters.haveType;
import static dev.hivetune.engine.local.query.mapping.Parameters.number;
import static dev.hivetune.engine.local.query.mapping.Template.arguments;
import static java.util.stream.Collectors.joining;

import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.Term.Form;
import java.util.List;
import java.util.stream.IntStream;

/** Arrays, maps and structs, and the table functions that take them apart. */
final class Containers {
    static final List<Mapping> ROWS = List.of(
            call("array", ANY)
                    .andSoOn()
                    .when(site -> haveType(site, 1, site.result().parts().get(0)))
                    .is(site -> "[" + arguments(site, 1, ", ") + "]"),
            call("struct", ANY)
                    .andSoOn()
                    .is(site -> IntStream.range(0, site.result().parts().size())
                            .mapToObj(i -> "f" + i + " := $" + (i + 1))
                            .collect(joining(", ", "struct_pack(", ")"))),
            call("field", Parameters.ofKind(HiveType.Kind.STRUCT), number(position -> true))
                    .as(Form.FIELD)
                    .is(site -> "struct_extract($1, 'f" + site.number(2) + "')"),
            call("size", ARRAY.or(MAP)).is("coalesce(CAST(len($1) AS INTEGER), -1)"),
            call("index", ARRAY, number(index -> index >= 0))
                    .is(site -> "list_extract($1, " + (site.number(2) + 1) + ")"),
            call("index", ARRAY, INT).is("(CASE WHEN $2 >= 0 THEN list_extract($1, CAST($2 AS BIGINT) + 1) END)"),
            call("index", MAP, INTEGRAL.or(STRING))
                    .when(Containers::secondIsAnElement)
                    .is(
                            "(CASE WHEN $2 IS NOT NULL THEN struct_extract(list_extract($1, list_position(list_transform($1, lambda e: e.f0), $2)), 'f1') END)"),
            call("array_contains", ARRAY, INTEGRAL.or(STRING))
                    .when(Containers::secondIsAnElement)
                    .is("coalesce(list_contains($1, $2), false)"),
            call("sort_array", ARRAY)
                    .when(site -> site.type(1).parts().get(0).isIntegral()
                            || site.type(1).parts().contains(HiveType.STRING))
                    .is("list_sort($1, 'ASC', 'NULLS FIRST')"),
            call("explode", ARRAY)
                    .as(Form.TABLE)
                    .is("list_transform(coalesce($1, []), lambda x: struct_pack(f0 := x))"),
            call("explode", MAP).as(Form.TABLE).is("coalesce($1, [])"),
            call("posexplode", ARRAY)
                    .as(Form.TABLE)
                    .is(
                            "list_transform(coalesce($1, []), lambda x, i: struct_pack(f0 := CAST(i - 1 AS INTEGER), f1 := x))"));

    private Containers() {}

    /** Or, of a map, a key. */
    private static boolean secondIsAnElement(Site site) {
        return site.type(2).equals(site.type(1).parts().get(0));
    }
}
