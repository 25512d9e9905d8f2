package dev.hivetune.cli.engine;

import dev.hivetune.catalog.Settings;
import dev.hivetune.cli.Console;
import dev.hivetune.cli.UserError;
import dev.hivetune.engine.ConnectionException;
import dev.hivetune.engine.remote.RemoteOptions;
import dev.hivetune.engine.remote.Server;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which HiveServer2, as whom, and for how long. The first three are beeline's. */
public final class ServerOptions {
    @Option(names = "-u", paramLabel = "URL", description = "Use HiveServer2: jdbc:hive2://HOST:PORT/DATABASE;….")
    private @Nullable String url;

    @Option(names = "-n", paramLabel = "USER", description = "The user on the server.")
    private @Nullable String user;

    @Option(
            names = {"-w", "--password-file"},
            paramLabel = "FILE",
            description = "A file that holds the user's password.")
    private @Nullable String passwordFile;

    @Option(
            names = "--timeout",
            paramLabel = "TIME",
            converter = DurationConverter.class,
            description = "Cancel a statement that takes longer, such as 90s, 10m or 2h.")
    private @Nullable Duration timeout;

    /** Read once: the password's file may be a pipe. */
    private @Nullable Server server;

    /** Empty without {@code -u}. */
    public Optional<Server> server(Console console) {
        if (url == null) {
            if (user != null || passwordFile != null) {
                throw new UserError("-n and -w need -u URL");
            }
            return Optional.empty();
        }
        if (server == null) {
            Optional<String> password = Optional.ofNullable(passwordFile).map(name -> password(name, console));
            try {
                server = new Server(url, Optional.ofNullable(user), password);
            } catch (ConnectionException e) {
                throw new UserError(String.valueOf(e.getMessage()));
            }
        }
        return Optional.of(server);
    }

    public RemoteOptions options(Server chosen) {
        return new RemoteOptions(chosen, Settings.defaults(), timeout(), Optional.empty());
    }

    public Optional<Duration> timeout() {
        return Optional.ofNullable(timeout);
    }

    /** The file is never named: what was typed after {@code -w} may be the password itself. */
    private static String password(String file, Console console) {
        String text;
        try {
            text = Files.readString(console.workingFolder().resolve(file));
        } catch (CharacterCodingException e) {
            throw new UserError("the password file that -w names must be UTF-8");
        } catch (AccessDeniedException e) {
            throw new UserError("cannot read the password file that -w names: permission denied");
        } catch (IOException | InvalidPathException e) {
            throw new UserError("cannot read the password file that -w names: there is no such file");
        }
        List<String> lines = text.replaceFirst("^\uFEFF", "")
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .toList();
        if (lines.size() != 1) {
            throw new UserError("the password file that -w names must have one line, and has " + lines.size());
        }
        return lines.get(0);
    }
}
