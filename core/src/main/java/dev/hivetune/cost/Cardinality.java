package dev.hivetune.cost;

import dev.hivetune.catalog.Functions;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.RankFilter;
import dev.hivetune.syntax.tree.Arrangement;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The rows at each point of one statement, and how they fall into groups, in one {@link Scenario}. */
public final class Cardinality {
    private static final double WIDEST_ROW = 2000;

    /**
     * One join.
     *
     * @param pairs that the join compares, before its conditions other than equalities
     * @param shuffled the rows of both sides, without those whose NULL key the join drops
     * @param largestGroup the most of those that have one key
     * @param largestShare of the output, that one key has
     */
    public record JoinEstimate(
            Volume output, double pairs, double shuffled, double largestGroup, double largestShare) {}

    private final StatementReading reading;
    private final Scenario scenario;
    private final Scans tables;
    private final ValueSpreads spreads;
    private final Selectivity selectivity;
    private final IdentityHashMap<Relation, Volume> volumes = new IdentityHashMap<>();
    private final IdentityHashMap<Relation.Scan, ScanEstimate> scans = new IdentityHashMap<>();
    private final IdentityHashMap<Relation.Join, JoinEstimate> joins = new IdentityHashMap<>();
    private final IdentityHashMap<Relation.Block, Volume> inputs = new IdentityHashMap<>();
    private final IdentityHashMap<Relation.Block, Double> keyCombinations = new IdentityHashMap<>();

    private Cardinality(StatementReading reading, Scenario scenario, Scans tables) {
        this.reading = reading;
        this.scenario = scenario;
        this.tables = tables;
        this.spreads = new ValueSpreads(this, scenario);
        this.selectivity = new Selectivity(
                condition -> condition.children().stream().findFirst().map(spreads::of));
    }

    /** One for each of some consecutive statements. */
    static List<Cardinality> of(List<StatementReading> statements, Scenario scenario) {
        Scans tables = new Scans(scenario);
        List<Cardinality> estimates = new ArrayList<>();
        for (StatementReading statement : statements) {
            Cardinality estimate = new Cardinality(statement, scenario, tables);
            // A later statement may make a table of the same name.
            statement.statement().relations().forEach(relation -> {
                if (relation instanceof Relation.Scan scan) {
                    estimate.scan(scan);
                }
            });
            tables.follow(estimate);
            estimates.add(estimate);
        }
        return estimates;
    }

    public StatementReading reading() {
        return reading;
    }

    public Volume of(Relation relation) {
        Volume volume = volumes.get(relation);
        if (volume == null) {
            volume = beforeLimit(relation);
            volume = volume.withRows(Math.min(volume.rows(), limit(relation)));
            volumes.put(relation, volume);
        }
        return volume;
    }

    public ScanEstimate scan(Relation.Scan scan) {
        return scans.computeIfAbsent(scan, first -> tables.of(scan, reading));
    }

    public JoinEstimate join(Relation.Join join) {
        JoinEstimate estimate = joins.get(join);
        if (estimate == null) {
            estimate = new JoinEstimator(this, scenario, join).estimate();
            estimate = scenario.boundsJoins() ? JoinBound.on(estimate, join, this, scenario) : estimate;
            joins.put(join, estimate);
        }
        return estimate;
    }

    /** The rows that pass a block's WHERE. */
    public Volume input(Relation.Block block) {
        Volume volume = inputs.get(block);
        if (volume == null) {
            volume = block.from().isPresent() ? of(block.from().orElseThrow()) : new Volume(1, 1, 0);
            for (Expression condition : Conditions.ofWhere(block.syntax())) {
                if (!reading.filters().contains(condition) && !reading.joins().contains(condition)) {
                    volume = volume.withRows(passing(condition, volume.rows()));
                }
            }
            inputs.put(block, volume);
        }
        return volume;
    }

    /** The rows that a block's windows and its DISTINCT get. */
    public double rowsAfterGrouping(Relation.Block block) {
        return reading.aggregates(block)
                ? GroupingSet.of(block, reading).stream()
                        .mapToDouble(set -> set.count() * groups(block, set.keys()))
                        .sum()
                : input(block).rows();
    }

    /** Among the rows that pass a block's WHERE. */
    public double groups(Relation.Block block, List<Expression> keys) {
        return keys.isEmpty() ? 1 : Math.min(input(block).rows(), scenario.combinations(spreads.in(block, keys)));
    }

    /** Of the rows that pass a block's WHERE, that the largest group has. */
    public double largestShare(Relation.Block block, List<Expression> keys) {
        return scenario.largestShare(spreads.in(block, keys));
    }

    /** Whether some expressions have few combinations, whatever they are grouped by. */
    public boolean hasFewValues(Relation.Block block, List<Expression> expressions) {
        return scenario.combinations(spreads.in(block, expressions)) < Scenario.MANY_VALUES;
    }

    /** How many different columns with many values some expressions are made of. */
    public long fineColumns(Relation.Block block, List<Expression> expressions) {
        return ValueSpread.factorsOf(spreads.in(block, expressions)).values().stream()
                .filter(factor -> factor.values() >= Scenario.MANY_VALUES)
                .count();
    }

    /** The name of a key with many values, where the statements show that and no statistics do. */
    public Optional<String> guessedFineKey(Relation.Block block, List<Expression> keys) {
        return scenario.guessedFineAmong(spreads.in(block, keys));
    }

    public boolean isGuessed(Relation.Block block, List<Expression> expressions) {
        return spreads.in(block, expressions).stream().anyMatch(spread -> spread.has(ValueSpread.Source.GUESSED));
    }

    /** Before its LIMIT. */
    public Volume beforeLimit(Relation relation) {
        if (relation instanceof Relation.Scan scan) {
            return scan(scan).output();
        } else if (relation instanceof Relation.Block block) {
            return ofBlock(block);
        } else if (relation instanceof Relation.Join join) {
            return join(join).output();
        } else if (relation instanceof Relation.Lateral lateral) {
            Volume input = of(lateral.input());
            return input.withRows(input.rows() * fanOut(lateral.syntax().function()));
        } else if (relation instanceof Relation.Values values) {
            return new Volume(values.syntax().rows().size(), Scans.COLUMN_BYTES, 0);
        }
        Volume all = new Volume(0, 0, 0);
        for (Relation input : relation.inputs()) {
            all = all.plus(of(input));
        }
        return all;
    }

    ValueSpreads spreads() {
        return spreads;
    }

    List<ValueSpread> spreadsOf(List<JoinConditions.Operand> keys) {
        return keys.stream()
                .map(key -> key instanceof JoinConditions.Written written
                        ? spreads.of(written.expression())
                        : spreads.of(((JoinConditions.Named) key).column()))
                .toList();
    }

    Selectivity selectivity() {
        return selectivity;
    }

    /** If a block's grouping keys, or the items of its DISTINCT, were independent. */
    double keyCombinationsAtMost(Relation.Block block) {
        Double known = keyCombinations.get(block);
        if (known == null) {
            known = ValueSpread.combined(0, spreads.in(block, Blocks.distinctBy(block)), 0, 0)
                    .values();
            keyCombinations.put(block, known);
        }
        return known;
    }

    boolean fanOutIsWritten(Relation.Lateral lateral) {
        List<Expression> arguments = lateral.syntax().function().arguments();
        return arguments.size() == 1 && elements(arguments.get(0)).isPresent();
    }

    /** The rows that a table function makes of one. */
    double fanOut(Expression.Call function) {
        if (Set.of("json_tuple", "parse_url_tuple").contains(function.name())) {
            return 1;
        }
        return function.arguments().stream()
                .findFirst()
                .flatMap(this::elements)
                .orElseGet(() -> scenario.guess().fanOut());
    }

    private Optional<Double> elements(Expression array) {
        if (!(array.withoutParentheses() instanceof Expression.Call call)) {
            return Optional.empty();
        }
        List<Expression> arguments = call.arguments();
        if (call.name().equals("if") && arguments.size() == 3) {
            double share = selectivity.of(arguments.get(0));
            return elements(arguments.get(1))
                    .flatMap(one -> elements(arguments.get(2)).map(other -> share * one + (1 - share) * other));
        }
        return call.name().equals("array") ? Optional.of((double) arguments.size()) : Optional.empty();
    }

    private double passing(Expression condition, double rows) {
        return RankFilter.of(condition, reading.statement().bindings())
                .map(filter ->
                        Math.min(rows, filter.rows() * scenario.combinations(spreads.of(filter.partitionKeys()))))
                .orElseGet(() -> rows * (Conditions.looksForNull(condition) ? 0.5 : selectivity.of(condition)));
    }

    private Volume ofBlock(Relation.Block block) {
        Volume input = input(block);
        Select select = block.syntax();
        double rows = rowsAfterGrouping(block);
        if (select.projection().distinct()) {
            rows = Math.min(rows, groups(block, Blocks.distinctBy(block)));
        } else if (select.items().get(0).expression() instanceof Expression.Call call
                && reading.statement().functions().kindOf(call) == Functions.Kind.TABLE) {
            rows *= fanOut(call);
        }
        if (!reading.aggregates(block) && !select.projection().distinct()) {
            return new Volume(rows, Math.min(WIDEST_ROW, input.rowBytes()), input.diskBytes());
        }
        // A grouping's result is in no table's files.
        double rowBytes = Math.max(
                input.rowBytes(), Scans.COLUMN_BYTES * block.columns().known().size());
        return new Volume(rows, rowBytes, rows * rowBytes);
    }

    private static double limit(Relation relation) {
        return relation.arrangement()
                .limit()
                .map(Arrangement.Limit::rows)
                .map(rows -> rows instanceof Expression.Literal literal ? literal.value() : "")
                .filter(text -> text.matches("\\d+"))
                .map(Double::parseDouble)
                .orElse(Double.POSITIVE_INFINITY);
    }
}
