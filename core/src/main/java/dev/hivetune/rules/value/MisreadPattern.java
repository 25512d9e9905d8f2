package dev.hivetune.rules.value;

import dev.hivetune.catalog.EngineFamily;
import dev.hivetune.catalog.Functions;
import dev.hivetune.dialect.SparkSetting;
import dev.hivetune.rewrite.Excerpt;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.StatementRule;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** A separator is a regular expression, and a string literal loses a single backslash before the expression is read. */
@Manual(what = """
        A separator or other plain text where the function takes a regular expression.
        """, why = """
        `split`, `str_to_map`, `regexp_replace`, `regexp_extract` and `RLIKE` take Java's regular expressions.

        | Written | Means | Write |
        |---|---|---|
        | `'\\|'`, `'\\|\\|'` | The empty string, which matches between any two characters | `'[\\|]'` |
        | `'.'` | Any character | `'[.]'` |
        | `'$'`, `'^'` | The end or the start | `'[$]'`, `'\\\\^'` |
        | `'*'`, `'+'`, `'?'`, `'('`, `'['` | An invalid pattern: the query fails | `'[*]'` |
        | `'\\.'`, `'\\d'`, `'\\s'` | `.`, `d`, `s`: the string literal drops the backslash | `'\\\\.'`, `'\\\\d'` |
        """, safety = """
        Only suggested, since the fix changes the result. Not reported: a choice of separators such as `',|;'`, a
        pattern with a placeholder, and a `regexp_replace` that masks each character or adds text at one end.
        """)
public final class MisreadPattern implements StatementRule {
    private static final Set<String> SPLITTERS = Set.of("split", "str_to_map");
    private static final Set<String> MATCHERS = Set.of("regexp_replace", "regexp_extract", "regexp_extract_all");

    /** A backslash that no other one escapes, before the letter of a class. */
    private static final Pattern LOST_BACKSLASH = Pattern.compile("(?<!\\\\)(?:\\\\\\\\)*+(\\\\[dDsSwW])");

    private static final Pattern STRUCTURE = Pattern.compile("[\\\\\\[({*+?]");

    @Override
    public String name() {
        return "misread-pattern";
    }

    @Override
    public Set<EngineFamily> engines() {
        return EnumSet.allOf(EngineFamily.class);
    }

    @Override
    public List<Finding> inspect(ScriptStatement statement, Optional<String> forcedStrategy) {
        List<Finding> findings = new ArrayList<>();
        for (Expression.Call call : statement.bindings().calls()) {
            boolean splits = SPLITTERS.contains(call.name());
            if ((splits || MATCHERS.contains(call.name()))
                    && statement.functions().kindOf(call) != Functions.Kind.UNKNOWN) {
                call.arguments().stream()
                        .skip(1)
                        .limit(call.name().equals("str_to_map") ? 2 : 1)
                        .flatMap(argument ->
                                inspect(statement, argument, call.name(), splits || removesText(call)).stream())
                        .forEach(findings::add);
            }
        }
        for (Expression.Operation test : statement.bindings().all(Expression.Operation.class)) {
            if (test.operator() == Operator.RLIKE) {
                inspect(statement, test.operands().get(1), "RLIKE", false).ifPresent(findings::add);
            }
        }
        return findings;
    }

    /** Any character may well be masked, and either end may get more text. Neither is then taken for a separator. */
    private static boolean removesText(Expression.Call call) {
        if (!call.name().equals("regexp_replace") || call.arguments().size() != 3) {
            return false;
        }
        String pattern = text(call.arguments().get(1)).orElse("");
        Optional<String> replacement = text(call.arguments().get(2));
        return pattern.matches("\\|+")
                || (pattern.equals(".")
                        && replacement
                                .filter(other -> other.matches("[-_,/: ]?"))
                                .isPresent())
                || (pattern.matches("[$^]")
                        && replacement.filter(String::isEmpty).isPresent());
    }

    private static Optional<String> text(Expression expression) {
        return expression.withoutParentheses() instanceof Expression.Literal literal
                        && literal.kind() == Expression.Literal.Kind.STRING
                        && !Placeholders.occurIn(literal.value())
                ? Optional.of(literal.value())
                : Optional.empty();
    }

    private static Optional<Finding> inspect(
            ScriptStatement statement, Expression argument, String function, boolean isSeparator) {
        Optional<String> text = text(argument);
        if (text.isEmpty()) {
            return Optional.empty();
        }
        String pattern = text.get();
        String written = statement.source().text(argument.withoutParentheses().span());
        boolean isRaw = !written.startsWith("'") && !written.startsWith("\"");
        if (written.contains("\\")
                && (isRaw
                        || statement
                                .settings()
                                .get(SparkSetting.VERBATIM_STRINGS)
                                .isPresent())) {
            return Optional.empty();
        }
        Matcher lost = LOST_BACKSLASH.matcher(written);
        if (lost.find()) {
            return Optional.of(Finding.warning(
                    argument.span(),
                    "the string literal drops the backslash of " + lost.group(1) + ", so " + function
                            + " looks for the letter " + lost.group(1).charAt(1),
                    "write \\" + lost.group(1)));
        }
        return misreading(pattern, isSeparator)
                .map(reading -> Finding.warning(
                        argument.span(),
                        function + " takes a regular expression, and " + Excerpt.of(statement, argument) + " "
                                + reading,
                        pattern.length() <= 4
                                ? "for the text itself write " + Expression.Literal.quoted(escaped(pattern))
                                : "put \\\\ before each special character that is meant literally"));
    }

    private static Optional<String> misreading(String pattern, boolean isSeparator) {
        if (pattern.length() <= 4 && !compiles(pattern)) {
            return Optional.of("is not a valid one, so the query fails");
        }
        if (!isSeparator || pattern.isEmpty() || STRUCTURE.matcher(pattern).find()) {
            return Optional.empty();
        }
        List<String> choices = List.of(pattern.split("\\|", -1));
        if (choices.contains("")) {
            return Optional.of("matches between any two characters");
        } else if (choices.stream().anyMatch(choice -> choice.matches("\\.+"))) {
            return Optional.of("matches any character");
        } else if (choices.size() == 2 && choices.get(0).equals(choices.get(1))) {
            return Optional.of("matches what stands on either side of the bar, and not the bar");
        }
        return pattern.matches("\\W*[$^]\\W*") ? Optional.of("matches only at an end of the text") : Optional.empty();
    }

    private static boolean compiles(String pattern) {
        try {
            return Pattern.compile(pattern).pattern().equals(pattern);
        } catch (PatternSyntaxException e) {
            return false;
        }
    }

    /** Brackets where they serve, since no shell or client takes them away as it does a backslash. */
    private static String escaped(String text) {
        return text.replaceAll("[\\\\^\\[\\]]", "\\\\$0").replaceAll("[|.$*+?(){}]", "[$0]");
    }
}
