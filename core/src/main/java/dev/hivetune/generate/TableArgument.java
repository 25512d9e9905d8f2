package dev.hivetune.generate;

import static java.util.stream.Collectors.joining;

import dev.hivetune.catalog.TableName;
import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A table's name as the user gave it. Without a database it means the session's current one. */
public record TableArgument(Optional<String> database, String name) {
    private static final String PART = "(?:[\\p{L}\\p{N}_]|\\$\\{[\\w:.-]+})++";
    private static final Pattern FORM = Pattern.compile("(?:(`?)(" + PART + ")\\1\\.)?(`?)(" + PART + ")\\3");

    public static TableArgument parse(String text) {
        Matcher form = FORM.matcher(text);
        if (!form.matches()) {
            throw new GenerationException(Expression.Literal.quoted(text)
                    + " is not a table's name; write TABLE or DATABASE.TABLE in letters, digits and _");
        }
        return new TableArgument(
                Optional.ofNullable(form.group(2)).map(Placeholders::lowerCaseAround),
                Placeholders.lowerCaseAround(form.group(4)));
    }

    TableName resolvedIn(String currentDatabase) {
        return new TableName(database.orElse(currentDatabase), name);
    }

    public String quoted() {
        return database.map(part -> Name.quoted(part) + ".").orElse("") + Name.quoted(name);
    }

    /** The statement that sets table properties, without a line end. */
    String setProperties(List<Map.Entry<String, String>> properties) {
        return properties.stream()
                .map(property -> Expression.Literal.quoted(property.getKey()) + " = "
                        + Expression.Literal.quoted(property.getValue()))
                .collect(joining(", ", "ALTER TABLE " + quoted() + " SET TBLPROPERTIES (", ");"));
    }

    String unsetProperties(List<String> keys) {
        return keys.stream()
                .map(Expression.Literal::quoted)
                .collect(joining(", ", "ALTER TABLE " + quoted() + " UNSET TBLPROPERTIES (", ");"));
    }

    @Override
    public String toString() {
        return database.map(part -> part + ".").orElse("") + name;
    }
}
