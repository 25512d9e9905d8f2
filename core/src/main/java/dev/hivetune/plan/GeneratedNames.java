package dev.hivetune.plan;

import dev.hivetune.syntax.tree.Expression;
import java.util.List;
import java.util.Optional;

/** The names of a table function's columns where the query gives none. They depend on types, which binding lacks. */
public interface GeneratedNames {
    /** Empty if unknown. The input and the call's arguments are already bound. */
    List<String> of(Optional<Relation> input, Expression.Call function);
}
