package dev.hivetune.cost;

import dev.hivetune.cost.CostDriver.Kind;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the operators of one statement that handle its rows. */
final class CostDrivers {
    /** A join that makes this many times the rows of its inputs is worth naming as such. */
    private static final double MULTIPLIES = 2;

    private final Cardinality rows;
    private final IdentityHashMap<Relation, List<CostDriver>> below = new IdentityHashMap<>();

    private CostDrivers(Cardinality rows) {
        this.rows = rows;
    }

    static List<CostDriver> of(Cardinality statement) {
        CostDrivers drivers = new CostDrivers(statement);
        return CostDriver.summed(
                statement.reading().statement().results().stream().flatMap(result -> drivers.in(result).stream()));
    }

    private List<CostDriver> in(Relation relation) {
        List<CostDriver> found = below.get(relation);
        if (found == null) {
            List<CostDriver> all = new ArrayList<>();
            relation.inputs().forEach(input -> all.addAll(in(input)));
            if (relation instanceof Relation.Nested nested && nested.view()) {
                // A view's places are in its own text.
                all.replaceAll(driver -> new CostDriver(
                        driver.kind(),
                        driver.count(),
                        driver.rows(),
                        operation(
                                driver.largest().rows(),
                                driver.largest().detail(),
                                List.of(nested.syntax().span()))));
            }
            all.addAll(ownOf(relation));
            found = CostDriver.summed(all.stream());
            below.put(relation, found);
        }
        return found;
    }

    private List<CostDriver> ownOf(Relation relation) {
        if (relation instanceof Relation.Scan scan) {
            return List.of(scan(scan));
        } else if (relation instanceof Relation.Join join) {
            return List.of(join(join));
        } else if (relation instanceof Relation.Lateral lateral) {
            return List.of(driver(
                    Kind.LATERAL_VIEW,
                    rows.of(lateral).rows(),
                    "",
                    List.of(lateral.syntax().function().span())));
        }
        return relation instanceof Relation.Block block
                ? Stream.concat(expansion(block).stream(), window(block).stream())
                        .toList()
                : List.of();
    }

    private CostDriver scan(Relation.Scan scan) {
        boolean isWhole = rows.reading().partitionsOf(scan).isEmpty();
        return driver(
                Kind.SCAN,
                rows.scan(scan).rowsRead(),
                StatisticsRequest.nameOf(scan.name()) + (isWhole ? " in full" : ""),
                List.of(scan.syntax().span()));
    }

    private CostDriver join(Relation.Join join) {
        double pairs = rows.join(join).pairs();
        double inputs = rows.of(join.left()).rows() + rows.of(join.right()).rows();
        Kind kind = pairs <= MULTIPLIES * inputs
                ? Kind.JOIN
                : rows.reading().isNestedLoop(join) ? Kind.NESTED_LOOP : Kind.MULTIPLYING_JOIN;
        return driver(
                kind,
                Math.max(pairs, inputs),
                "",
                Stream.concat(
                                Stream.of(Span.at(join.syntax().right().span().start())),
                                join.syntax().on().map(Expression::span).stream())
                        .toList());
    }

    /** Both engines copy each row for each grouping set, and again for each distinct argument. */
    private Optional<CostDriver> expansion(Relation.Block block) {
        if (!rows.reading().aggregates(block)) {
            return Optional.empty();
        }
        double sets = GroupingSet.count(GroupingSet.of(block, rows.reading()));
        int distincts = rows.reading().distinctArguments(block).size();
        List<String> causes = new ArrayList<>();
        if (sets > 1) {
            causes.add(String.format(Locale.ROOT, "%,.0f grouping sets", sets));
        }
        if (distincts > 0) {
            causes.add(distincts == 1 ? "a distinct count" : distincts + " distinct counts");
        }
        return causes.isEmpty()
                ? Optional.empty()
                : Optional.of(driver(
                        Kind.EXPANDING_AGGREGATION,
                        rows.input(block).rows() * sets * Math.max(1, distincts),
                        String.join(" and ", causes),
                        clausesOf(block)));
    }

    private Optional<CostDriver> window(Relation.Block block) {
        return Blocks.hasWindow(block)
                ? Optional.of(driver(Kind.WINDOW, rows.rowsAfterGrouping(block), "", clausesOf(block)))
                : Optional.empty();
    }

    private static List<Span> clausesOf(Relation.Block block) {
        Select select = block.syntax();
        return Stream.concat(Stream.of(select.projection().span()), select.groupBy().map(Select.GroupBy::span).stream())
                .toList();
    }

    private CostDriver driver(Kind kind, double handled, String detail, List<Span> clauses) {
        return new CostDriver(kind, 1, handled, operation(handled, detail, clauses));
    }

    /** A place in a view may lie past the script's end. The view's reader replaces it. */
    private CostDriver.Operation operation(double handled, String detail, List<Span> clauses) {
        Source source = rows.reading().statement().source();
        Span statement = rows.reading().statement().syntax().span();
        List<Span> inFile = clauses.stream()
                .map(clause -> source.spanInFile(statement.contains(clause) ? clause : statement))
                .toList();
        return new CostDriver.Operation(
                handled, detail, source.file().position(inFile.get(0).start()).line(), inFile);
    }
}
