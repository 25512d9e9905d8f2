package dev.hivetune.engine.statistics;

import dev.hivetune.engine.Engine;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A survey's engine, which starts when it is first asked something. */
public final class SurveySession implements AutoCloseable {
    private final Supplier<Engine> opener;
    private volatile @Nullable Engine engine;

    public SurveySession(Supplier<Engine> opener) {
        this.opener = opener;
    }

    public Engine engine() {
        Engine open = engine;
        if (open == null) {
            open = opener.get();
            engine = open;
        }
        return open;
    }

    public List<List<@Nullable String>> rows(String query) {
        return engine().query(query).rows();
    }

    public void cancel() {
        Optional.ofNullable(engine).ifPresent(Engine::cancel);
    }

    @Override
    public void close() {
        Optional.ofNullable(engine).ifPresent(Engine::close);
        engine = null;
    }
}
