package dev.hivetune.report;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import dev.hivetune.optimize.Diagnostic;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The findings that a team has accepted for now, by file. It holds no line numbers, so it changes only when they do. */
public record Baseline(Map<String, List<Fingerprint>> byFile) {
    public static final Baseline EMPTY = new Baseline(Map.of());

    private static final int VERSION = 1;

    /** As it is stored. Gson leaves null what a damaged file lacks. */
    private record Stored(int hivetuneBaseline, @Nullable List<@Nullable StoredFinding> findings) {}

    private record StoredFinding(
            @Nullable String file,
            @Nullable String rule,
            @Nullable String text,
            @Nullable String context) {}

    /** Throws an {@link IllegalArgumentException} with a message for the user. */
    public static Baseline parse(String json) {
        Stored stored;
        try {
            stored = new Gson().fromJson(json, Stored.class);
        } catch (JsonParseException e) {
            throw new IllegalArgumentException("it is not a baseline, or a merge has damaged it", e);
        }
        if (stored == null || stored.hivetuneBaseline() < VERSION || stored.findings() == null) {
            throw new IllegalArgumentException("it is not a baseline");
        } else if (stored.hivetuneBaseline() > VERSION) {
            throw new IllegalArgumentException("a later hivetune wrote it");
        }
        Map<String, List<Fingerprint>> byFile = new HashMap<>();
        for (StoredFinding entry : stored.findings()) {
            if (entry == null
                    || entry.file() == null
                    || entry.rule() == null
                    || entry.text() == null
                    || entry.context() == null) {
                throw new IllegalArgumentException("one of its findings lacks its file, rule, text or context");
            }
            byFile.computeIfAbsent(entry.file(), first -> new ArrayList<>())
                    .add(new Fingerprint(entry.rule(), entry.text(), entry.context()));
        }
        return new Baseline(byFile);
    }

    public String json() {
        Comparator<Fingerprint> order = Comparator.comparing(Fingerprint::rule)
                .thenComparing(Fingerprint::text)
                .thenComparing(Fingerprint::context);
        List<StoredFinding> entries = new ArrayList<>();
        new TreeMap<>(byFile)
                .forEach((file, known) -> known.stream()
                        .sorted(order)
                        .forEach(one -> entries.add(new StoredFinding(file, one.rule(), one.text(), one.context()))));
        return Json.of(new Stored(VERSION, entries));
    }

    public List<Fingerprint> of(String file) {
        return byFile.getOrDefault(file, List.of());
    }

    /** Of some findings in one file, those that it does not hold. Each entry stands for one finding, so a copy is new. */
    public List<Diagnostic> newAmong(String file, List<Diagnostic> findings) {
        if (findings.isEmpty() || of(file).isEmpty()) {
            return findings;
        }
        List<Fingerprint> prints = Fingerprint.of(findings);
        Map<Fingerprint, Integer> same = new HashMap<>();
        Map<String, Integer> alike = new HashMap<>();
        for (Fingerprint known : of(file)) {
            same.merge(known, 1, Integer::sum);
            alike.merge(known.key(), 1, Integer::sum);
        }
        // Those whose next lines agree too go first, so that of two alike it is the new one that is left.
        List<Integer> unmatched = new ArrayList<>();
        for (int i = 0; i < prints.size(); i++) {
            if (take(same, prints.get(i))) {
                take(alike, prints.get(i).key());
            } else {
                unmatched.add(i);
            }
        }
        unmatched.removeIf(i -> take(alike, prints.get(i).key()));
        return unmatched.stream().map(findings::get).toList();
    }

    private static <K> boolean take(Map<K, Integer> left, K key) {
        return left.merge(key, -1, Integer::sum) >= 0;
    }
}
