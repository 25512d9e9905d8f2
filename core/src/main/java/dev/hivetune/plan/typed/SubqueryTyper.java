package dev.hivetune.plan.typed;

import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.Term;
import dev.hivetune.plan.Refusal;
import dev.hivetune.syntax.tree.Expression;
import java.util.List;
import java.util.Optional;

/** Types a query that stands in an expression of {@code clause}, as a slot for its outcome. */
record SubqueryTyper(Typing typing, ExpressionTyper clause) {
    Term type(Expression.Subquery subquery) {
        QueryTyper typer = new QueryTyper(typing, Optional.of(clause));
        QueryOutput rows = typer.nested(typing.bindings()
                .subquery(subquery)
                .orElseThrow(() -> new Refusal(subquery.span(), "a subquery is not allowed here")));
        if (subquery instanceof Expression.Exists) {
            return typing.slotFor(new Subquery.Exists(rows), HiveType.BOOLEAN);
        }
        if (rows.columns().size() != 1) {
            throw new Refusal(
                    subquery.span(),
                    "this subquery must have one column, not " + rows.columns().size());
        }
        HiveType column = rows.types().get(0);
        if (!(subquery instanceof Expression.Quantified quantified)) {
            return typing.slotFor(new Subquery.Scalar(rows), column);
        }
        Term subject = clause.type(quantified.subject());
        typing.noteMix(subquery.span(), List.of(subject.type(), column));
        HiveType common = Operators.comparedAs(subject.type(), column);
        // x > ALL (…) is NOT (x <= ANY (…)).
        String comparison = Operators.comparison(quantified.comparison(), quantified.all());
        Term any = typing.slotFor(
                new Subquery.Any(
                        typing.functions().cast(subject, common), comparison, typer.converted(rows, List.of(common))),
                HiveType.BOOLEAN);
        return quantified.all() ? typing.functions().call("not", any) : any;
    }
}
