package dev.hivetune.generate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.hivetune.generate.DeclaredConstraint.Kind;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ServerConstraintsTest {
    private static final List<DeclaredConstraint> LISTED = ServerConstraints.in("""
            id\tint\t
            Detailed Table Information\tTable(tableName:t, dbName:web)
            Constraints\tPrimary Key for web.t:[id,part], Constraint Name: pk
            Default Constraints for web.t:[ {Constraint Name: dc_1, (Column Name: note, Default Value: '{a}, (b)')}, \
            {Constraint Name: dc_2, (Column Name: id, Default Value: 4)}]
            Check Constraints for web.t:[ {Constraint Name: ck, (Column Name: id, Check Expression : `id` > 0
              AND `id` < 9)}]
            """);

    @Test
    void anExpressionMayHoldBracketsAndLineEnds() {
        assertThat(LISTED)
                .extracting(DeclaredConstraint::kind, DeclaredConstraint::columns, DeclaredConstraint::expression)
                .containsExactly(
                        tuple(Kind.PRIMARY_KEY, List.of("id", "part"), ""),
                        tuple(Kind.DEFAULT, List.of("note"), "'{a}, (b)'"),
                        tuple(Kind.DEFAULT, List.of("id"), "4"),
                        tuple(Kind.CHECK, List.of("id"), "`id` > 0\n  AND `id` < 9"));
    }

    @Test
    void optionsAreFoundByNameAndThoseOfADefaultByItsColumn() {
        String ddl = """
                CREATE TABLE `web`.`t`(`id` int)
                ALTER TABLE `web`.`t` ADD CONSTRAINT `pk` PRIMARY KEY (`id`,`part`) DISABLE NOVALIDATE RELY;
                ALTER TABLE `t`.`t` CHANGE COLUMN `id` `id` int CONSTRAINT DEFAULT 4 ENABLE NOVALIDATE NORELY;
                """;

        assertThat(LISTED.stream().map(constraint -> ServerConstraints.optionsOf(constraint, ddl)))
                .containsExactly(
                        Optional.of("DISABLE NOVALIDATE RELY"),
                        Optional.empty(),
                        Optional.of("ENABLE NOVALIDATE NORELY"),
                        Optional.empty());
    }
}
