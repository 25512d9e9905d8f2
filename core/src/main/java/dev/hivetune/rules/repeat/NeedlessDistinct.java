package dev.hivetune.rules.repeat;

import dev.hivetune.catalog.EngineFamily;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.properties.UniqueKeys;
import dev.hivetune.rewrite.Candidate;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.Proposal;
import dev.hivetune.rewrite.Severity;
import dev.hivetune.rewrite.StatementRule;
import dev.hivetune.rewrite.build.JoinChange;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.Lexeme;
import dev.hivetune.syntax.tree.Query;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** DISTINCT and UNION shuffle every column of every row, also where the query has made the rows distinct already. */
@Manual(what = """
        `SELECT DISTINCT` or `UNION` over rows that are distinct already.
        """, why = """
        Both group by the whole row, which is one more shuffle unless the engine notices. Spark notices a `DISTINCT` over
        groups, but not one over `row_number() = 1`, and no engine notices it of a `UNION`.
        """, safety = """
        Rows count as distinct where the query makes them so: by `GROUP BY`, `DISTINCT`, `row_number() = 1` or an
        aggregate of all rows, also through subqueries and through joins on unique keys. A primary key counts only if it says `RELY`.

        A `UNION` also needs a column in which each branch has a different constant, and keys that have one type in all
        branches, since a conversion could make two values one. Without DDL, that is known only of the same column of
        the same table.

        Left alone: grouping sets, whose NULLs can repeat a row, and the [hazards](../reference/targets.md#hazards) of the target.
        """)
public final class NeedlessDistinct implements StatementRule {
    private static final String DROP_DISTINCT = "drop-distinct";
    private static final String UNION_ALL = "union-all";

    @Override
    public String name() {
        return "needless-distinct";
    }

    @Override
    public Set<EngineFamily> engines() {
        return EnumSet.allOf(EngineFamily.class);
    }

    @Override
    public boolean mayConcern(ScriptStatement statement) {
        for (Relation relation : statement.bound().relations()) {
            if (UniqueKeys.removesDuplicates(relation)) {
                return statement.runsQuery();
            }
        }
        return false;
    }

    @Override
    public List<Finding> inspect(ScriptStatement statement, Optional<String> forcedStrategy) {
        // A view's blocks are in the plan, but not in the text.
        Set<Relation> written = Collections.newSetFromMap(new IdentityHashMap<>());
        written.addAll(statement.blocks());
        List<Finding> findings = new ArrayList<>();
        for (Relation relation : statement.bound().relations()) {
            if (!UniqueKeys.removesDuplicates(relation)) {
                continue;
            }
            if (relation instanceof Relation.Block block && written.contains(block) && isNeedless(block, statement)) {
                findings.add(ofDistinct(block, statement));
            } else if (relation instanceof Relation.SetOperation union
                    && written.contains(union.operands().get(0))
                    && new UnionOperands(statement.properties(), union).neverRepeatARow()) {
                findings.add(ofUnion(union.syntax(), statement));
            }
        }
        Collections.reverse(findings);
        return findings;
    }

    private static boolean isNeedless(Relation.Block block, ScriptStatement statement) {
        return statement.properties().uniqueKeys().isDistinctAnyway(block)
                && statement.bindings().problems().isEmpty()
                && !UnionOperands.hasBarePlaceholder(block);
    }

    private static Finding ofDistinct(Relation.Block block, ScriptStatement statement) {
        Candidate candidate = new Candidate(
                "the rows are not grouped a second time",
                List.of(new JoinChange.RemoveDistinct(block)),
                Optional.of(block),
                List.of("its rows being distinct"));
        Select select = block.syntax();
        return new Finding(
                new Span(
                        select.projection().span().start(),
                        select.items().get(0).span().end()),
                Severity.WARNING,
                "the rows are distinct without DISTINCT",
                Proposal.needed(statement, DROP_DISTINCT, candidate));
    }

    private static Finding ofUnion(Query.SetOperation union, ScriptStatement statement) {
        Span gap = union.first().span().gapTo(union.steps().get(0).operand().span());
        return new Finding(
                Lexeme.stream(statement.source(), gap)
                        .filter(lexeme -> lexeme.kind() == Lexeme.Kind.KEYWORD)
                        .map(Lexeme::span)
                        .findFirst()
                        .orElse(gap),
                Severity.WARNING,
                "UNION looks for duplicates, but there can be none: each branch has distinct rows and a constant that the others lack",
                Proposal.needed(
                        statement,
                        UNION_ALL,
                        Candidate.of("the rows are not grouped a second time", new JoinChange.ToUnionAll(union))));
    }
}
