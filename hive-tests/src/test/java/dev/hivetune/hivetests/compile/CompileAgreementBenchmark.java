package dev.hivetune.hivetests.compile;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Target;
import dev.hivetune.hivetests.HiveServer;
import dev.hivetune.hivetests.SqlSession;
import dev.hivetune.optimize.Diagnostic;
import dev.hivetune.optimize.Optimizer;
import dev.hivetune.optimize.Options;
import dev.hivetune.optimize.Rules;
import dev.hivetune.optimize.Ungated;
import dev.hivetune.plan.Binder;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Effects;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.syntax.tree.Alteration;
import dev.hivetune.syntax.tree.Statement;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Holds {@code compile-error} to Hive 4's EXPLAIN, on the {@code .hql} files under {@code -Dscripts=FOLDER}. A script's
 * tables are its own, and those of a {@code schema.hql} beside it or one folder up. docs/performance.md has the command.
 */
class CompileAgreementBenchmark {
    private static final int SCRIPTS = Integer.getInteger("slips.scripts", 100);
    private static final int SLIPS_A_SCRIPT = 5;
    private static final long SEED = Long.getLong("slips.seed", 1);

    private enum Outcome {
        BOTH_REFUSE,
        BOTH_TAKE,
        MISSED,
        FALSE_ALARM
    }

    /** A file, after its schema. */
    private record Sample(Path file, Source source, List<BoundStatement> statements) {
        static Sample of(Path file) {
            String schema = Stream.of(
                            file.resolveSibling("schema.hql"), file.getParent().resolveSibling("schema.hql"))
                    .filter(near -> Files.exists(near) && !file.endsWith("schema.hql"))
                    .findFirst()
                    .map(near -> read(near) + "\n;\n")
                    .orElse("");
            Source source = new Source(file.toString(), schema + read(file));
            return new Sample(
                    file, source, Binder.bind(ScriptParser.parse(source), new Catalog(Settings.of(Target.HIVE4))));
        }

        String text(BoundStatement statement) {
            return source.text(statement.syntax().span());
        }

        /** The indexes of the statements with a query. */
        List<Integer> queries() {
            return IntStream.range(0, statements.size())
                    .filter(i -> !statements.get(i).blocks().isEmpty())
                    .boxed()
                    .toList();
        }
    }

    private static int databases;

    @Test
    void nothingThatHiveCompilesIsAnError() throws IOException {
        List<String> falseAlarms = new ArrayList<>();
        int queries = 0;
        int refused = 0;
        for (Path file : files()) {
            Sample sample = Sample.of(file);
            queries += sample.queries().size();
            for (Diagnostic error : errors(sample.source()).stream()
                    .filter(found -> !found.isSyntaxError())
                    .toList()) {
                int index = (int) sample.statements().stream()
                        .filter(statement -> statement.syntax().span().end() <= error.offset())
                        .count();
                try (SqlSession session = sessionBefore(sample, index)) {
                    Optional<String> refusal = refusal(
                            session,
                            "EXPLAIN " + sample.text(sample.statements().get(index)));
                    System.out.println(
                            error.position() + ": " + error.message() + "\n  Hive: " + refusal.orElse("compiles"));
                    refused += refusal.isPresent() ? 1 : 0;
                    if (refusal.isEmpty()) {
                        falseAlarms.add(error.position() + ": " + error.message());
                    }
                }
            }
        }
        System.out.printf(
                "%d files, %d queries: %d errors that Hive gives too, %d false alarms%n",
                files().size(), queries, refused, falseAlarms.size());
        assertThat(queries).isPositive();
        assertThat(falseAlarms).isEmpty();
    }

    @Test
    void slipsAreJudgedAsHiveJudgesThem() throws IOException {
        Random random = new Random(SEED);
        List<Path> files = new ArrayList<>(files());
        Collections.shuffle(files, random);
        Map<Slips.Kind, List<Outcome>> outcomes = new EnumMap<>(Slips.Kind.class);
        for (Path file : files.subList(0, Math.min(SCRIPTS, files.size()))) {
            slipIn(Sample.of(file), random, outcomes);
        }
        outcomes.forEach((kind, some) -> System.out.println(kind + " " + counts(some)));
        List<Outcome> all = outcomes.values().stream().flatMap(List::stream).toList();
        long agreed = all.stream()
                .filter(outcome -> outcome == Outcome.BOTH_REFUSE || outcome == Outcome.BOTH_TAKE)
                .count();
        System.out.printf("%d of %d slips agree: %s%n", agreed, all.size(), counts(all));
        assertThat((double) agreed / all.size()).isGreaterThanOrEqualTo(0.95);
    }

    /** In one of its statements that reads a table, if Hive compiles it as it is. */
    private static void slipIn(Sample sample, Random random, Map<Slips.Kind, List<Outcome>> outcomes) {
        List<Integer> queries = sample.queries().stream()
                .filter(i -> !Effects.reads(sample.statements().get(i)).isEmpty())
                .toList();
        if (queries.isEmpty()) {
            return;
        }
        int index = queries.get(random.nextInt(queries.size()));
        BoundStatement statement = sample.statements().get(index);
        String before =
                sample.source().text().substring(0, statement.syntax().span().start());
        try (SqlSession session = sessionBefore(sample, index)) {
            if (refusal(session, "EXPLAIN " + sample.text(statement)).isPresent()) {
                return;
            }
            Slips slips = new Slips(statement, random);
            for (Slips.Slip slip : Stream.generate(slips::any)
                    .limit(SLIPS_A_SCRIPT)
                    .flatMap(Optional::stream)
                    .distinct()
                    .toList()) {
                Optional<String> refusal = refusal(session, "EXPLAIN " + slip.text());
                Optional<Diagnostic> error = errors(new Source("slip", before + slip.text())).stream()
                        .filter(found -> found.offset() >= before.length())
                        .findFirst();
                Outcome outcome = refusal.isPresent()
                        ? (error.isPresent() ? Outcome.BOTH_REFUSE : Outcome.MISSED)
                        : (error.isPresent() ? Outcome.FALSE_ALARM : Outcome.BOTH_TAKE);
                outcomes.computeIfAbsent(slip.kind(), kind -> new ArrayList<>()).add(outcome);
                if (refusal.isPresent() != error.isPresent()) {
                    System.out.printf(
                            "%s %s in %s: %s%n  %s%n",
                            outcome,
                            slip.kind(),
                            sample.file(),
                            refusal.or(() -> error.map(Diagnostic::message)).orElseThrow(),
                            slip.text().replaceAll("\\s+", " "));
                }
            }
        }
    }

    /** In a database of its own, with the tables but no rows. What fails here only makes the statement unusable. */
    private static SqlSession sessionBefore(Sample sample, int index) {
        SqlSession session = HiveServer.HIVE4.connect();
        session.run("CREATE DATABASE slips%1$d; USE slips%1$d".formatted(databases++));
        sample.statements().subList(0, index).stream()
                .filter(statement -> shapesSession(statement.syntax()))
                .forEach(statement -> refusal(session, sample.text(statement)));
        return session;
    }

    /** Nothing that names a path or a class is run. */
    private static boolean shapesSession(Statement statement) {
        return (statement instanceof Statement.CreateTable create
                        && create.location().isEmpty()
                        && create.format().handler().isEmpty())
                || (statement instanceof Statement.AlterTable alter
                        && (alter.alteration().mayChangeColumns()
                                || alter.alteration() instanceof Alteration.RenameTable))
                || statement instanceof Statement.CreateView
                || statement instanceof Statement.CreateMacro
                || statement instanceof Statement.DropTable
                || statement instanceof Statement.SetVariable;
    }

    private static Optional<String> refusal(SqlSession session, String sql) {
        try {
            session.execute(sql);
            return Optional.empty();
        } catch (AssertionError refused) {
            return Optional.of(
                    refused.getCause().getMessage().lines().findFirst().orElse(""));
        }
    }

    private static List<Diagnostic> errors(Source script) {
        try (Optimizer optimizer =
                Ungated.optimizer(Options.of(Target.HIVE4).withRules(List.of(Rules.named("compile-error"))))) {
            return optimizer.check(script).stream()
                    .filter(found -> !found.isNote())
                    .toList();
        }
    }

    private static Map<Outcome, Long> counts(List<Outcome> outcomes) {
        return outcomes.stream().collect(groupingBy(outcome -> outcome, TreeMap::new, Collectors.counting()));
    }

    private static List<Path> files() throws IOException {
        String folder = System.getProperty("scripts");
        assertThat(folder).as("-Dscripts=FOLDER").isNotNull();
        try (Stream<Path> all = Files.walk(Path.of(folder))) {
            return all.filter(file -> file.toString().endsWith(".hql")).sorted().toList();
        }
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
