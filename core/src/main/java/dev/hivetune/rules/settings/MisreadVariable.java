package dev.hivetune.rules.settings;

import static java.util.stream.Collectors.toMap;

import dev.hivetune.catalog.Settings;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.StatementRule;
import dev.hivetune.rewrite.build.Comments;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Lazy;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.VariableReference;
import dev.hivetune.syntax.VariableReference.Namespace;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.MatchResult;

/** {@code SET x=1} makes a setting, which only {@code ${hiveconf:x}} reads. Hive leaves {@code ${x}} in the text, silently. */
@Manual(what = """
        A name set as a hiveconf and read as a hivevar, or the other way round.
        """, why = """
        `SET day=1` and `--hiveconf day=1` make a setting, which only `${hiveconf:day}` reads. `${day}` reads
        a hivevar. Hive leaves a name without a value in the text, so inside a string there is no error: the
        filter compares with the text `${day}` and matches nothing.
        """, safety = """
        Nothing is rewritten, since a scheduler may also fill in `${day}`. Tell hivetune so with `--hivevar`.
        A script that says `SET day=${day}` is not reported.
        """)
public final class MisreadVariable implements StatementRule {
    @Override
    public String name() {
        return "misread-variable";
    }

    @Override
    public boolean mayConcern(ScriptStatement statement) {
        Settings settings = statement.settings();
        return !(settings.configuration().isEmpty() && settings.variables().isEmpty())
                && statement.source().text(statement.syntax().span()).contains("${");
    }

    @Override
    public List<Finding> inspect(ScriptStatement statement, Optional<String> forcedStrategy) {
        Source source = statement.source();
        Span span = statement.syntax().span();
        Lazy<NavigableMap<Integer, Span>> comments = new Lazy<>(() -> Comments.in(source, span).stream()
                .collect(toMap(Span::start, comment -> comment, (first, second) -> first, TreeMap::new)));
        Map<String, Finding> findings = new LinkedHashMap<>();
        VariableReference.PATTERN
                .matcher(source.text())
                .region(span.start(), span.end())
                .results()
                .forEach(use -> finding(statement.settings(), use)
                        .filter(finding -> !isInside(comments.get(), finding.span()))
                        .ifPresent(finding -> findings.putIfAbsent(use.group(), finding)));
        return List.copyOf(findings.values());
    }

    private static boolean isInside(NavigableMap<Integer, Span> comments, Span place) {
        Map.Entry<Integer, Span> nearest = comments.floorEntry(place.start());
        return nearest != null && nearest.getValue().contains(place);
    }

    /** {@code SET x=${x}} shows that a value for {@code ${x}} comes from outside. */
    private static Optional<Finding> finding(Settings settings, MatchResult use) {
        VariableReference reference = VariableReference.parse(use.group(1));
        boolean readsSetting = reference.namespace() == Namespace.HIVECONF;
        String name = reference.name();
        String other = (readsSetting ? settings.variables() : settings.configuration()).get(name);
        boolean mayBeConfused = (readsSetting || reference.namespace() == Namespace.HIVEVAR) && !name.contains(":");
        if (!mayBeConfused || other == null || settings.valueOf(reference).isPresent() || other.contains(name + "}")) {
            return Optional.empty();
        }
        return Optional.of(Finding.error(
                new Span(use.start(), use.end()),
                name + " was set as a " + (readsSetting ? "hivevar" : "hiveconf") + ", but " + use.group() + " reads a "
                        + (readsSetting ? "hiveconf" : "hivevar") + ", so Hive leaves that text as it is",
                readsSetting
                        ? "write ${hivevar:" + name + "}"
                        : "write ${hiveconf:" + name + "}, or set it with SET hivevar:" + name + "=…"));
    }
}
