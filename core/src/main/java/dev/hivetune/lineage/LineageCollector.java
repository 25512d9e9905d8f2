package dev.hivetune.lineage;

import dev.hivetune.catalog.EngineFamily;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Rule;
import dev.hivetune.rewrite.script.BoundScript;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** Collects lineage by running as a rule that reports nothing. Several threads may give it different files at once. */
public final class LineageCollector implements Rule {
    private final Map<String, FileLineage> files = new ConcurrentHashMap<>();

    @Override
    public String name() {
        return "lineage";
    }

    @Override
    public Set<EngineFamily> engines() {
        return EnumSet.allOf(EngineFamily.class);
    }

    @Override
    public List<Finding> inspect(BoundScript script, Optional<String> forcedStrategy) {
        files.computeIfAbsent(script.source().name(), first -> new FileLineage())
                .add(script);
        return List.of();
    }

    /** Call it after every file has been inspected. */
    public WarehouseLineage lineage() {
        return new WarehouseLineage(List.copyOf(new TreeMap<>(files).values()));
    }
}
