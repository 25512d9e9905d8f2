package dev.hivetune.rules.compile;

import dev.hivetune.catalog.Functions;
import dev.hivetune.catalog.Target;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.tree.Expression;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** A metastore may hold a function of any name, so only a name that is one typo away from a built-in one counts as wrong. */
final class MisspeltFunctions {
    /** Users' functions are often a built-in one's name with a digit or an underscore, or are in a database. */
    private static final Pattern VARIANT = Pattern.compile(".*[0-9_]|_.*|.*\\..*|(st|ds)_.*");

    /** Words that are a letter away from a built-in function, and that are common names of user-defined functions. */
    private static final Set<String> WORDS = Set.of(
            "aug",
            "days",
            "hours",
            "iff",
            "mad",
            "minutes",
            "mix",
            "months",
            "ngram",
            "pad",
            "seconds",
            "sentence",
            "sim",
            "sub",
            "uid",
            "years");

    /** They are written so often that a name near one is more likely a typo than a function, however short. */
    private static final Set<String> EVERYDAY = Set.of("avg", "count", "max", "min", "nvl", "sum");

    private MisspeltFunctions() {}

    static List<Finding> in(ScriptStatement statement) {
        List<Finding> findings = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        Functions functions = statement.functions();
        for (Expression.Call call : statement.bindings().calls()) {
            if (functions.kindOf(call) == Functions.Kind.UNKNOWN && seen.add(call.name())) {
                meant(call.name(), functions)
                        .ifPresent(meant -> findings.add(Finding.error(
                                call.function().span(),
                                statement.engineName() + " has no function " + call.name(),
                                "did you mean " + meant + "?")));
            }
        }
        return findings;
    }

    private static Optional<String> meant(String name, Functions functions) {
        if (mayBeUsers(name, functions)) {
            return Optional.empty();
        }
        return functions.ofEngine().keySet().stream()
                .filter(builtIn -> isTypoOf(name, builtIn))
                .max(Comparator.comparingInt(String::length).thenComparing(Comparator.reverseOrder()));
    }

    private static boolean mayBeUsers(String name, Functions functions) {
        return functions.userDefined().contains(name)
                || Placeholders.occurIn(name)
                || VARIANT.matcher(name).matches()
                || WORDS.contains(name)
                || functions.on(Target.ANY_SPARK).ofEngine().containsKey(name)
                || Functions.builtIn().containsKey(name);
    }

    /** Another letter in a short name, or one more at either end, makes another word: {@code aes}, {@code xsum}, {@code splits}. */
    private static boolean isTypoOf(String written, String builtIn) {
        if (Math.abs(written.length() - builtIn.length()) > 1 || builtIn.length() < 3) {
            return false;
        }
        int start = 0;
        int shorter = Math.min(written.length(), builtIn.length());
        while (start < shorter && written.charAt(start) == builtIn.charAt(start)) {
            start++;
        }
        if (written.length() < builtIn.length()) {
            return (builtIn.length() > 3 || EVERYDAY.contains(builtIn))
                    && builtIn.startsWith(written.substring(start), start + 1);
        }
        if (written.length() > builtIn.length()) {
            boolean isDoubled = start > 0 && written.charAt(start) == written.charAt(start - 1);
            boolean isInside = start > 0 && start < shorter && builtIn.length() > 4;
            return (isDoubled || isInside) && written.startsWith(builtIn.substring(start), start + 1);
        }
        boolean isSwapped = start + 1 < shorter
                && written.charAt(start) == builtIn.charAt(start + 1)
                && written.charAt(start + 1) == builtIn.charAt(start)
                && written.endsWith(builtIn.substring(start + 2));
        return isSwapped
                || ((builtIn.length() > (start > 0 ? 4 : 6) || EVERYDAY.contains(builtIn))
                        && written.endsWith(builtIn.substring(start + 1)));
    }
}
