package dev.hivetune.engine.local.warehouse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Which {@link ClusterPath#volume} each folder at the top of the warehouse belongs to. A claim is for good, since files
 * outlast the tables that wrote them. Each is a file of its own, so that its cost does not grow with the warehouse.
 */
final class TopFolders {
    private final Path folder;
    private final Map<String, List<String>> claimed = new HashMap<>();

    TopFolders(Places places) {
        this.folder = places.ownFolder().resolve("volumes");
    }

    /** Empty if nobody has claimed the name. */
    List<String> volumes(String name) throws IOException {
        Path file = folder.resolve(name);
        List<String> pending = claimed.get(name);
        if (pending != null) {
            return pending;
        }
        return Files.exists(file) ? List.of(JsonFiles.read(file, String[].class)) : List.of();
    }

    /** It lasts only if the statement commits. */
    void claim(String name, List<String> volumes) {
        claimed.put(name, volumes);
    }

    void dropUnsaved() {
        claimed.clear();
    }

    /** Before the commit, so that no crash leaves a folder with files and no owner. */
    void save(Path draft) throws IOException {
        for (Map.Entry<String, List<String>> claim : claimed.entrySet()) {
            Files.createDirectories(folder);
            JsonFiles.write(draft, claim.getValue().toArray(String[]::new));
            Files.move(draft, folder.resolve(claim.getKey()), StandardCopyOption.ATOMIC_MOVE);
        }
        claimed.clear();
    }
}
