package dev.hivetune.cli.options;

import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Target;
import dev.hivetune.catalog.statistics.ServerProfile;
import dev.hivetune.cli.UserError;
import dev.hivetune.cli.files.Encodings;
import dev.hivetune.cli.files.PathPatterns;
import dev.hivetune.cli.files.ScriptFile;
import dev.hivetune.optimize.FileConventions;
import dev.hivetune.optimize.SparkHints;
import dev.hivetune.shell.flow.ClientAliases;
import dev.hivetune.syntax.Source;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command: which Hive, how its session starts, and how scripts are encoded. */
public final class SessionOptions {
    @Option(
            names = "--target",
            paramLabel = "hive4|hive3|hive2|spark4|spark3",
            description =
                    "The engine that runs the script. Default: write SQL that is right on Hive 2, 3 and 4, and evaluate it as Hive 4 does.")
    private @Nullable String target;

    @Option(
            names = "--hivevar",
            paramLabel = "NAME=VALUE",
            description = "The value of a variable in the script. Repeatable.")
    private Map<String, String> variables = new LinkedHashMap<>();

    @Option(
            names = "--hiveconf",
            paramLabel = "NAME=VALUE",
            description = "A setting that is in effect when the script starts. Repeatable.")
    private Map<String, String> configuration = new LinkedHashMap<>();

    @Option(names = "--encoding", paramLabel = "NAME", description = "How the scripts are encoded. Default: UTF-8.")
    private @Nullable String encoding;

    /** For analysis only, not to start a session with. The user's settings override the server's. */
    public Settings settings(TeamDefaults defaults, Optional<ServerProfile> server) {
        return settings(settings(defaults), server);
    }

    public static Settings settings(Settings given, Optional<ServerProfile> server) {
        Optional<ServerProfile> fitting = server.filter(known -> given.target().mayBe(known.target()));
        Map<String, String> all =
                new HashMap<>(fitting.map(ServerProfile::configuration).orElse(Map.of()));
        all.putAll(given.configuration());
        return new Settings(fitting.map(ServerProfile::target).orElse(given.target()), all, given.variables());
    }

    public Settings settings(TeamDefaults defaults) {
        Target chosen = target != null
                ? named(target, UserError::new)
                : defaults.text("target")
                        .map(name -> named(name, defaults.badValue("target")))
                        .orElse(Target.ANY_HIVE);
        return new Settings(chosen, defaults.table("hiveconf", configuration), defaults.table("hivevar", variables));
    }

    /** For a command that takes one script: with the target of its path, or Spark if it has a hint that only Spark reads. */
    public Settings settings(TeamDefaults defaults, ScriptFile file, Source script) {
        Settings given = settings(defaults, file);
        return !given.target().isSpark() && SparkHints.occurIn(script) ? given.withTarget(Target.ANY_SPARK) : given;
    }

    /** With the target of the file's path. */
    public Settings settings(TeamDefaults defaults, ScriptFile file) {
        Settings given = settings(defaults);
        return conventions(defaults).apply(file).target().map(given::withTarget).orElse(given);
    }

    /** {@code reason} says why the command cannot serve Spark. */
    public static Settings requireHive(Settings settings, String reason) {
        if (settings.target().isSpark()) {
            throw new UserError("the target is " + settings.target().title() + ", but " + reason);
        }
        return settings;
    }

    /** What the team's file says about each script. The flag comes before its targets for paths. */
    public Function<ScriptFile, FileConventions> conventions(TeamDefaults defaults) {
        ClientAliases aliases = aliases(defaults);
        Map<String, Target> byPattern = new LinkedHashMap<>();
        defaults.orderedTable("targets")
                .forEach((pattern, name) -> byPattern.put(pattern, named(name, defaults.badValue("targets"))));
        PathPatterns<Target> targets = PathPatterns.of(defaults.folder(), target == null ? byPattern : Map.of());
        return script -> new FileConventions(script.path().flatMap(targets::valueFor), aliases);
    }

    private static ClientAliases aliases(TeamDefaults defaults) {
        try {
            return new ClientAliases(defaults.orderedTable("clients"));
        } catch (IllegalArgumentException e) {
            throw defaults.error("clients", String.valueOf(e.getMessage()));
        }
    }

    private static Target named(String name, Function<String, UserError> error) {
        return Target.named(name)
                .orElseThrow(() -> error.apply(
                        "there is no target '" + name + "'; the targets are: hive4, hive3, hive2, spark4, spark3"));
    }

    /** The flag comes before the team's encodings for paths. */
    public Encodings encoding(TeamDefaults defaults) {
        Charset usual = encoding != null
                ? charset(encoding, UserError::new)
                : defaults.text("encoding")
                        .map(name -> charset(name, defaults.badValue("encoding")))
                        .orElse(StandardCharsets.UTF_8);
        Map<String, Charset> byPattern = new LinkedHashMap<>();
        defaults.orderedTable("encodings")
                .forEach((pattern, own) -> byPattern.put(pattern, charset(own, defaults.badValue("encodings"))));
        return new Encodings(usual, PathPatterns.of(defaults.folder(), encoding == null ? byPattern : Map.of()));
    }

    private static Charset charset(String name, Function<String, UserError> error) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw error.apply("there is no encoding '" + name + "'; try UTF-8 or GB18030");
        }
    }
}
