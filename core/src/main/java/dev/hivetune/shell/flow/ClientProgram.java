package dev.hivetune.shell.flow;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The name or path of a client, with {@code ${name}} for a variable whose value is not known. */
public record ClientProgram(String name) {
    private static final String VARIABLE =
            "(?i:\\$\\{(?:exe_?|my_?|run_?)?(?:%s)\\d*+_?(?:home|bin|cmd|command|cli|client|exec?|path)?})";

    private static final Pattern OF_HIVE =
            Pattern.compile("(?:.*/)?(?:hive|beeline)[\\d.-]*+|" + VARIABLE.formatted("hive|beeline"));
    private static final Pattern OF_SPARK = Pattern.compile(
            "(?:.*/)?spark-?(\\d)?[\\d.]*+-?sql-?(\\d)?[\\d.]*+|" + VARIABLE.formatted("spark\\d*+_?sql"));
    private static final Pattern BEELINE = Pattern.compile("(?is).*beeline[^/]*+");

    static boolean isClient(String name) {
        return OF_HIVE.matcher(name).matches() || OF_SPARK.matcher(name).matches();
    }

    public boolean isSparkSql() {
        return OF_SPARK.matcher(name).matches();
    }

    /** It talks to Spark's Thrift server as it does to Hive's, so it does not tell the engine. */
    public boolean isBeeline() {
        return BEELINE.matcher(name).matches();
    }

    /** The target that a name such as {@code spark3-sql} spells, which need not be one that hivetune has. */
    public Optional<String> sparkVersion() {
        Matcher found = OF_SPARK.matcher(name);
        return found.matches()
                ? Optional.ofNullable(found.group(1))
                        .or(() -> Optional.ofNullable(found.group(2)))
                        .map(major -> "spark" + major)
                : Optional.empty();
    }
}
