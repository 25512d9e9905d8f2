package dev.hivetune.rules.dedup;

import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Select;
import dev.hivetune.syntax.tree.Window;
import java.util.Optional;

/** What a window function's OVER says, with any named window filled in. */
final class NamedWindows {
    private NamedWindows() {}

    /** Empty for a call without OVER. */
    static Optional<Window> of(Expression.Call call, Select select) {
        return call.over()
                .map(window -> resolved(window, select, select.windows().size()));
    }

    private static Window resolved(Window window, Select select, int stepsLeft) {
        return select.windows().stream()
                .filter(named -> stepsLeft > 0
                        && window.base()
                                .map(Name::key)
                                .equals(Optional.of(named.name().key())))
                .findFirst()
                .map(named -> resolved(named.window(), select, stepsLeft - 1))
                .map(base -> new Window(
                        window.span(),
                        Optional.empty(),
                        window.partitionBy().isEmpty() ? base.partitionBy() : window.partitionBy(),
                        window.orderBy().isEmpty() ? base.orderBy() : window.orderBy(),
                        window.frame().or(base::frame)))
                .orElse(window);
    }
}
