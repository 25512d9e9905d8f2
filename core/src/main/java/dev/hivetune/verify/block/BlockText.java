package dev.hivetune.verify.block;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Target;
import dev.hivetune.plan.Binder;
import dev.hivetune.plan.Relation;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.Lexeme;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** One form of a block, as text that is parsed once, and the edits that let more rows through it. */
final class BlockText {
    /** A bound in HAVING above this is lowered on both sides, so that groups of a few rows can pass it. */
    private static final String HIGHEST_BOUND = "3";

    private final Source source;

    /** Each after those inside it. */
    private final List<Select> blocks;

    BlockText(String text, Target target) {
        this.source = new Source("", text);
        this.blocks = Binder.bind(ScriptParser.parse(source), new Catalog(Settings.of(target))).stream()
                .flatMap(statement -> statement.blocks().stream())
                .map(Relation.Block::syntax)
                .toList();
    }

    /** The tokens of FROM and WHERE. */
    static List<String> inputClauses(Source text, Select select) {
        return Stream.concat(
                        select.from().stream().map(Select.From::span),
                        select.where().stream().map(Select.Condition::span))
                .flatMap(span -> Lexeme.in(text, span).stream())
                .filter(lexeme -> lexeme.kind() != Lexeme.Kind.COMMENT)
                .map(lexeme -> text.text(lexeme.span()))
                .toList();
    }

    /** The edits that put one FROM clause wherever these clauses stand. */
    List<Edit> replacing(List<String> clauses, String from) {
        List<Edit> edits = new ArrayList<>();
        readersOf(clauses).forEach(select -> {
            edits.add(new Edit(select.from().orElseThrow().span(), from));
            select.where().ifPresent(where -> edits.add(new Edit(where.span(), "")));
        });
        return edits;
    }

    boolean readsThrough(List<String> clauses) {
        return readersOf(clauses).findAny().isPresent();
    }

    /** The text of the LIMIT, and the high bounds. Both forms may be made easier to pass only if these are the same. */
    List<String> hurdles() {
        return easing().stream().map(edit -> source.text(edit.span())).toList();
    }

    List<Edit> easing() {
        if (blocks.isEmpty()) {
            return List.of();
        }
        Select outermost = blocks.get(blocks.size() - 1);
        return Stream.concat(
                        outermost.arrangement().limit().stream().map(limit -> new Edit(limit.span(), "")),
                        outermost.having().stream()
                                .flatMap(having -> highBounds(having.expression()))
                                .map(bound -> new Edit(bound, HIGHEST_BOUND)))
                .toList();
    }

    /** An edit inside a clause that another replaces is dropped. */
    String edited(List<Edit> edits) {
        List<Edit> outermost = new ArrayList<>();
        for (Edit edit : edits.stream()
                .sorted(Comparator.comparingInt(edit -> edit.span().start()))
                .toList()) {
            if (outermost.isEmpty()
                    || !outermost.get(outermost.size() - 1).span().contains(edit.span())) {
                outermost.add(edit);
            }
        }
        return new Edits(outermost).applyTo(source);
    }

    private Stream<Select> readersOf(List<String> clauses) {
        return blocks.stream()
                .filter(select -> select.from().isPresent()
                        && inputClauses(source, select).equals(clauses));
    }

    /** The numbers that a condition compares with; not those inside its aggregates, which may have moved. */
    private static Stream<Span> highBounds(Expression condition) {
        if (!(condition.withoutParentheses() instanceof Expression.Operation operation)) {
            return Stream.empty();
        }
        return switch (operation.operator()) {
            case AND, OR, NOT -> operation.operands().stream().flatMap(BlockText::highBounds);
            case EQUAL, GREATER, GREATER_OR_EQUAL, LESS, LESS_OR_EQUAL, BETWEEN ->
                operation.operands().stream()
                        .filter(operand -> operand instanceof Expression.Literal literal
                                && literal.kind() == Expression.Literal.Kind.NUMBER
                                && literal.value().matches("\\d{2,}"))
                        .map(Expression::span);
            default -> Stream.empty();
        };
    }
}
