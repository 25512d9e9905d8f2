package dev.hivetune.engine.local.query;

import dev.hivetune.catalog.Target;
import dev.hivetune.engine.local.duck.DuckSession;
import dev.hivetune.testing.RecordedAnswer;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The engine gives the rows that Hive 4 gave. */
class RecordedAnswersTest {
    @TestFactory
    Stream<DynamicTest> everyQueryGivesHivesRows() {
        DuckSession session = TablesInMemory.newSession();
        TablesInMemory tables = new TablesInMemory(session, Target.HIVE4, true);
        tables.run(RecordedAnswer.tables());
        return RecordedAnswer.TOPICS.stream()
                .flatMap(topic -> RecordedAnswer.on(topic).stream())
                .map(answer ->
                        DynamicTest.dynamicTest(answer.statement(), () -> answer.check(tables.run(answer.statement()))))
                .onClose(session::close);
    }
}
