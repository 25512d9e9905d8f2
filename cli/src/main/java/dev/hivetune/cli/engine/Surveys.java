package dev.hivetune.cli.engine;

import static java.util.Objects.requireNonNull;

import dev.hivetune.catalog.statistics.Statistics;
import dev.hivetune.cli.Console;
import dev.hivetune.cli.UserError;
import dev.hivetune.engine.ConnectionException;
import dev.hivetune.engine.EngineException;
import dev.hivetune.engine.SessionLostException;
import dev.hivetune.engine.TimeLimitedEngine;
import dev.hivetune.engine.local.EngineOptions;
import dev.hivetune.engine.local.LocalEngine;
import dev.hivetune.engine.local.statistics.WarehouseSurvey;
import dev.hivetune.engine.local.warehouse.WarehouseException;
import dev.hivetune.engine.remote.RemoteOptions;
import dev.hivetune.engine.remote.metadata.ServerSurvey;
import dev.hivetune.engine.statistics.GatheredStatistics;
import dev.hivetune.engine.statistics.Survey;
import dev.hivetune.report.Cells;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;

/** Opens surveys, and words their failures. The engine's positions are in queries that the user never wrote. */
public final class Surveys {
    private Surveys() {}

    /** On a server, a table that the user may not read counts as unknown. */
    public static Statistics onDemand(Survey survey, Console console) {
        return new GatheredStatistics(survey, (table, failure) -> {
            if (survey.server().isEmpty()
                    || failure instanceof SessionLostException
                    || failure instanceof ConnectionException) {
                throw error(table, failure);
            }
            console.error(error(table, failure).getMessage() + "; going on without it");
        });
    }

    public static UserError error(Object table, RuntimeException failure) {
        if (failure instanceof UncheckedIOException files) {
            return UserError.of("list the files of", table, requireNonNull(files.getCause()));
        }
        String reason = failure instanceof EngineException refused
                ? refused.problem().message()
                : String.valueOf(failure.getMessage());
        return new UserError("cannot read " + table + ": " + Cells.printable(reason));
    }

    public static Survey ofWarehouse(EngineOptions options, Optional<Duration> limit) {
        try {
            return new WarehouseSurvey(options, () -> TimeLimitedEngine.of(LocalEngine.open(options), limit));
        } catch (WarehouseException e) {
            throw new UserError(String.valueOf(e.getMessage()));
        } catch (IOException e) {
            throw UserError.of("read", options.warehouse(), e);
        }
    }

    public static ServerSurvey ofServer(RemoteOptions options, Consumer<String> notices) {
        try {
            return new ServerSurvey(options, notice -> notices.accept(Cells.printable(notice)));
        } catch (ConnectionException e) {
            throw new UserError(String.valueOf(e.getMessage()));
        } catch (EngineException e) {
            throw error("the server's settings", e);
        }
    }
}
