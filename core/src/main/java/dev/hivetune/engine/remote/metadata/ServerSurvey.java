package dev.hivetune.engine.remote.metadata;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.Functions;
import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Table;
import dev.hivetune.catalog.TableName;
import dev.hivetune.catalog.statistics.ColumnValues;
import dev.hivetune.catalog.statistics.ServerProfile;
import dev.hivetune.catalog.statistics.TableStatistics;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.engine.TimeLimitedEngine;
import dev.hivetune.engine.remote.RemoteEngine;
import dev.hivetune.engine.remote.RemoteOptions;
import dev.hivetune.engine.statistics.RowScan;
import dev.hivetune.engine.statistics.Survey;
import dev.hivetune.engine.statistics.SurveySession;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.parse.ScriptParser;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Asks a server about its tables. Only {@link #scanned} starts a job. */
public final class ServerSurvey implements Survey {
    /** Each costs a round trip or two. Scripts mostly read the last ones, which for dates are the newest. */
    private static final int SKETCHED_PARTITIONS = 100;

    private static final int COLUMNS_AT_ONCE = 50;

    private final SurveySession session;
    private final Inquiry inquiry;
    private final ServerProfile profile;
    private final Map<TableName, Measured> sketches = new HashMap<>();

    /**
     * Connects at once. Throws {@link ConnectionException} if it cannot, as does any question after {@link #close}.
     *
     * @param notices takes a line for each figure that should have been known, and is not
     */
    public ServerSurvey(RemoteOptions options, Consumer<String> notices) {
        RemoteEngine first = RemoteEngine.open(options);
        Deque<RemoteEngine> unused = new ArrayDeque<>(List.of(first));
        this.session = new SurveySession(() ->
                TimeLimitedEngine.of(unused.isEmpty() ? RemoteEngine.open(options) : unused.remove(), options.limit()));
        this.inquiry = new Inquiry(session, notices);
        Map<String, String> settings = new HashMap<>(inquiry.settings().values());
        settings.entrySet()
                .removeIf(setting ->
                        !isSurveyed(setting.getKey()) || setting.getValue().matches("|-1"));
        this.profile = new ServerProfile(first.target(), options.server().database(), settings);
    }

    @Override
    public Optional<ServerProfile> server() {
        return Optional.of(profile);
    }

    /** Those of the URL's database: a cluster may have a hundred thousand. */
    @Override
    public List<TableName> tables() {
        return tablesIn(profile.database());
    }

    @Override
    public List<TableName> tablesIn(String database) {
        return inquiry.tables(database);
    }

    @Override
    public Optional<Table> definition(TableName name) {
        return inquiry.describe(name)
                .flatMap(description -> description.isView()
                        ? view(name)
                        : Optional.of(schema(name, description).definition()));
    }

    @Override
    public Optional<TableStatistics> outline(TableName name) {
        return measure(name, Integer.MAX_VALUE)
                .map(measured -> measured.table().withValues(column -> measured.values(inquiry, column)));
    }

    @Override
    public TableStatistics scanned(TableStatistics outline, boolean keyValues) {
        // Or a stale count would answer count(*).
        inquiry.tryToSet(HiveSetting.ANSWER_FROM_STATISTICS.key(), "false");
        return new RowScan(session, COLUMNS_AT_ONCE).scanned(outline, keyValues);
    }

    @Override
    public Optional<TableStatistics> sketch(TableName name) {
        Optional<Measured> measured = measure(name, SKETCHED_PARTITIONS);
        measured.ifPresent(known -> sketches.put(name, known));
        return measured.map(Measured::table);
    }

    @Override
    public Optional<ColumnValues> values(TableStatistics sketch, TableStatistics.Attribute column) {
        return Optional.ofNullable(sketches.get(sketch.name())).flatMap(measured -> measured.values(inquiry, column));
    }

    /** What SHOW CREATE TABLE prints, if there is such a table or view. */
    public Optional<Source> ddl(TableName name) {
        return inquiry.describe(name).map(exists -> inquiry.ddl(name));
    }

    /** What DESCRIBE EXTENDED prints, which ends with the table's constraints. */
    public String extendedDescription(TableName name) {
        return String.join(
                "\n",
                session.rows("DESCRIBE EXTENDED " + name.quoted()).stream()
                        .map(row -> String.join(
                                "\t", row.stream().filter(Objects::nonNull).toList()))
                        .toList());
    }

    /**
     * The SerDes of a table and of all its partitions, which keep theirs when the table gets another. That of a partition
     * that cannot be described is the empty name.
     */
    public Set<String> serdes(TableName name) {
        Set<String> serdes = new HashSet<>();
        inquiry.describe(name).filter(table -> !table.isView()).ifPresent(table -> {
            serdes.add(table.serde());
            if (!table.partitionColumns().isEmpty()) {
                inquiry.partitions(name)
                        .forEach(part -> serdes.add(inquiry.describe(name, part)
                                .map(Description::serde)
                                .orElse("")));
            }
        });
        return serdes;
    }

    @Override
    public void cancel() {
        session.cancel();
    }

    @Override
    public void close() {
        session.close();
    }

    private static boolean isSurveyed(String key) {
        return HiveSetting.withKey(key).filter(HiveSetting::isSurveyed).isPresent();
    }

    private Optional<Measured> measure(TableName name, int partitions) {
        return inquiry.describe(name)
                .filter(description -> !description.isView())
                .map(description -> Measured.of(inquiry, schema(name, description), description, partitions));
    }

    /** Empty for one whose text does not parse, which then counts as a table without DDL. */
    private Optional<Table> view(TableName name) {
        Catalog catalog =
                new Catalog(Settings.of(profile.target()), name.database(), Functions.BUILT_IN, other -> Table.UNKNOWN);
        ScriptParser.parse(inquiry.ddl(name)).statements().forEach(statement -> catalog.apply(statement));
        return Optional.of(catalog.find(name)).filter(found -> found.view().isPresent());
    }

    private static TableStatistics schema(TableName name, Description description) {
        return TableStatistics.unmeasured(
                name, description.format(), description.columns(), description.partitionColumns());
    }
}
