package dev.hivetune.verify.script;

import static java.util.Objects.requireNonNull;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.SavedSettings;
import dev.hivetune.catalog.Settings;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.VariableReference;
import dev.hivetune.syntax.parse.Lexeme;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * A placeholder where it stands in a script.
 *
 * @param expansion its text with all known values substituted, be they from the command line or the script's own SET
 */
record PlaceholderSite(Span span, String expansion, Place place, boolean bare) {
    enum Place {
        TEXT,
        NAME,
        VALUE
    }

    private static final Set<String> BEFORE_A_NAME =
            Set.of("from", "join", "table", "into", "exists", "use", "view", "as", "database", ".");

    static List<PlaceholderSite> in(Source source, Settings start) {
        if (!Placeholders.occurIn(source.text())) {
            return List.of();
        }
        List<PlaceholderSite> sites = new ArrayList<>();
        Catalog session = new Catalog(start);
        Statements statements = Statements.of(source);
        for (int i = 0; i < statements.size(); i++) {
            if (Placeholders.occurIn(statements.text(i))
                    && !(statements.changesSession(i) && SavedSettings.savesOrRestores(statements.statement(i)))) {
                sites.addAll(in(statements, i, session.settings()));
            }
            if (statements.changesSession(i)) {
                session.apply(statements.statement(i));
            }
        }
        return sites;
    }

    private static List<PlaceholderSite> in(Statements statements, int index, Settings settings) {
        Source source = statements.source();
        List<Lexeme> lexemes = Lexeme.in(source, statements.spans().get(index)).stream()
                .filter(lexeme -> lexeme.kind() != Lexeme.Kind.COMMENT)
                .toList();
        List<PlaceholderSite> sites = new ArrayList<>();
        for (int i = 0; i < lexemes.size(); i++) {
            for (Span span : Placeholders.spansIn(source, lexemes.get(i).span())) {
                sites.add(new PlaceholderSite(
                        span,
                        settings.substitute(source.text(span)),
                        placeOf(source, lexemes, i),
                        lexemes.get(i).kind() == Lexeme.Kind.PLACEHOLDER));
            }
        }
        return sites;
    }

    private static Place placeOf(Source source, List<Lexeme> lexemes, int index) {
        IntFunction<String> text = i -> i < 0 || i >= lexemes.size()
                ? ""
                : source.text(lexemes.get(i).span()).toLowerCase(Locale.ROOT);
        if (text.apply(index).startsWith("'")
                || text.apply(index).startsWith("\"")
                || text.apply(0).equals("set")) {
            return Place.TEXT;
        }
        boolean isWholeName = BEFORE_A_NAME.contains(text.apply(index - 1))
                || text.apply(index + 1).equals(".");
        return lexemes.get(index).kind() == Lexeme.Kind.PLACEHOLDER && isWholeName ? Place.NAME : Place.VALUE;
    }

    /** The names of the variables in it that have no value. */
    List<String> unknowns() {
        Source text = new Source("", expansion);
        return holes(text).map(hole -> nameOf(text.text(hole))).toList();
    }

    Edit filled(Map<String, String> values) {
        Source text = new Source("", expansion);
        List<Edit> edits = holes(text)
                .map(hole -> new Edit(hole, requireNonNull(values.get(nameOf(text.text(hole))))))
                .toList();
        return new Edit(span, new Edits(edits).applyTo(text));
    }

    private static Stream<Span> holes(Source text) {
        return Placeholders.spansIn(text, new Span(0, text.text().length())).stream();
    }

    /** {@code ${x}} and {@code ${hivevar:x}} are one variable, as are {@code {{ds}}} and {@code {{ ds }}}. */
    private static String nameOf(String placeholder) {
        if (!placeholder.startsWith("${")) {
            return placeholder.replace(" ", "");
        }
        return VariableReference.parse(placeholder.substring(2, placeholder.length() - 1))
                .qualifiedName();
    }
}
