package dev.hivetune.plan;

import dev.hivetune.catalog.Settings;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** With quoted identifiers switched off, a name in backticks is a regular expression that picks columns. */
final class ColumnPatterns {
    private static final Pattern PLAIN_NAME = Pattern.compile("\\w+");

    private ColumnPatterns() {}

    /** Present for a select item that is such a pattern, and matches something. */
    static Optional<Columns> expand(Expression item, Scope scope, Settings settings) {
        if (!settings.readsColumnPatterns()) {
            return Optional.empty();
        }
        if (item instanceof Expression.Field field && field.base() instanceof Expression.Identifier table) {
            return matching(field.name(), scope.known(Optional.of(table.name().key())));
        }
        return item instanceof Expression.Identifier identifier
                ? matching(identifier.name(), scope.known(Optional.empty()))
                : Optional.empty();
    }

    private static Optional<Columns> matching(Name name, List<Column> candidates) {
        if (PLAIN_NAME.matcher(name.text()).matches()) {
            return Optional.empty();
        }
        try {
            Predicate<String> matches =
                    Pattern.compile(name.text(), Pattern.CASE_INSENSITIVE).asMatchPredicate();
            List<Column> chosen = candidates.stream()
                    .filter(column -> matches.test(column.name()))
                    .map(column -> column.passedAs(column.name()))
                    .toList();
            return chosen.isEmpty() ? Optional.empty() : Optional.of(Columns.closed(chosen));
        } catch (PatternSyntaxException notAPattern) {
            return Optional.empty();
        }
    }
}
