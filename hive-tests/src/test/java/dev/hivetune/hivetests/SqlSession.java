package dev.hivetune.hivetests;

import dev.hivetune.hivetests.HiveSession.Answer;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A session on a {@link TestServer}. A statement that fails throws an {@link AssertionError}, whose cause has the server's message. */
public interface SqlSession extends AutoCloseable {
    /** Empty for a statement that has no answer. */
    Optional<Answer> execute(String sql);

    /** The answers of the script's queries, in order. */
    default List<Answer> run(String script) {
        Source source = new Source("script", script);
        List<Answer> answers = new ArrayList<>();
        for (Statement statement : ScriptParser.parse(source).statements()) {
            execute(source.text(statement.span())).ifPresent(answers::add);
        }
        return answers;
    }

    @Override
    void close();
}
