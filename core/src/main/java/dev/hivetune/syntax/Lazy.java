package dev.hivetune.syntax;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Work that is done once, when it is first asked for. If it throws, the next question tries again. */
public final class Lazy<T> implements Supplier<T> {
    private final Supplier<T> work;
    private @Nullable T result;

    public Lazy(Supplier<T> work) {
        this.work = work;
    }

    @Override
    public T get() {
        if (result == null) {
            result = work.get();
        }
        return result;
    }
}
