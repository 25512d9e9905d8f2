package dev.hivetune.engine.local.warehouse;

import dev.hivetune.engine.UrlCredentials;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A path on the cluster, without credentials. Two are equal if they name the same folder there.
 *
 * @param volume what the names start from: one of the constants, or an HDFS with a name, as in {@code hdfs@backup}
 */
public record ClusterPath(String volume, List<String> names) {
    /** Hive's warehouse folder, which holds the databases and the tables of {@code default}. */
    static final String HIVE = "warehouse";

    /** The rest of the default file system. */
    static final String DEFAULT = "default";

    /** All that is not HDFS. The first two names are the scheme and the bucket. */
    static final String STORES = "stores";

    public static final ClusterPath HIVE_WAREHOUSE = new ClusterPath(HIVE, List.of());

    private static final List<String> HIVE_FOLDER = List.of("user", "hive", "warehouse");
    private static final String NO_HOST = "@";
    private static final Pattern URL = Pattern.compile("(?s)(?:([a-zA-Z][a-zA-Z0-9+.-]*):)?(?://(?!/)(.+)|(/.*))?");
    private static final Pattern QUERY = Pattern.compile("(?s)\\?[^/?=]*=.*");

    public ClusterPath {
        names = List.copyOf(names);
    }

    /** {@code defaultVolume} is the {@link #volumeOf} the default file system. */
    static ClusterPath parse(String written, String defaultVolume) {
        Matcher url = URL.matcher(written);
        if (!url.matches()) {
            return onDefault(Places.names("/user/" + System.getProperty("user.name") + "/" + written, written));
        }
        String scheme = Objects.requireNonNullElse(url.group(1), "hdfs").toLowerCase(Locale.ROOT);
        String rest = url.group(2) == null
                ? Objects.requireNonNullElse(url.group(3), "")
                : withoutSecrets(scheme, url.group(2));
        int slash = (rest + "/").indexOf('/');
        String host = rest.substring(0, slash).toLowerCase(Locale.ROOT);
        List<String> names = Places.names(rest.substring(slash), written);
        if (host.matches("\\.+")) {
            throw new WarehouseException(written + " has no name of a host or bucket");
        }
        if (!scheme.equals("hdfs") && !scheme.equals("viewfs")) {
            return new ClusterPath(STORES, concat(List.of(scheme, host.isEmpty() ? NO_HOST : host), names));
        }
        // It names a folder, which on Windows cannot have a colon.
        String volume =
                scheme + "@" + (scheme.equals("hdfs") ? host.replaceFirst(":(8020)?$", "") : host).replace(':', '+');
        return host.isEmpty() || volume.equals(defaultVolume) ? onDefault(names) : new ClusterPath(volume, names);
    }

    /** Of a URL such as the value of {@code fs.defaultFS}. */
    static String volumeOf(String fileSystem) {
        String volume = parse(fileSystem, DEFAULT).volume();
        return isNamed(volume) ? volume : DEFAULT;
    }

    static boolean isNamed(String volume) {
        return volume.contains("@");
    }

    static String url(String namedVolume) {
        return namedVolume.replace("@", "://").replace('+', ':');
    }

    /** Hadoop takes a query for part of the last name, so a digest of it keeps such folders apart. */
    private static String withoutSecrets(String scheme, String rest) {
        int host = UrlCredentials.length(scheme, rest);
        if (rest.substring(0, host).matches("(?s).*@.*/.*@")) {
            throw new WarehouseException("this URL has an @ before and after a slash, so its credentials have no clear"
                    + " end; leave them out, as the embedded engine needs none");
        }
        return QUERY.matcher(rest.substring(host))
                .replaceFirst(
                        query -> "~" + UUID.nameUUIDFromBytes(query.group().getBytes(StandardCharsets.UTF_8)));
    }

    static ClusterPath onDefault(List<String> names) {
        int depth = HIVE_FOLDER.size();
        return names.size() >= depth && names.subList(0, depth).equals(HIVE_FOLDER)
                ? new ClusterPath(HIVE, names.subList(depth, names.size()))
                : new ClusterPath(DEFAULT, names);
    }

    /** From the root of its file system. */
    List<String> allNames() {
        return volume.equals(HIVE) ? concat(HIVE_FOLDER, names) : names;
    }

    public ClusterPath child(String name) {
        return new ClusterPath(volume, concat(names, List.of(name)));
    }

    /** With another first name. */
    public ClusterPath under(String top) {
        return new ClusterPath(volume, concat(List.of(top), names.subList(1, names.size())));
    }

    /** Whether it is a whole file system, or holds Hive's warehouse folder. No one folder here holds all of that. */
    public boolean isAboveTables() {
        return names.isEmpty()
                || (volume.equals(DEFAULT)
                        && names.size() < HIVE_FOLDER.size()
                        && names.equals(HIVE_FOLDER.subList(0, names.size())));
    }

    private static List<String> concat(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    /** As a script would write it. */
    @Override
    public String toString() {
        if (volume.equals(STORES)) {
            return names.get(0) + "://"
                    + String.join("/", names.subList(1, names.size())).replaceFirst("^" + NO_HOST, "");
        }
        return (isNamed(volume) ? url(volume) : "") + "/" + String.join("/", allNames());
    }
}
