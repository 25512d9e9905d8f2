package dev.hivetune.engine.local.execution;

import dev.hivetune.plan.Refusal;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Query;
import dev.hivetune.syntax.tree.Script;
import dev.hivetune.syntax.tree.Select;
import dev.hivetune.syntax.tree.Statement;

/**
 * Parses HiveQL that the catalog keeps, such as a view's query. It is set off by the length of the running statement,
 * so that a span in it is never taken for a place in that statement.
 */
public record StoredText(int offset) {
    public Query query(String text) {
        return ((Statement.QueryStatement) script(text).statements().get(0)).query();
    }

    public Expression expression(String text) {
        return ((Select) query("SELECT " + text)).items().get(0).expression();
    }

    Script script(String query) {
        Script script = ScriptParser.parse(new Source("<catalog>", " ".repeat(offset) + query));
        if (script.statements().size() != 1 || !(script.statements().get(0) instanceof Statement.QueryStatement)) {
            throw new Refusal(Span.at(offset + 1), "the catalog holds this, which is not a query: " + query);
        }
        return script;
    }
}
