package dev.hivetune.verify.block;

import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Relation;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.syntax.tree.Query;
import java.util.Collections;
import java.util.Comparator;
import java.util.stream.Stream;

/** Whether a rewritten block still fits where it stands: one that parses alone may need parentheses there. */
public final class EditedStatement {
    private EditedStatement() {}

    public static boolean stillParses(BoundStatement statement, Relation.Block block, Edits edits) {
        Span edited = edits.hull(block.syntax().span());
        Edits shortened = new Edits(Stream.concat(edits.list().stream(), farOperands(statement, block, edited))
                .toList());
        String text = shortened.applyTo(
                statement.source(), edits.hull(statement.syntax().span()));
        return statement
                .settings()
                .target()
                .read(ScriptParser.parse(new Source("", text)))
                .syntaxErrors()
                .isEmpty();
    }

    /** Cuts a long UNION down to the block and a neighbour on each side, or it would be parsed once for each operand. */
    private static Stream<Edit> farOperands(BoundStatement statement, Relation.Block block, Span edited) {
        for (Relation relation : statement.relations()) {
            if (relation instanceof Relation.SetOperation chain
                    && chain.operands().get(indexAt(chain.syntax(), block)).equals(block)) {
                int own = indexAt(chain.syntax(), block);
                int last = chain.operands().size() - 1;
                return Stream.of(
                                between(chain.syntax(), 0, Math.max(0, own - 1)),
                                between(chain.syntax(), Math.min(own + 1, last), last))
                        .filter(cut -> cut.end() < edited.start() || cut.start() > edited.end())
                        .map(cut -> new Edit(cut, " "));
            }
        }
        return Stream.empty();
    }

    /** Of the last operand that starts no later than the block. */
    private static int indexAt(Query.SetOperation chain, Relation.Block block) {
        int found = Collections.binarySearch(
                chain.steps(),
                new Query.SetOperation.Step(Query.SetOperation.Kind.UNION, true, block.syntax()),
                Comparator.comparingInt(step -> step.operand().span().start()));
        return found >= 0 ? found + 1 : -found - 1;
    }

    /** From the end of one operand to the end of a later one. */
    private static Span between(Query.SetOperation chain, int from, int to) {
        return new Span(
                operand(chain, from).span().end(), operand(chain, to).span().end());
    }

    private static Query operand(Query.SetOperation chain, int index) {
        return index == 0 ? chain.first() : chain.steps().get(index - 1).operand();
    }
}
