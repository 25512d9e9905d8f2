package dev.hivetune.shell.flow;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A command line that starts {@code hive}, {@code beeline} or {@code spark-sql}. {@code options} are the arguments after the program. */
record ClientCommand(Argument program, List<Argument> options) {
    /** The words that may stand before a program that they start, each followed by a space. */
    private static final Pattern LAUNCHERS = Pattern.compile("(?:(?:(?:docker|podman|kubectl) exec (?:-\\S++ )*+\\S++"
            + "|(?:\\S*/)?(?:sudo|nohup|exec|env|time|timeout|nice|command|stdbuf|runuser)|(?i:\\$\\{sudo})"
            + "|-[ug] \\S++|-(?![ug] )\\S*+|\\w++=\\S*+|\\d\\S*+|(?<=timeout )\\S++) )*+");

    private static final int MAX_LAUNCHER_WORDS = 12;
    private static final Pattern OTHER_DATABASE = Pattern.compile("(?s)-u=['\"]?jdbc:(?!hive).*");
    private static final Pattern SETTING =
            Pattern.compile("(?s)--?(hiveconf|conf|c|hivevar|define|d)=([\\w.-]++)=(.*)");
    private static final Pattern DATABASE =
            Pattern.compile("(?s)--database=(.++)|-u=['\"]?jdbc:hive2://[^/;]*+/([^;?#'\"]++).*");
    private static final Pattern JOINED_TO_OPTION = Pattern.compile("(?s)-e.*\\s.*");
    private static final Set<String> VARIABLE_OPTIONS = Set.of("hivevar", "define", "d");
    private static final Set<String> STANDARD_INPUT = Set.of("/dev/stdin", "-");

    /** A team's own command is often a script that is started as {@code sh run.sh}. */
    private static final Pattern SHELL = Pattern.compile("(?:\\S*/)?(?:ba|k|z|da)?sh ");

    /** Also behind {@code sudo -u hive} and the like. */
    static Optional<ClientCommand> in(List<Argument> command, ClientAliases aliases) {
        for (int i = 0; i < Math.min(command.size(), MAX_LAUNCHER_WORDS); i++) {
            Argument word = command.get(i);
            Optional<List<String>> alias = aliases.expand(word.sketch());
            if (alias.isEmpty() && !isClient(word)) {
                continue;
            }
            String before = command.subList(0, i).stream()
                    .map(launcher -> launcher.sketch() + " ")
                    .collect(joining());
            if (LAUNCHERS.matcher(before).matches()
                    || (alias.isPresent() && SHELL.matcher(before).matches())) {
                List<Argument> line = Stream.concat(
                                alias.map(words -> words.stream().map(text -> Argument.implied(text, word.offset())))
                                        .orElseGet(() -> Stream.of(word)),
                                command.stream().skip(i + 1L))
                        .toList();
                return Optional.of(new ClientCommand(line.get(0), line.subList(1, line.size())))
                        .filter(client -> client.pairs(OTHER_DATABASE).isEmpty());
            }
        }
        return Optional.empty();
    }

    /** A variable that may hold spark-sql or another client is followed once as each. */
    void run(Optional<ShellValue> input, WrittenFiles files, TextFlow flow) {
        List<String> names = names(program);
        if (names.stream().anyMatch(name -> new ClientProgram(name).isSparkSql())) {
            names.forEach(name ->
                    new ClientCommand(Argument.implied(name, program.offset()), options).follow(input, files, flow));
        } else {
            follow(input, files, flow);
        }
    }

    private void follow(Optional<ShellValue> input, WrittenFiles files, TextFlow flow) {
        List<Argument> queries = after("-e");
        List<Argument> scripts = after("-f");
        options.stream()
                .filter(option -> !queries.contains(option))
                .forEach(option -> flow.use(option.value(), option.offset()));
        if (client().isSparkSql()) {
            flow.markSpark(program.offset());
        }
        for (Argument first : after("-i")) {
            runFile(first, files.read(first), flow);
        }
        if (!queries.isEmpty()) {

            List<ShellValue> texts = new ArrayList<>();
            for (Argument query : queries) {
                if (!texts.isEmpty()) {
                    texts.add(ShellValue.implied(ClientCall.BETWEEN_ARGUMENTS, query.offset()));
                }
                texts.add(query.value());
            }
            give(ShellValue.joined(texts), ClientCall.Channel.ARGUMENT, flow);
        } else if (scripts.stream().allMatch(script -> STANDARD_INPUT.contains(script.sketch()))) {
            input.ifPresent(
                    text -> give(text, scripts.isEmpty() ? ClientCall.Channel.INPUT : ClientCall.Channel.FILE, flow));
        } else {
            scripts.forEach(script -> runFile(script, files.read(script), flow));
        }
        options.stream()
                .filter(option -> JOINED_TO_OPTION.matcher(option.sketch()).matches() && !queries.contains(option))
                .forEach(option -> flow.addUnfollowed(option.offset(), "there is no space between -e and the SQL"));
    }

    /** The file is checked on its own, but what {@code --conf} sets is written here, and is checked here. */
    private void runFile(Argument path, ShellValue text, TextFlow flow) {
        if (!text.equals(WrittenFiles.OTHER_FILE)) {
            give(text, ClientCall.Channel.FILE, flow);
            return;
        }
        noteFile(path, flow);
        if (client().isSparkSql() && !pairs(SETTING).isEmpty()) {
            give(ShellValue.implied("\n", program.offset()), ClientCall.Channel.FILE, flow);
        }
    }

    private void noteFile(Argument path, TextFlow flow) {
        List<String> paths = path.value().sketches();
        for (String written : paths.isEmpty() ? List.of(path.sketch()) : paths) {
            flow.add(new FileCall(
                    client(), written, settings(setting -> setting.match().group(3)), database()));
        }
    }

    private void give(ShellValue text, ClientCall.Channel channel, TextFlow flow) {
        if (!text.isKnown() && !text.equals(WrittenFiles.OTHER_FILE)) {
            flow.use(text, program.offset());
            flow.addUnfollowed(program.offset(), channel.title() + " " + text.whyUnknown());
        }
        Map<String, String> settings = settings(setting -> setting.match().group(3));
        Map<String, Integer> offsets = settings(Pair::offset);
        Optional<String> database = database();
        for (List<Passage> passages : text.alternatives()) {
            flow.add(new ClientCall(program.offset(), client(), channel, passages, settings, offsets, database));
        }
    }

    private ClientProgram client() {
        return new ClientProgram(program.sketch().intern());
    }

    private <T> Map<String, T> settings(Function<Pair, T> part) {
        Map<String, T> settings = new LinkedHashMap<>();
        for (Pair setting : pairs(SETTING)) {
            boolean isVariable = VARIABLE_OPTIONS.contains(setting.match().group(1));
            settings.put((isVariable ? "hivevar:" : "") + setting.match().group(2), part.apply(setting));
        }
        return settings.isEmpty() ? Map.of() : settings;
    }

    private Optional<String> database() {
        return pairs(DATABASE).stream()
                .map(Pair::match)
                .map(found -> Objects.requireNonNullElse(found.group(1), found.group(2)))
                .findFirst();
    }

    private List<Argument> after(String option) {
        return IntStream.range(1, options.size())
                .filter(i -> options.get(i - 1).sketch().equals(option))
                .mapToObj(options::get)
                .toList();
    }

    /** An option as {@code name=value}, whether it is written so or as two arguments, and where its value stands. */
    private record Pair(Matcher match, int offset) {}

    private List<Pair> pairs(Pattern pattern) {
        List<Pair> pairs = new ArrayList<>();
        for (int i = 0; i < options.size(); i++) {
            String option = options.get(i).sketch();
            if (option.startsWith("-")) {
                boolean isWhole = option.contains("=") || i + 1 == options.size();
                Argument value = options.get(isWhole ? i : i + 1);
                Matcher match = pattern.matcher(isWhole ? option : option + "=" + value.sketch());
                if (match.matches()) {
                    pairs.add(new Pair(match, value.offset()));
                }
            }
        }
        return pairs;
    }

    private static boolean isClient(Argument argument) {
        return names(argument).stream().allMatch(ClientProgram::isClient);
    }

    private static List<String> names(Argument argument) {
        List<String> known = argument.value().sketches().stream()
                .filter(text -> !text.isEmpty() && !Passage.isUnknown(text))
                .toList();
        return known.isEmpty() ? List.of(argument.sketch()) : known;
    }
}
