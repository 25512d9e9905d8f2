package dev.hivetune.generate.partitions;

import dev.hivetune.generate.GenerationException;
import dev.hivetune.generate.NewPartition;
import dev.hivetune.hive.format.PartitionNames;
import dev.hivetune.syntax.Source;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The partitions among the paths of a listing, each once. */
final class FolderListing {
    private final List<String> columns;
    private final Optional<String> base;
    private final Map<List<NewPartition.Value>, NewPartition> partitions = new LinkedHashMap<>();
    private final Set<String> skipped = new LinkedHashSet<>();

    /** The folders above a partition are listed too, and are no mistake. */
    private final Set<String> expected = new HashSet<>(Set.of("", "."));

    /** {@code declared} are the table's partition columns, or none to take them from the deepest path. */
    FolderListing(Source listing, List<String> declared, Optional<String> base) {
        List<ListedPath> paths = ListedPath.in(listing, declared);
        this.base = base;
        this.columns = !declared.isEmpty()
                ? declared
                : paths.stream()
                        .map(ListedPath::columns)
                        .max(Comparator.comparingInt(List::size))
                        .orElse(List.of());
        paths.forEach(this::read);
        String form = columns.isEmpty() ? "column=value" : String.join("=…/", columns) + "=…";
        if (partitions.isEmpty()) {
            throw new GenerationException(listing.name() + " lists no folder of the form " + form);
        }
        paths.stream()
                .filter(path -> path.values().size() < columns.size())
                .map(path -> path.folder(path.own().size()))
                .filter(folder -> !expected.contains(folder))
                .forEach(folder -> skipped.add(folder + ": not a folder of the form " + form));
    }

    List<NewPartition> partitions() {
        return List.copyOf(partitions.values());
    }

    /** Why each line that may have been meant as a partition is not one. */
    List<String> skipped() {
        return List.copyOf(skipped);
    }

    private void read(ListedPath path) {
        int depth = Math.min(columns.size(), path.values().size());
        if (!path.columns().subList(0, depth).equals(columns.subList(0, depth))) {
            throw refusal(
                    path, "this path has the columns " + path.columns() + ", but the partition columns are " + columns);
        }
        if (depth == 0 || depth < columns.size()) {
            return;
        }
        String folder = path.folder(depth);
        for (int end = folder.length(); end > 0; end = folder.lastIndexOf('/', end - 1)) {
            expected.add(folder.substring(0, end));
        }
        NewPartition partition = new NewPartition(path.values().subList(0, depth), location(path, folder));
        if (partition.values().stream()
                .map(NewPartition.Value::text)
                .anyMatch(text -> text.isEmpty() || text.equals(PartitionNames.DEFAULT))) {
            skipped.add(folder
                    + ": ALTER TABLE cannot add a partition without a value. MSCK REPAIR TABLE adds the default one");
        } else if (!partitions
                .computeIfAbsent(partition.values(), values -> partition)
                .equals(partition)) {
            throw refusal(path, "the partition " + partition.path() + " is listed in two folders");
        }
    }

    private Optional<String> location(ListedPath path, String folder) {
        if (NewPartition.isAbsolute(folder)) {
            if (base.isPresent()) {
                throw refusal(path, "this path is absolute, so --location cannot apply to it");
            }
            return Optional.of(folder);
        }
        if (base.isEmpty() && !path.above().isEmpty()) {
            throw refusal(path, "this path is relative; say with --location what it is relative to");
        }
        return base.map(parent -> parent.replaceAll("/+$", "") + "/" + folder);
    }

    private static GenerationException refusal(ListedPath path, String cause) {
        return new GenerationException(path.position() + ": " + cause);
    }
}
