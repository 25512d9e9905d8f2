package dev.hivetune.plan.typed;

import dev.hivetune.hive.HiveFunctions;
import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.Term;
import dev.hivetune.hive.Term.Slot;
import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Refusal;
import dev.hivetune.plan.Relation;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.FromItem;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Types what a FROM clause reads, and defines the columns that it brings into view. */
record FromTyper(Typing typing) {
    Step type(Optional<Relation> from) {
        return from.map(this::type).orElseGet(Step.OneRow::new);
    }

    List<String> generatedNames(Optional<Relation> input, Expression.Call function) {
        type(input);
        ExpressionTyper anywhere =
                rows().after(Optional.of(Grouping.byEverything(typing)), Optional.of(new Windowing(typing, List.of())));
        return anywhere.tableFunction(function).type().parts().get(0).names().stream()
                .map(name -> name.toLowerCase(Locale.ROOT))
                .toList();
    }

    /** Adds a table function's rows to the input, as the given columns. */
    Step.Generate generate(Step input, Term rows, boolean outer, List<Column> columns, Span span) {
        List<HiveType> types = rows.type().parts().get(0).parts();
        if (types.size() != columns.size()) {
            throw new Refusal(
                    span, "the function gives " + types.size() + " columns, but " + columns.size() + " are named");
        }
        List<Slot> fields = IntStream.range(0, types.size())
                .mapToObj(i -> typing.slot(columns.get(i).name(), types.get(i)))
                .toList();
        typing.define(columns, fields);
        return new Step.Generate(input, rows, outer, fields);
    }

    private Step type(Relation relation) {
        typing.inlining().countRelation();
        if (relation instanceof Relation.Scan scan) {
            return sampled(scan.syntax(), Typing.at(scan.syntax().span(), () -> scan(scan)));
        }
        if (relation instanceof Relation.Nested nested) {
            return nested(nested);
        }
        if (relation instanceof Relation.Join join) {
            return join(join);
        }
        if (relation instanceof Relation.Lateral lateral) {
            Step input = type(lateral.input());
            Expression.Call function = lateral.syntax().function();
            return generate(
                    input,
                    rows().tableFunction(function),
                    lateral.syntax().outer(),
                    lateral.generated().known(),
                    function.span());
        }
        Relation.Special special = (Relation.Special) relation;
        if (special.syntax().passesRowsOn()) {
            return type(special.inputs().get(0));
        }
        if (special.syntax().participants().isEmpty()) {
            throw new Refusal(special.syntax().span(), special.syntax().construct() + " is not supported");
        }
        List<Step> inputs = special.inputs().stream().map(this::type).toList();
        return Typing.at(special.syntax().span(), () -> new UniqueJoin(typing).of(special.syntax(), inputs));
    }

    private Step scan(Relation.Scan scan) {
        Span span = scan.syntax().span();
        if (scan.syntax().version().isPresent()) {
            throw new Refusal(scan.syntax().version().get(), "reading a table's history or metadata is not supported");
        }
        if (!scan.syntax().properties().isEmpty()) {
            throw new Refusal(span, "table properties in FROM are not supported");
        }
        if (scan.columns().isOpen()) {
            throw new Refusal(span, "there is no table " + scan.name());
        }
        List<Slot> all = new ArrayList<>();
        for (Column column : scan.columns().known()) {
            String type = ((Origin.Stored) column.origin())
                    .type()
                    .orElseThrow(
                            () -> new Refusal(span, "the type of " + scan.name() + "." + column + " is not known"));
            all.add(typing.slot(column.name(), HiveType.parse(type)));
        }
        typing.define(scan.columns().known(), all);
        int stored = scan.table().columns().size();
        List<Slot> columns = new ArrayList<>(all.subList(0, stored));
        scan.columns().fileName().ifPresent(column -> {
            Slot slot = typing.slot(column.name(), HiveType.STRING);
            columns.add(slot);
            typing.define(List.of(column), List.of(slot));
        });
        return new Step.Scan(span, scan.name(), columns, all.subList(stored, all.size()));
    }

    private Step nested(Relation.Nested nested) {
        Supplier<QueryOutput> query = () -> new QueryTyper(typing, Optional.empty()).nested(nested.query());
        if (!(nested.syntax() instanceof FromItem.TableReference reference)) {
            return named(nested, query.get());
        }
        Supplier<QueryOutput> placed = nested.view()
                ? () -> Typing.inside("the view " + reference.name().key(), reference.span(), query)
                : query;
        QueryOutput rows = typing.inlining().read(nested.query(), placed, typing::slotLike);
        return sampled(reference, named(nested, rows));
    }

    private Step named(Relation.Nested nested, QueryOutput rows) {
        typing.define(nested.columns().known(), rows.columns());
        return rows.step();
    }

    private Step sampled(FromItem.TableReference reference, Step table) {
        if (reference.sample().isEmpty()) {
            return table;
        }
        FromItem.Sample sample = reference.sample().get();
        if (sample.rows().isPresent()) {
            // Hive takes that many from each split, and reads a small table as one.
            return new Step.Sort(
                    table, List.of(), OptionalLong.of(Typing.count(sample.rows().get())), 0);
        }
        FromItem.Sample.Bucket bucket = sample.bucket()
                .filter(written -> !written.on().isEmpty())
                .orElseThrow(() ->
                        new Refusal(sample.span(), "TABLESAMPLE is supported only with ROWS, or with BUCKET and ON"));
        long number = Typing.count(bucket.number());
        long buckets = Typing.count(bucket.outOf());
        if (number < 1 || number > buckets || buckets > Integer.MAX_VALUE) {
            throw new Refusal(sample.span(), "there is no bucket " + number + " out of " + buckets);
        }
        HiveFunctions functions = typing.functions();
        Term hash = functions.call(
                typing.settings().target().dialect().bucketsByMurmurHash() ? "murmur_hash" : "hash",
                bucket.on().stream().map(rows()::type).toList());
        Term own = functions.call(
                "%", functions.call("&", hash, Term.Constant.of(Integer.MAX_VALUE)), Term.Constant.of((int) buckets));
        return new Step.Filter(table, functions.call("=", own, Term.Constant.of((int) number - 1)));
    }

    private Step join(Relation.Join join) {
        Step left = type(join.left());
        Step right = type(join.right());
        FromItem.Join syntax = join.syntax();
        List<Bindings.JoinKey> keys = typing.bindings().joinKeys(syntax);
        if (keys.size() != syntax.using().size()) {
            throw new Refusal(syntax.using().get(0).span(), "each name in USING must be one column on each side");
        }
        List<Term> conditions = new ArrayList<>();
        syntax.on().ifPresent(on -> conditions.add(rows().condition(on)));
        for (Bindings.JoinKey key : keys) {
            Span span = syntax.using().get(conditions.size()).span();
            typing.noteMix(
                    span,
                    List.of(
                            typing.term(key.left(), span).type(),
                            typing.term(key.right(), span).type()));
            conditions.add(Typing.at(
                    span,
                    () -> typing.operators()
                            .compare("=", typing.term(key.left(), span), typing.term(key.right(), span))));
        }
        return new Step.Join(syntax.kind(), left, right, typing.conversions().all(conditions));
    }

    private ExpressionTyper rows() {
        return ExpressionTyper.ofRows(typing, Optional.empty());
    }
}
