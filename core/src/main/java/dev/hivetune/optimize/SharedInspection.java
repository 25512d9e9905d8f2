package dev.hivetune.optimize;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.hivetune.rewrite.Severity;
import dev.hivetune.syntax.Span;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Joins what Hive's rules and Spark's say about a file that both engines run, so that nothing is wrong on either. */
final class SharedInspection {
    private static final String ONE_SIDED = "both Hive and Spark may run this file, and the change does not suit both";

    private record Site(String rule, Span span) {
        static Site of(Found found) {
            return new Site(found.rule(), found.finding().span());
        }
    }

    private SharedInspection() {}

    static Inspection of(Inspection hive, Inspection spark) {
        Map<Site, List<Found>> onSpark = spark.findings().stream().collect(groupingBy(Site::of));
        Set<Site> onHive = hive.findings().stream().map(Site::of).collect(toSet());
        List<Found> kept = new ArrayList<>();
        hive.findings().stream()
                .collect(groupingBy(Site::of, LinkedHashMap::new, Collectors.toList()))
                .forEach((site, choices) -> kept.addAll(joined(choices, onSpark.getOrDefault(site, List.of()))));
        spark.findings().stream()
                .filter(found -> onHive.add(Site.of(found)))
                .forEach(found -> kept.addAll(joined(List.of(found), List.of())));
        return new Inspection(
                hive.file(),
                List.copyOf(kept),
                Stream.concat(hive.syntaxErrors().stream(), spark.syntaxErrors().stream())
                        .distinct()
                        .toList(),
                hive.remarks(),
                hive.coverage().plus(spark.coverage()));
    }

    /** A wrong result on one engine is worth saying. Advice on speed for one may hurt the other. */
    private static List<Found> joined(List<Found> choices, List<Found> others) {
        Found first = choices.get(0);
        if (first.patch().isEmpty()) {
            return others.isEmpty() && first.finding().severity() == Severity.WARNING ? List.of() : choices;
        }
        List<Found> agreed = choices.stream()
                .flatMap(choice -> others.stream()
                        .flatMap(other -> agreed(choice, other).stream())
                        .limit(1))
                .toList();
        return agreed.isEmpty() ? List.of(first.withheld(first.finding().span(), ONE_SIDED)) : agreed;
    }

    /** The gate then checks the same edits as each engine reads them. */
    private static Optional<Found> agreed(Found one, Found other) {
        return one.patch()
                .flatMap(patch -> other.patch()
                        .filter(same -> same.edits().equals(patch.edits()))
                        .map(same -> one.at(
                                one.finding().span(),
                                Optional.of(new Patch(
                                        patch.reach().hull(same.reach()),
                                        patch.edits(),
                                        Stream.concat(patch.claims().stream(), same.claims().stream())
                                                .toList(),
                                        () -> true)))));
    }
}
