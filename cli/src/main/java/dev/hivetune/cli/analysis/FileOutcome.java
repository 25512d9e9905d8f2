package dev.hivetune.cli.analysis;

import dev.hivetune.cli.UserError;
import dev.hivetune.cli.files.ScriptFile;
import dev.hivetune.report.secrets.Secrets;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What became of one file. One that fails does not stop the rest. */
public sealed interface FileOutcome<T> {
    record Done<T>(T value) implements FileOutcome<T> {}

    record Failed<T>(String message) implements FileOutcome<T> {}

    static <T> FileOutcome<T> of(ScriptFile script, Supplier<T> work) {
        try {
            return new Done<>(work.get());
        } catch (UserError e) {
            return new Failed<>(String.valueOf(e.getMessage()));
        } catch (OutOfMemoryError e) {
            return new Failed<>(
                    script.name() + " needs more memory than Java was given; split it, or raise -Xmx in HIVETUNE_OPTS");
        } catch (StackOverflowError e) {
            return new Failed<>(script.name() + " is nested too deeply");
        } catch (RuntimeException e) {
            return new Failed<>(script.name() + ": internal error: " + Secrets.NONE.hiddenIn(e.toString()));
        }
    }

    default <R> FileOutcome<R> then(ScriptFile script, Function<T, R> work) {
        return this instanceof Done<T> done
                ? of(script, () -> work.apply(done.value()))
                : new Failed<>(((Failed<T>) this).message());
    }

    default Stream<T> stream() {
        return this instanceof Done<T> done ? Stream.of(done.value()) : Stream.empty();
    }
}
