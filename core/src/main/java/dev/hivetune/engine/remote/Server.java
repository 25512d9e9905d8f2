package dev.hivetune.engine.remote;

import dev.hivetune.engine.ConnectionException;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Where a HiveServer2 is, and how to log in. Its {@link #toString} is the one description that may be shown. */
public final class Server {
    private static final String PREFIX = "jdbc:hive2://";
    private static final String HOST = "(?:[\\w.-]++|\\[[\\p{XDigit}:.]++])(?::\\d{1,5})?";
    private static final Pattern URL = Pattern.compile("(?s)" + PREFIX + "(?<hosts>" + HOST + "(?:," + HOST
            + ")*+)(?:/(?<database>\\w*+)(?<options>;[^?#]*+)?)?(?<settings>[?#].*)?");
    private static final Pattern PAIR = Pattern.compile("([^;?#=]+)=([^;?#]+)");
    private static final Pattern SECRET_NAME =
            Pattern.compile("(?i)pass|pwd|secret|token|jwt|credential|key$|^http\\.(header|cookie)\\.");
    private static final Duration CONNECTING_PATIENCE = Duration.ofSeconds(60);

    private final String hosts;
    private final String database;
    private final String options;
    private final String settings;
    private final Optional<String> user;
    private final Optional<String> password;

    /**
     * The user and the password take the place of the URL's.
     *
     * @throws ConnectionException if the URL is malformed. The message never quotes it, since a secret may be anywhere
     */
    public Server(String url, Optional<String> user, Optional<String> password) {
        Matcher parts = URL.matcher(url.strip());
        if (!parts.matches()) {
            throw new ConnectionException("the URL must have the form " + PREFIX
                    + "HOST:PORT/DATABASE;NAME=VALUE;…, with a / before the first ; and no user before the host");
        }
        this.hosts = parts.group("hosts");
        this.database = Objects.toString(parts.group("database"), "");
        this.options = Objects.toString(parts.group("options"), "");
        this.settings = Objects.toString(parts.group("settings"), "");
        decoded(options + settings);
        Map<String, String> given = pairs(options);
        given.replaceAll((name, value) -> decoded(value));
        if (given.containsKey("initFile")) {
            throw new ConnectionException("the driver runs an initFile again each time that it tries to connect,"
                    + " and could write twice; give the file to run with -i");
        }
        if ("browser".equals(given.get("auth")) || "zooKeeperHA".equalsIgnoreCase(given.get("serviceDiscoveryMode"))) {
            throw new ConnectionException("hivetune has no jars for auth=browser or serviceDiscoveryMode=zooKeeperHA;"
                    + " log in another way, or name the active server");
        }
        this.user = user.or(() -> Optional.ofNullable(given.get("user")));
        this.password = password.or(() -> Optional.ofNullable(given.get("password")));
    }

    public static Server at(String url) {
        return new Server(url, Optional.empty(), Optional.empty());
    }

    /** Where a session starts. */
    public String database() {
        return database.isEmpty() ? "default" : database.toLowerCase(Locale.ROOT);
    }

    /** Only the hosts and the database. */
    @Override
    public String toString() {
        return PREFIX + hosts + "/" + database();
    }

    /** For whatever the driver or the server says. */
    String redact(String message) {
        Stream<String> inUrl = pairs(options + settings).entrySet().stream()
                .filter(pair -> SECRET_NAME.matcher(pair.getKey()).find())
                .flatMap(pair -> Stream.of(pair.getValue(), decoded(pair.getValue())));
        return hide(
                message.replaceAll("(?:jdbc:)?hive2://\\S*", "the server"), Stream.concat(password.stream(), inUrl));
    }

    /** Later the user's name is in paths and names of tables, which would be of no use without it. */
    String redactLogin(String message) {
        return hide(redact(message), user.stream());
    }

    /**
     * Without the credentials, which go in {@link #login}. With the port, since the driver takes every text in the URL
     * that equals its authority for that, and would spoil {@code principal=hive/HOST@REALM}.
     */
    String driverUrl() {
        boolean needsPort = !hosts.matches(".*:\\d+") && !options.contains("serviceDiscoveryMode=zooKeeper");
        return PREFIX
                + hosts
                + (needsPort ? ":10000/" : "/")
                + database
                + options.replaceAll(";(user|password)=[^;]*", "")
                + settings;
    }

    Properties login() {
        Properties login = new Properties();
        user.ifPresent(name -> login.setProperty("user", name));
        password.ifPresent(secret -> login.setProperty("password", secret));
        return login;
    }

    /** A client and a server that disagree on the transport may each wait for the other forever. */
    Duration connectingPatience() {
        String retries = pairs(options).getOrDefault("retries", "1");
        return CONNECTING_PATIENCE.multipliedBy(retries.matches("[1-9]\\d{0,5}") ? Long.parseLong(retries) : 1);
    }

    /** Only whole words: a gap in a known word would give a short secret away. */
    private static String hide(String message, Stream<String> secrets) {
        return secrets.filter(secret -> !secret.isEmpty())
                .sorted(Comparator.comparingInt(String::length).reversed())
                .reduce(
                        message,
                        (text, secret) -> text.replaceAll("(?<!\\w)" + Pattern.quote(secret) + "(?!\\w)", "***"));
    }

    private static Map<String, String> pairs(String list) {
        Map<String, String> pairs = new HashMap<>();
        PAIR.matcher(list).results().forEach(pair -> pairs.put(pair.group(1), pair.group(2)));
        return pairs;
    }

    /** Also refuses what the driver would, in a message that quotes the whole URL. */
    private static String decoded(String part) {
        try {
            return new URI("/x" + part).getPath().substring(2);
        } catch (URISyntaxException e) {
            throw new ConnectionException("the URL has a character that a URL cannot hold, such as a space, ^, | or a"
                    + " lone %; write it as %20, %5E, %7C or %25, and give a password with -w FILE");
        }
    }
}
