package dev.hivetune.sharing;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import dev.hivetune.catalog.TableName;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.properties.RoughType;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.plan.reading.Stars;
import dev.hivetune.rewrite.build.Names;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Operator;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A FROM clause with joins, under select lists that differ. The table holds the columns that any of them reads, of the rows that pass
 * the conditions that all of them have.
 *
 * <pre>
 * SELECT b.y, sum(a.x)                      SELECT shared.y, sum(shared.x)
 * FROM a JOIN b ON a.k = b.k                FROM shared_a shared
 * WHERE a.day = '1' AND b.z > 0             WHERE shared.z > 0
 * GROUP BY b.y                              GROUP BY shared.y
 * </pre>
 */
record SharedJoin(
        ScriptStatement statement, Relation.Block query, WorkSignatures.Clauses clauses, Portability portability)
        implements SharedWork {
    private static final String ALIAS = "shared";
    private static final Pattern DATE = Pattern.compile("\\d{4}-?\\d\\d[-\\d: ]*");

    private record Use(Expression name, Column column) {}

    static Optional<SharedWork> of(
            ScriptStatement statement, Relation.Result query, WorkSignatures signatures, Portability portability) {
        if (!(query instanceof Relation.Block block
                && Blocks.hasJoin(block)
                && portability.holdsFor(block.from().orElseThrow()))) {
            return Optional.empty();
        }
        SharedJoin work = new SharedJoin(statement, block, signatures.clausesOf(block), portability);
        return work.canBeRenamed() && work.partitionFilters().stream().allMatch(portability::holdsFor)
                ? Optional.of(work)
                : Optional.empty();
    }

    /** Whether every way in which the block reaches the join's tables is a name that can be edited. */
    private boolean canBeRenamed() {
        Select select = query.syntax();
        boolean showsMadeUpNames = query.hasUnnamedItem()
                && !statement.settings().target().dialect().numbersUnnamedColumns()
                && !statement.bound().fillsTablesByPosition();
        return !Stars.in(select)
                && !showsMadeUpNames
                && select.projection().hint().stream()
                        .allMatch(hint -> LAYOUT_HINT.matcher(hint.text()).matches())
                && Expression.withDescendants(query.expressions()).stream()
                        .noneMatch(Expression.Placeholder.class::isInstance)
                && query.subqueries().stream().allMatch(portability::holdsFor)
                && uses(Set.of()).stream().allMatch(use -> isPlain(use.name()));
    }

    /** Not correlated, not virtual, and no pattern. */
    private boolean isPlain(Expression name) {
        Reference reference = statement.bindings().reference(name).orElseThrow();
        return reference.reach() == Reference.Reach.INPUT
                && reference.column().name().matches("(?!.*__)\\w+");
    }

    /** The conditions that pick partitions. Readers that differ in them would need a join of far more rows than either. */
    private List<Expression> partitionFilters() {
        return Conditions.ofWhere(query.syntax()).stream()
                .filter(condition -> condition.descendants().anyMatch(this::picksPartitions))
                .toList();
    }

    /** Without DDL, a comparison with a date or a variable is assumed to pick partitions. */
    private boolean picksPartitions(Expression part) {
        return statement.bindings().column(part).filter(Column::isPartitionKey).isPresent()
                || (part instanceof Expression.Call call && call.name().equals("current_date"))
                || (part instanceof Expression.Literal literal
                        && (Placeholders.occurIn(literal.value())
                                || DATE.matcher(literal.value()).matches()));
    }

    @Override
    public String noun() {
        return "join";
    }

    @Override
    public String signature() {
        return WorkSignatures.digest(
                clauses.ofFrom(),
                partitionFilters().stream().map(clauses::of).sorted().toList());
    }

    @Override
    public Span span() {
        Span from = query.syntax().from().orElseThrow().item().span();
        return query.syntax().where().map(where -> from.through(where.span())).orElse(from);
    }

    @Override
    public SharedTable tableFor(List<SharedWork> readers, TableName name) {
        List<SharedJoin> joins = readers.stream().map(SharedJoin.class::cast).toList();
        Set<String> common = movableConditions();
        joins.forEach(join -> common.retainAll(join.movableConditions()));
        Map<String, String> columns = new LinkedHashMap<>();
        List<String> items = new ArrayList<>();
        List<RoughType> types = new ArrayList<>();
        for (SharedJoin join : joins) {
            for (Use use : join.uses(common)) {
                WorkSignatures.PartColumn place = join.clauses.locate(use.column());
                if (!columns.containsKey(place.toString())) {
                    String stored = Names.fresh(use.column().name(), columns::containsValue);
                    columns.put(place.toString(), stored);
                    items.add(item(place, use.column().name(), stored));
                    types.add(join.statement.properties().types().of(use.column()));
                }
            }
        }
        List<Expression> applied = Conditions.ofWhere(query.syntax()).stream()
                .filter(condition -> common.contains(clauses.of(condition)))
                .toList();
        List<Relation> read = Stream.<Relation>concat(
                        query.from().stream(), applied.stream().flatMap(statement.bindings()::subqueriesIn))
                .toList();
        return new SharedTable(name, select(items, applied, read), columns, common, types, SharedTable.scannedBy(read));
    }

    private String select(List<String> items, List<Expression> conditions, List<Relation> read) {
        StatementText text = new StatementText(statement);
        List<Edit> edits = text.qualifying(read);
        return text.with(text.neededBy(read, query.syntax().span()).orElseThrow(), edits)
                // Where the readers only count rows, the table needs a column all the same.
                + "SELECT " + (items.isEmpty() ? "1 AS one" : String.join(",\n       ", items))
                + "\n" + text.edited(query.syntax().from().orElseThrow().span(), edits)
                + where(conditions, edits, "\n");
    }

    /** Another reader's column, as this one's FROM clause calls it. */
    private String item(WorkSignatures.PartColumn place, String nameThere, String stored) {
        String name = place.part() < 0
                ? nameThere
                : clauses.columnsOf(place.part()).stream()
                        .filter(column -> clauses.locate(column).equals(place))
                        .map(Column::name)
                        .findFirst()
                        .orElse(nameThere);
        Optional<Name> table = Optional.of(place.part())
                .filter(part -> part >= 0)
                .map(FromClause.parts(query)::get)
                .flatMap(FromClause::qualifier);
        return table.map(alias -> statement.source().text(alias.span()) + ".").orElse("")
                + StatementText.nameOf(name)
                + (name.equals(stored) ? "" : " AS " + StatementText.nameOf(stored));
    }

    @Override
    public List<Edit> editsFor(SharedTable table) {
        List<Edit> renames = uses(table.conditions()).stream()
                .flatMap(use -> rename(use, table).stream())
                .toList();
        Source source = statement.source();
        int from = query.syntax().from().orElseThrow().span().start();
        String newLine = source.lineEnd(from) + source.text(source.indentation(from));
        Edit input = new Edit(
                span(),
                StatementText.nameOf(table.name()) + " " + ALIAS
                        + where(ownConditions(table.conditions()), renames, newLine));
        return Stream.concat(Stream.of(input), renames.stream().filter(edit -> !span().contains(edit.span())))
                .toList();
    }

    private Optional<Edit> rename(Use use, SharedTable table) {
        String stored = table.nameOf(clauses.locate(use.column()).toString());
        boolean keepsName = stored.equals(use.column().name());
        if (keepsName && use.name() instanceof Expression.Identifier) {
            return Optional.empty();
        }
        boolean givesName = query.syntax().items().stream()
                .anyMatch(item -> item.aliases().isEmpty()
                        && item.span().equals(use.name().span()));
        return Optional.of(new Edit(
                use.name().span(),
                ALIAS + "." + StatementText.nameOf(stored)
                        + (givesName && !keepsName
                                ? " AS " + StatementText.nameOf(use.column().name())
                                : "")));
    }

    private String where(List<Expression> conditions, List<Edit> edits, String newLine) {
        StatementText text = new StatementText(statement);
        return conditions.isEmpty()
                ? ""
                : conditions.stream()
                        .map(condition -> (Conditions.is(condition, Operator.OR) ? "(%s)" : "%s")
                                .formatted(text.edited(
                                                condition.withoutParentheses().span(), edits)
                                        .replace("\n", newLine)))
                        .collect(joining(newLine + "  AND ", newLine + "WHERE ", ""));
    }

    private Set<String> movableConditions() {
        return Conditions.ofWhere(query.syntax()).stream()
                .filter(portability::holdsFor)
                .map(clauses::of)
                .collect(toCollection(HashSet::new));
    }

    private List<Expression> ownConditions(Set<String> applied) {
        return Conditions.ofWhere(query.syntax()).stream()
                .filter(condition -> !applied.contains(clauses.of(condition)))
                .toList();
    }

    /** The names of the join's columns that stay in the block once the table has applied some conditions. */
    private Collection<Use> uses(Set<String> applied) {
        Select select = query.syntax();
        List<Expression> staying = Stream.of(
                        select.resultExpressions().stream(),
                        select.groupingKeys().stream(),
                        select.groupBy().stream()
                                .flatMap(groupBy -> groupBy.sets().stream())
                                .flatMap(List::stream),
                        ownConditions(applied).stream())
                .flatMap(Function.identity())
                .toList();
        Map<Span, Use> uses = new LinkedHashMap<>();
        for (Expression part : Expression.withDescendants(staying)) {
            statement
                    .bindings()
                    .reference(part)
                    .filter(reference -> reference.reach() != Reference.Reach.RESULT
                            && !reference.column().name().equals("grouping__id"))
                    .ifPresent(reference -> uses.putIfAbsent(part.span(), new Use(part, reference.column())));
        }
        return uses.values();
    }
}
