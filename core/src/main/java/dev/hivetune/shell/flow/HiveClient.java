package dev.hivetune.shell.flow;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A command line that starts {@code hive} or {@code beeline}. {@code options} are the arguments after the program. */
record HiveClient(Argument program, List<Argument> options) {
    /** By its path, or by the name of a variable that is set elsewhere. */
    private static final Pattern PROGRAM = Pattern.compile(
            "(?:.*/)?(?:hive|beeline)[\\d.-]*+"
                    + "|(?i:\\$\\{(?:exe_?|my_?|run_?)?(?:hive|beeline)\\d*+_?(?:home|bin|cmd|command|cli|client|exec?|path)?})");

    /** The words that may stand before a program that they start, each followed by a space. */
    private static final Pattern LAUNCHERS = Pattern.compile("(?:(?:(?:docker|podman|kubectl) exec (?:-\\S++ )*+\\S++"
            + "|(?:\\S*/)?(?:sudo|nohup|exec|env|time|timeout|nice|command|stdbuf|runuser)|(?i:\\$\\{sudo})"
            + "|-[ug] \\S++|-(?![ug] )\\S*+|\\w++=\\S*+|\\d\\S*+|(?<=timeout )\\S++) )*+");

    private static final int MAX_LAUNCHER_WORDS = 12;
    private static final Pattern OTHER_DATABASE = Pattern.compile("(?s)-u=['\"]?jdbc:(?!hive).*");
    private static final Pattern SETTING = Pattern.compile("(?s)--?(hiveconf|hivevar|define|d)=([\\w.-]++)=(.*)");
    private static final Pattern DATABASE =
            Pattern.compile("(?s)--database=(.++)|-u=['\"]?jdbc:hive2://[^/;]*+/([^;?#'\"]++).*");
    private static final Pattern JOINED_TO_OPTION = Pattern.compile("(?s)-e.*\\s.*");
    private static final Set<String> STANDARD_INPUT = Set.of("/dev/stdin", "-");

    /** Also behind {@code sudo -u hive} and the like. */
    static Optional<HiveClient> in(List<Argument> command) {
        return IntStream.range(0, Math.min(command.size(), MAX_LAUNCHER_WORDS))
                .filter(i -> isClient(command.get(i)))
                .filter(i -> LAUNCHERS
                        .matcher(command.subList(0, i).stream()
                                .map(word -> word.sketch() + " ")
                                .collect(joining()))
                        .matches())
                .mapToObj(i -> new HiveClient(command.get(i), command.subList(i + 1, command.size())))
                .findFirst()
                .filter(client -> client.pairs(OTHER_DATABASE).findAny().isEmpty());
    }

    void run(Optional<Value> input, WrittenFiles files, Trace trace) {
        List<Argument> queries = after("-e");
        List<Argument> scripts = after("-f");
        options.stream()
                .filter(option -> !queries.contains(option))
                .forEach(option -> trace.use(option.value(), option.offset()));
        if (!queries.isEmpty()) {

            List<Value> texts = new ArrayList<>();
            for (Argument query : queries) {
                if (!texts.isEmpty()) {
                    texts.add(Value.implied(Call.BETWEEN_ARGUMENTS, query.offset()));
                }
                texts.add(query.value());
            }
            give(Value.joined(texts), Call.Channel.ARGUMENT, trace);
        } else if (scripts.stream().allMatch(script -> STANDARD_INPUT.contains(script.sketch()))) {
            input.ifPresent(text -> give(text, scripts.isEmpty() ? Call.Channel.INPUT : Call.Channel.FILE, trace));
        } else {
            scripts.forEach(script -> give(files.read(script), Call.Channel.FILE, trace));
        }
        options.stream()
                .filter(option -> JOINED_TO_OPTION.matcher(option.sketch()).matches() && !queries.contains(option))
                .forEach(option -> trace.lose(option.offset(), "no space parts it from -e"));
    }

    private void give(Value text, Call.Channel channel, Trace trace) {
        if (!text.isKnown() && !text.equals(WrittenFiles.ELSEWHERE)) {
            trace.use(text, program.offset());
            trace.lose(program.offset(), channel.title() + " " + text.doubt());
        }
        Map<String, String> settings = new LinkedHashMap<>();
        pairs(SETTING)
                .forEach(setting -> settings.put(
                        (setting.group(1).equals("hiveconf") ? "" : "hivevar:") + setting.group(2), setting.group(3)));
        Optional<String> database = pairs(DATABASE)
                .map(found -> Objects.requireNonNullElse(found.group(1), found.group(2)))
                .findFirst();

        String name = program.sketch().intern();
        for (List<Passage> passages : text.alternatives()) {
            trace.add(new Call(
                    program.offset(), name, channel, passages, settings.isEmpty() ? Map.of() : settings, database));
        }
    }

    private List<Argument> after(String option) {
        return IntStream.range(1, options.size())
                .filter(i -> options.get(i - 1).sketch().equals(option))
                .mapToObj(options::get)
                .toList();
    }

    /** Each option as {@code name=value}, whether it is written so or as two arguments. */
    private Stream<Matcher> pairs(Pattern pattern) {
        return IntStream.range(0, options.size())
                .mapToObj(i -> options.get(i).sketch().contains("=") || i + 1 == options.size()
                        ? options.get(i).sketch()
                        : options.get(i).sketch() + "=" + options.get(i + 1).sketch())
                .map(pattern::matcher)
                .filter(Matcher::matches);
    }

    private static boolean isClient(Argument argument) {
        List<String> known = argument.value().sketches().stream()
                .filter(text -> !text.isEmpty() && !Passage.isUnknown(text))
                .toList();
        return (known.isEmpty() ? List.of(argument.sketch()) : known)
                .stream().allMatch(text -> PROGRAM.matcher(text).matches());
    }
}
