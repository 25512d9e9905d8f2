package dev.hivetune.syntax.parse.build;

import static dev.hivetune.syntax.parse.build.Spans.span;
import static dev.hivetune.syntax.parse.build.Terminals.each;

import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.grammar.HiveQlParser.PrimitiveTypeContext;
import dev.hivetune.syntax.grammar.HiveQlParser.StructFieldContext;
import dev.hivetune.syntax.grammar.HiveQlParser.StructTypeContext;
import dev.hivetune.syntax.grammar.HiveQlParser.TypeContext;
import dev.hivetune.syntax.grammar.HiveQlParser.ZonedTypeContext;
import dev.hivetune.syntax.tree.TypeName;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Builds a type, in the spelling of Hive's metastore. */
final class TypeBuilder {
    private static final Set<String> PRIMITIVE_TYPES = Set.of(
            "boolean",
            "tinyint",
            "smallint",
            "int",
            "bigint",
            "float",
            "double",
            "decimal",
            "string",
            "varchar",
            "char",
            "binary",
            "date",
            "datetime",
            "timestamp",
            "void");

    /** Spark's other names for types, with Hive's. */
    private static final Map<String, String> SPARK_TYPES = Map.of(
            "byte",
            "tinyint",
            "short",
            "smallint",
            "long",
            "bigint",
            "timestamp_ntz",
            "timestamp",
            "timestamp_ltz",
            "timestamp");

    private static final String ZONED_TIMESTAMP = "timestamp with local time zone";

    private final Terminals terminals;

    TypeBuilder(Terminals terminals) {
        this.terminals = terminals;
    }

    TypeName type(TypeContext context) {
        String declared = typeText(context);
        return new TypeName(span(context), Placeholders.lowerCaseAround(declared), declared);
    }

    private String typeText(TypeContext context) {
        if (context instanceof PrimitiveTypeContext primitive) {
            return primitiveText(primitive);
        }
        if (context instanceof ZonedTypeContext) {
            return ZONED_TIMESTAMP;
        }
        context.getRuleContexts(StructFieldContext.class).stream()
                .filter(field -> field.COLON() == null)
                .forEach(field -> terminals
                        .notes()
                        .sparkOnly(span(field), "a field without a colon", "Hive needs one before the type"));
        List<String> parts = context instanceof StructTypeContext struct
                ? each(
                        struct.structField(),
                        field -> terminals.name(field.anyName()).text() + ":" + typeText(field.type()))
                : each(context.getRuleContexts(TypeContext.class), this::typeText);
        return terminals.name(context).key() + "<" + String.join(",", parts) + ">";
    }

    private String primitiveText(PrimitiveTypeContext context) {
        String written = terminals.name(context).key();
        String inHive = SPARK_TYPES.get(written);
        if (inHive != null) {
            terminals.notes().sparkOnly(span(context), "the type " + written, "Hive has " + inHive);
            return inHive;
        }
        String name =
                switch (written) {
                    case "integer" -> "int";
                    case "real" -> "float";
                    case "dec", "numeric" -> "decimal";
                    case "timestamplocaltz" -> ZONED_TIMESTAMP;
                    default -> written;
                };
        if (name.equals(written) && !PRIMITIVE_TYPES.contains(name) && context.PLACEHOLDER() == null) {
            throw new SyntaxException(span(context), "Hive has no type " + written);
        }
        List<String> sizes = each(context.count(), count -> terminals.text(count.getStart()));
        if (name.equals("decimal")) {
            return "decimal(" + (sizes.isEmpty() ? "10" : sizes.get(0)) + "," + (sizes.size() < 2 ? "0" : sizes.get(1))
                    + ")";
        }
        boolean hasLength = name.equals("char") || name.equals("varchar");
        if (sizes.size() != (hasLength ? 1 : 0)) {
            throw new SyntaxException(span(context), name + (hasLength ? " needs one length" : " takes no length"));
        }
        return hasLength ? name + "(" + sizes.get(0) + ")" : name;
    }
}
