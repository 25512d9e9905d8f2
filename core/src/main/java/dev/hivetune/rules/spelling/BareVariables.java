package dev.hivetune.rules.spelling;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.syntax.Typography;
import dev.hivetune.syntax.VariableReference;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;

/** Finds the variables whose values become SQL, as against those whose values land inside a string. */
final class BareVariables {
    private BareVariables() {}

    /** Those that the script uses, and never after an open quote of any shape on their line. */
    static Set<String> in(String script) {
        Map<String, Boolean> isAlwaysBare = new HashMap<>();
        script.lines().filter(line -> line.contains("${")).forEach(line -> {
            Optional<Character> open = Optional.empty();
            int read = 0;
            for (Matcher use = VariableReference.PATTERN.matcher(line); use.find(); read = use.end()) {
                for (int i = read; i < use.start(); i += line.charAt(i) == '\\' ? 2 : 1) {
                    Optional<Character> quote = Typography.quote(line.charAt(i));
                    open = open.isEmpty() ? quote : open.equals(quote) ? Optional.empty() : open;
                }
                VariableReference reference = VariableReference.parse(use.group(1));
                if (reference.namespace() == VariableReference.Namespace.HIVEVAR) {
                    isAlwaysBare.merge(reference.name(), open.isEmpty(), Boolean::logicalAnd);
                }
            }
        });
        return isAlwaysBare.entrySet().stream()
                .filter(Map.Entry::getValue)
                .map(Map.Entry::getKey)
                .collect(toSet());
    }
}
