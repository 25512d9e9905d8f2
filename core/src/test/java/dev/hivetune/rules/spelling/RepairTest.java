package dev.hivetune.rules.spelling;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.catalog.Target;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import java.util.List;
import org.junit.jupiter.api.Test;

class RepairTest {
    @Test
    void aRepairedStatementMustParseOnItsOwnEngine() {
        String sql = "select a\uFF0Cb from (select a, b from t)";
        Repair repair = new Repair(
                new Source("script", sql),
                new Span(0, sql.length()),
                new Edits(List.of(new Edit(new Span(8, 9), ","))));

        assertThat(repair.holds(Target.SPARK3)).isTrue();
        assertThat(repair.holds(Target.HIVE4)).isFalse();
    }
}
