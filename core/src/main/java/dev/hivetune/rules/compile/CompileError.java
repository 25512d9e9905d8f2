package dev.hivetune.rules.compile;

import dev.hivetune.catalog.EngineFamily;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.Rule;
import dev.hivetune.rewrite.script.BoundScript;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Lazy;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What the engine's analyzer would refuse. Each check reports only where no missing DDL or placeholder could make it wrong. */
@Manual(what = """
        A statement that parses, but that the target would refuse to compile.
        """, why = """
        | Fault | Example |
        |---|---|
        | A column, a struct's field, a table's alias or a window that is not there | `SELECT buyr FROM orders` |
        | A name that two tables have, or on Hive an alias that is given twice | `SELECT id FROM a JOIN b ON …` |
        | A column that is neither grouped nor aggregated | `SELECT buyer, amount … GROUP BY buyer` |
        | An aggregate or a window in `WHERE`, `ON`, `GROUP BY` or another aggregate | `WHERE count(*) > 1` |
        | A misspelt built-in function | `nvll(buyer, 0)` |
        | Too few or too many columns for an `INSERT`, a `UNION`, a view or a subquery | `x IN (SELECT a, b …)` |
        | An `INSERT` that names a column or a partition column which its table lacks | `PARTITION (dya = '1')` |
        | A new table or view with two columns of one name | `CREATE TABLE t AS SELECT a.id, b.id …` |
        | On Hive, `SORT BY` or `DISTRIBUTE BY` a column that is not selected | `SELECT a FROM t SORT BY b` |
        | On Hive 4 and Spark, a dot inside backticks | `` CREATE TABLE `db.t` `` |

        Names are resolved as the target does it: Spark takes an alias or a position in `GROUP BY`, and Hive does not.
        Without a target, Hive 4 is assumed.
        """, safety = """
        Nothing is rewritten. Types are not checked, nor the number of a function's arguments. Not reported:

        - A table without DDL, which may have any column. A subquery's own select list counts as DDL.
        - A placeholder that may stand for a name, or for a list of columns or keys.
        - An unknown function, which may be a UDF, unless it is one typo away from a common built-in one and no
          `ADD JAR` or `source` comes before it.
        - A table that an earlier statement, which hivetune could not read, may have changed.

        If the DDL is older than the table, update it or give [statistics](../reference/statistics.md).
        """)
public final class CompileError implements Rule {
    public static final String POSITION_AS_CONSTANT =
            "Hive takes a number in GROUP BY for a constant, and so refuses the columns that it was to group";

    @Override
    public String name() {
        return "compile-error";
    }

    @Override
    public Set<EngineFamily> engines() {
        return EnumSet.allOf(EngineFamily.class);
    }

    @Override
    public List<Finding> inspect(BoundScript script, Optional<String> forcedStrategy) {
        Lazy<UnreadStatements> unread = new Lazy<>(() -> new UnreadStatements(script.syntax()));
        List<Finding> findings = new ArrayList<>(DottedTables.in(script));
        for (ScriptStatement statement : script.statements()) {
            List<Finding> errors = errors(statement);
            if (!errors.isEmpty() && !unread.get().mayHaveChangedTablesOf(statement)) {
                findings.addAll(errors);
            }
            List<Finding> calls = MisspeltFunctions.in(statement);
            if (!calls.isEmpty() && !unread.get().mayHaveAddedFunctionsFor(statement)) {
                findings.addAll(calls);
            }
        }
        return findings;
    }

    /** A wrong name makes wrong groups and counts too, so those are looked at only where the names are right. */
    private static List<Finding> errors(ScriptStatement statement) {
        if (statement.bound().results().isEmpty()) {
            return ColumnCounts.ofDefinition(statement);
        }
        List<Relation> relations = compiled(statement);
        List<Finding> found = new ArrayList<>(new NameErrors(statement).in(relations));
        if (found.isEmpty()) {
            Blocks.in(relations).forEach(block -> found.addAll(new GroupingErrors(statement, block).all()));
            found.addAll(new ColumnCounts(statement).in(relations));
            found.addAll(InsertErrors.in(statement));
        }
        return found.size() > 1 ? found.stream().distinct().toList() : found;
    }

    /** Without the inside of views, which is another text, and without the CTEs that nothing reads, which Hive skips. */
    private static List<Relation> compiled(ScriptStatement statement) {
        return Relation.withDescendants(
                statement.bound().results(),
                relation -> !(relation instanceof Relation.Nested nested && nested.view()));
    }
}
