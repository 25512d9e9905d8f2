package dev.hivetune.optimize;

import dev.hivetune.shell.flow.FileCall;
import dev.hivetune.syntax.Source;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the files of a run that its shell scripts give to a client. A call names its file as it lies on another
 * machine, and in part through variables, so paths are compared from their ends.
 */
final class CalledFiles {
    private static final Pattern UNKNOWN_PART = Pattern.compile("\\$\\{[^}]*+}");
    private static final Pattern SEPARATOR = Pattern.compile("[/\\\\]");

    /** Nothing of it is known but, at most, the extension. */
    private static final Pattern ANY_NAME = Pattern.compile("(?:\\$\\{[^}]*+})++(?:\\.\\w++)?");

    /** Unless it {@code isCertain}, the call may as well mean another file. */
    record Caller(FileCall call, boolean isCertain) {}

    private record FilePath(String name, List<String> segments) {
        static FilePath of(String name) {
            List<String> segments = new ArrayList<>();
            SEPARATOR
                    .splitAsStream(name)
                    .filter(segment -> !segment.isEmpty() && !segment.equals("."))
                    .forEach(segment -> {
                        if (!segment.equals("..")) {
                            segments.add(segment);
                        } else if (!segments.isEmpty()
                                && !ANY_NAME.matcher(segments.get(segments.size() - 1))
                                        .matches()) {
                            segments.remove(segments.size() - 1);
                        }
                    });
            return new FilePath(name, segments);
        }

        String fromEnd(int index) {
            return segments.get(segments.size() - 1 - index);
        }

        List<String> folder() {
            return segments.subList(0, segments.size() - 1);
        }
    }

    /**
     * @param agreeing how many known segments the two paths end in alike
     * @param isWhole whether they agree until one of them has no more that is known
     * @param distance how many folders lie between the file and the shell script
     */
    private record Match(FilePath file, int agreeing, boolean isWhole, int distance) {
        boolean isConvincing() {
            return isWhole || agreeing > 1;
        }
    }

    private static final Comparator<Match> BEST_FIRST =
            Comparator.comparingInt((Match match) -> -match.agreeing()).thenComparingInt(Match::distance);

    private final Map<String, List<FilePath>> byName = new HashMap<>();
    private final Map<String, List<Caller>> callers = new HashMap<>();

    CalledFiles(List<Document> documents) {
        documents.stream()
                .filter(document -> !document.isWrapper())
                .map(document -> FilePath.of(document.file().name()))
                .filter(file -> !file.segments().isEmpty())
                .forEach(file -> byName.computeIfAbsent(file.fromEnd(0), first -> new ArrayList<>())
                        .add(file));
        for (Document document : documents) {
            document.wrapper()
                    .ifPresent(shell -> shell.fileCalls()
                            .forEach(call ->
                                    add(call, FilePath.of(document.file().name()))));
        }
    }

    List<Caller> of(Source file) {
        return callers.getOrDefault(file.name(), List.of());
    }

    private void add(FileCall call, FilePath script) {
        FilePath path = FilePath.of(call.path());
        if (path.segments().isEmpty() || script.segments().isEmpty()) {
            return;
        }
        List<Predicate<String>> tests =
                path.segments().stream().map(CalledFiles::test).toList();
        boolean namesOne = !UNKNOWN_PART.matcher(path.fromEnd(0)).find();
        Stream<String> names =
                namesOne ? Stream.of(path.fromEnd(0)) : byName.keySet().stream().filter(tests.get(tests.size() - 1));
        List<Match> matches = names.flatMap(name -> byName.getOrDefault(name, List.of()).stream())
                .map(file -> match(path, tests, file, script))
                .filter(match -> match.agreeing() > 0 && (namesOne || match.isConvincing() || match.distance() == 0))
                .sorted(BEST_FIRST)
                .toList();
        // A name with a variable in it may stand for any number of files, however far they lie from the script.
        List<Match> best = matches.stream()
                .filter(match -> (namesOne && matches.get(0).isConvincing())
                        ? BEST_FIRST.compare(match, matches.get(0)) == 0
                        : match.agreeing() == matches.get(0).agreeing())
                .toList();
        for (Match match : best) {
            boolean isCertain = namesOne
                    ? matches.size() == 1 || (best.size() == 1 && match.isConvincing())
                    : match.agreeing() > 1 || match.distance() == 0;
            // A common name in a folder that fits neither the path nor the script: the file that is meant is not here.
            if (isCertain || match.isConvincing() || match.distance() == 0) {
                callers.computeIfAbsent(match.file().name(), first -> new ArrayList<>())
                        .add(new Caller(call, isCertain));
            }
        }
    }

    private static Match match(FilePath path, List<Predicate<String>> tests, FilePath file, FilePath script) {
        int firstKnown = (int)
                path.folder().stream().takeWhile(ANY_NAME.asMatchPredicate()).count();
        int comparable =
                Math.min(path.segments().size() - firstKnown, file.segments().size());
        int depth = 0;
        int agreeing = 0;
        for (; depth < comparable && tests.get(tests.size() - 1 - depth).test(file.fromEnd(depth)); depth++) {
            agreeing += ANY_NAME.matcher(path.fromEnd(depth)).matches() ? 0 : 1;
        }
        int shared = 0;
        while (shared < Math.min(file.folder().size(), script.folder().size())
                && file.folder().get(shared).equals(script.folder().get(shared))) {
            shared++;
        }
        return new Match(
                file,
                agreeing,
                depth == comparable,
                file.folder().size() + script.folder().size() - 2 * shared);
    }

    private static Predicate<String> test(String segment) {
        List<String> known = List.of(UNKNOWN_PART.split(segment, -1));
        return known.size() == 1 ? segment::equals : name -> fits(known, name);
    }

    /** Whether a name is the known parts in their order, with anything between them. */
    private static boolean fits(List<String> known, String name) {
        int next = name.startsWith(known.get(0)) ? known.get(0).length() : -1;
        for (int i = 1; next >= 0 && i < known.size() - 1; i++) {
            int found = name.indexOf(known.get(i), next);
            next = found < 0 ? -1 : found + known.get(i).length();
        }
        String last = known.get(known.size() - 1);
        return next >= 0 && name.endsWith(last) && name.length() - last.length() >= next;
    }
}
