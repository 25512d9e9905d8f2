package dev.hivetune.sharing;

import static java.util.stream.Collectors.joining;

import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.TableName;
import dev.hivetune.catalog.Target;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.Position;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.Lexeme;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A table that several jobs could read in place of a piece of work that each of them does. */
public final class SharingPlan {
    /** The readers must wait for the new job, so the net saving must be at least this share of that job's work. */
    private static final double LEAST_RETURN = 0.25;

    /** The edits of one script, which may be embedded in a shell script. */
    public record ReaderEdit(Position place, Source script, Edits edits) {}

    private final List<PlannedReader> readers;
    private final SharedTable table;
    private final List<PlannedReader.Costs> costs;
    private final List<Position> writers;

    SharingPlan(List<PlannedReader> readers, List<Position> writers) {
        this.readers = readers;
        this.table = readers.get(0).table();
        this.costs = readers.stream().map(PlannedReader::costs).toList();
        this.writers = writers;
    }

    public String noun() {
        return readers.get(0).work().noun();
    }

    public String tableName() {
        return StatementText.nameOf(table.name());
    }

    public Set<TableName> inputs() {
        return table.inputs();
    }

    /** Where the scripts write the inputs. */
    public List<Position> writers() {
        return writers;
    }

    public Target target() {
        return settings().target();
    }

    /** The new job, with the readers' settings that its meaning depends on. */
    public String script() {
        return WorkCollector.semanticSettings(settings()).entrySet().stream()
                        .map(setting -> "SET " + setting.getKey() + "=" + setting.getValue() + ";\n")
                        .collect(joining())
                + table.script(target());
    }

    /** The placeholders and the date, which must have one value in the new job and in every reader. */
    public List<String> parameters() {
        Source query = new Source("", table.query());
        return Lexeme.stream(query, new Span(0, query.text().length()))
                .filter(lexeme -> lexeme.kind() != Lexeme.Kind.COMMENT)
                .flatMap(lexeme -> query.text(lexeme.span()).equalsIgnoreCase("current_date")
                        ? Stream.of("current_date")
                        : Placeholders.spansIn(query, lexeme.span()).stream().map(query::text))
                .distinct()
                .toList();
    }

    public List<ReaderEdit> edits() {
        return readers.stream()
                .map(reader -> new ReaderEdit(
                        reader.place().position(),
                        reader.place().script(),
                        reader.place().inScript(reader.edits())))
                .toList();
    }

    /** Whether statistics gave the sizes. If not, the saving is a guess from the shape of the queries. */
    public boolean isMeasured() {
        return costs.stream().allMatch(PlannedReader.Costs::isMeasured);
    }

    /** Of the work of the readers' statements, with the new job's counted against it. */
    public double shareSaved() {
        return saving()
                / costs.stream().mapToDouble(PlannedReader.Costs::before).sum();
    }

    double saving() {
        return costs.stream().mapToDouble(cost -> cost.before() - cost.after()).sum() - build();
    }

    boolean pays() {
        return saving() > LEAST_RETURN * build();
    }

    List<PlannedReader> readers() {
        return readers;
    }

    private double build() {
        return costs.stream().mapToDouble(PlannedReader.Costs::build).max().orElseThrow();
    }

    private Settings settings() {
        return readers.get(0).place().session().settings();
    }
}
