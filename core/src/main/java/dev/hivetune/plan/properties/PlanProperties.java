package dev.hivetune.plan.properties;

import dev.hivetune.catalog.Table;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Reference;
import dev.hivetune.syntax.Lazy;
import dev.hivetune.syntax.tree.QualifiedName;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** The properties of one statement. Each is derived when it is first asked for. */
public final class PlanProperties {
    private final BoundStatement statement;
    private final Lazy<RoughTypes> types;
    private final Lazy<Readers> readers;
    private final Lazy<RequiredColumns> required;
    private final Lazy<UniqueKeys> uniqueKeys;
    private final Lazy<DuplicateRows> duplicateRows;
    private final Lazy<Set<Column>> takenApart;
    private final Lazy<Boolean> comparesNaN;
    private final Lazy<List<InsertedValue>> insertedValues;
    private final Lazy<List<NumberCasts.Conversion>> numberCasts;
    private final Lazy<Boolean> hasAntiJoinOnNullableKey;
    private final Lazy<Boolean> needsCostBasedPlanner;
    private final Lazy<Boolean> hasCorrelation;

    /** {@code tables} finds those that the statement writes. */
    public PlanProperties(BoundStatement statement, Function<QualifiedName, Table> tables) {
        this.statement = statement;
        this.types = new Lazy<>(() -> new RoughTypes(statement));
        this.hasCorrelation = new Lazy<>(this::findCorrelation);
        this.insertedValues = new Lazy<>(() -> InsertedValue.in(statement, tables));
        this.numberCasts = new Lazy<>(() -> new NumberCasts(statement, types()).all(insertedValues()));
        this.comparesNaN = new Lazy<>(() -> new NaNComparisons(statement, types()).mayOccur());
        this.uniqueKeys = new Lazy<>(() -> new UniqueKeys(statement));
        this.readers = new Lazy<>(() -> new Readers(statement));
        this.duplicateRows = new Lazy<>(() -> new DuplicateRows(statement, readers()));
        this.takenApart = new Lazy<>(() -> ComplexColumns.in(statement));
        this.required = new Lazy<>(() -> new RequiredColumns(statement, readers()));
        this.hasAntiJoinOnNullableKey = new Lazy<>(() -> new AntiJoins(statement).mayHaveNullKey());
        this.needsCostBasedPlanner = new Lazy<>(() -> new PlannerRequirement(statement).isCostBased());
    }

    public BoundStatement statement() {
        return statement;
    }

    public RoughTypes types() {
        return types.get();
    }

    public Readers readers() {
        return readers.get();
    }

    public UniqueKeys uniqueKeys() {
        return uniqueKeys.get();
    }

    public DuplicateRows duplicateRows() {
        return duplicateRows.get();
    }

    /** Whether a column holds arrays, maps or structs, by its type or by what the statement does with it. */
    public boolean isComplex(Column column) {
        return types().of(column).is(RoughType.Family.COMPLEX)
                || takenApart.get().contains(column);
    }

    public RequiredColumns required() {
        return required.get();
    }

    public List<InsertedValue> insertedValues() {
        return insertedValues.get();
    }

    public List<NumberCasts.Conversion> numberCasts() {
        return numberCasts.get();
    }

    public boolean mayCompareNaN() {
        return comparesNaN.get();
    }

    public boolean hasAntiJoinOnNullableKey() {
        return hasAntiJoinOnNullableKey.get();
    }

    /**
     * Whether it has a subquery in an expression, INTERSECT, EXCEPT, QUALIFY, DISTINCT over groups or windows, or a sort
     * key that is not a selected column. The views that it reads count too.
     */
    public boolean needsCostBasedPlanner() {
        return needsCostBasedPlanner.get();
    }

    public boolean hasCorrelation() {
        return hasCorrelation.get();
    }

    private boolean findCorrelation() {
        return needsCostBasedPlanner()
                && statement.relations().stream()
                        .flatMap(relation -> relation.expressions().stream())
                        .flatMap(statement.bindings()::referencesIn)
                        .anyMatch(reference -> reference.reach() == Reference.Reach.OUTER);
    }
}
