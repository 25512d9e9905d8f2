package dev.hivetune.optimize;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.EngineFamily;
import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Target;
import dev.hivetune.shell.EmbeddedScript;
import dev.hivetune.shell.flow.ClientProgram;
import dev.hivetune.shell.flow.FileCall;
import dev.hivetune.syntax.Lazy;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Decides which engines run each script, and how its session starts on each. */
final class ScriptTargets {
    /** How one engine's session starts. {@code database} is that of the command line. */
    record Start(Settings settings, Optional<String> database) {
        Target target() {
            return settings.target();
        }
    }

    private final Settings ofRun;
    private final CalledFiles called;
    private final int mostEngines;

    ScriptTargets(Settings ofRun, List<Document> documents) {
        this(ofRun, new CalledFiles(documents), EngineFamily.values().length);
    }

    private ScriptTargets(Settings ofRun, CalledFiles called, int mostEngines) {
        this.ofRun = ofRun;
        this.called = called;
        this.mostEngines = mostEngines;
    }

    /** With Hive alone for a file that both engines may run. */
    ScriptTargets withOneEngineEach() {
        return new ScriptTargets(ofRun, called, 1);
    }

    /** What the file is for if nothing shows otherwise. */
    Target given(Document document) {
        return document.target().orElse(ofRun.target());
    }

    Start of(Document document, EmbeddedScript script) {
        return start(through(script.program(), given(document), () -> SparkHints.occurIn(script.source())), List.of());
    }

    /** The session in which a script's DDL is read for the other files. */
    Start forSchema(Document document, int index) {
        return document.wrapper()
                .map(shell -> of(document, shell.scripts().get(index)))
                .orElseGet(() -> of(document).get(0));
    }

    /** Of a file of SQL: one, or two if both Hive and Spark may run it, Hive's first. */
    List<Start> of(Document document) {
        Target given = given(document);
        Lazy<Boolean> isHinted = new Lazy<>(() -> SparkHints.occurIn(document.file()));
        List<CalledFiles.Caller> callers = called.of(document.file());
        Set<Target> targets = EnumSet.noneOf(Target.class);
        callers.forEach(caller -> targets.add(through(caller.call().program(), given, isHinted)));
        if (targets.stream().noneMatch(Target::isSpark) && isHinted.get()) {
            targets.add(spark(given, Target.ANY_SPARK));
        } else if (callers.stream().noneMatch(CalledFiles.Caller::isCertain) && !isHinted.get()) {
            targets.add(given);
        }
        List<FileCall> ofSpark = callers.stream()
                .map(CalledFiles.Caller::call)
                .filter(call -> call.program().isSparkSql())
                .toList();
        return Stream.concat(
                        targets.stream().filter(target -> !target.isSpark()).map(hive -> start(hive, List.of())),
                        targets.stream()
                                .filter(Target::isSpark)
                                .reduce((one, other) -> Target.ANY_SPARK)
                                .map(spark -> start(spark, ofSpark))
                                .stream())
                .limit(mostEngines)
                .toList();
    }

    private static Target through(ClientProgram program, Target given, Supplier<Boolean> isHinted) {
        if (program.isBeeline()) {
            return isHinted.get() ? spark(given, Target.ANY_SPARK) : given;
        }
        if (program.isSparkSql()) {
            return spark(given, program.sparkVersion().flatMap(Target::named).orElse(Target.ANY_SPARK));
        }
        return given.isSpark() ? Target.ANY_HIVE : given;
    }

    private static Target spark(Target given, Target otherwise) {
        return given.isSpark() ? given : otherwise;
    }

    /** A setting on which the calls differ is undecided, as if it came from a variable. */
    private Start start(Target target, List<FileCall> calls) {
        Settings settings = ofRun.withTarget(target);
        Set<String> keys = calls.stream()
                .flatMap(call -> call.settings().keySet().stream())
                .filter(key -> !key.startsWith("hivevar:"))
                .collect(toSet());
        for (String key : keys) {
            settings = settings.with(
                    key,
                    agreed(calls, call -> Optional.ofNullable(call.settings().get(key)))
                            .orElse("${" + key + "}"));
        }
        return new Start(settings, agreed(calls, FileCall::database));
    }

    private static Optional<String> agreed(List<FileCall> calls, Function<FileCall, Optional<String>> part) {
        List<Optional<String>> values = calls.stream().map(part).distinct().toList();
        return values.size() == 1 ? values.get(0) : Optional.empty();
    }
}
