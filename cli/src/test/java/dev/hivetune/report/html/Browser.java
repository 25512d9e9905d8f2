package dev.hivetune.report.html;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One tab of headless Chromium, driven through its DevTools protocol on loopback. */
final class Browser implements WebSocket.Listener {
    private static final Pattern ADDRESS = Pattern.compile("ws://127\\.0\\.0\\.1:\\S+");

    private final Process process;
    private final WebSocket socket;
    private final StringBuilder partial = new StringBuilder();
    private final BlockingQueue<JsonObject> messages = new LinkedBlockingQueue<>();
    private final List<JsonObject> events = new ArrayList<>();
    private String session;
    private int calls;

    /** Skips the test where there is no Chromium, except in CI. */
    static Browser start(Path profile) throws IOException {
        Optional<Path> program =
                Optional.ofNullable(System.getenv("CHROMIUM")).map(Path::of).or(Browser::onPath);
        String missing = "no Chromium on PATH; install it, or set CHROMIUM to Chrome's program";
        assumeTrue(program.isPresent() || System.getenv("CI") != null, missing);
        return new Browser(program.orElseThrow(() -> new AssertionError(missing)), profile);
    }

    private Browser(Path program, Path profile) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                program.toString(),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "--remote-debugging-port=0",
                "--user-data-dir=" + profile,
                "about:blank"));
        if (System.getProperty("user.name").equals("root")) {
            command.add("--no-sandbox");
        }
        ProcessBuilder builder = new ProcessBuilder(command).redirectOutput(ProcessBuilder.Redirect.DISCARD);
        builder.environment().put("TMPDIR", profile.getParent().toString());
        process = builder.start();
        BufferedReader log = process.errorReader(StandardCharsets.UTF_8);
        String address = log.lines()
                .flatMap(line -> ADDRESS.matcher(line).results())
                .findFirst()
                .orElseThrow()
                .group();
        // A full pipe would stop the browser.
        CompletableFuture<Long> unused =
                CompletableFuture.supplyAsync(() -> log.lines().count());
        socket = HttpClient.newHttpClient()
                .newWebSocketBuilder()
                .buildAsync(URI.create(address), this)
                .join();
        JsonElement tab =
                call("Target.createTarget", Map.of("url", "about:blank")).get("targetId");
        session = call("Target.attachToTarget", Map.of("targetId", tab, "flatten", true))
                .get("sessionId")
                .getAsString();
        Stream.of("Page", "Network", "Log").forEach(domain -> call(domain + ".enable", Map.of()));
    }

    void open(Path page, int width) {
        call(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
        emulate("screen", "light");
        events.clear();
        call("Page.navigate", Map.of("url", page.toUri().toString()));
        while (events("Page.loadEventFired").isEmpty()) {
            events.add(next());
        }
    }

    void emulate(String media, String scheme) {
        call(
                "Emulation.setEmulatedMedia",
                Map.of("media", media, "features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
    }

    /** The value of some JavaScript. DevTools runs it whatever the page's policy says. */
    String evaluate(String expression) {
        JsonObject answer = call("Runtime.evaluate", Map.of("expression", "String(" + expression + ")"));
        assertThat(answer.get("exceptionDetails")).isNull();
        return answer.getAsJsonObject("result").get("value").getAsString();
    }

    /** The text of each element that a selector matches and a reader can see. */
    List<String> visible(String selector) {
        String texts = evaluate(
                "JSON.stringify([...document.querySelectorAll(%s)].filter(e => e.checkVisibility()).map(e => e.innerText))"
                        .formatted(new Gson().toJson(selector)));
        return List.of(new Gson().fromJson(texts, String[].class));
    }

    void click(String selector) {
        evaluate("document.querySelector(%s).click()".formatted(new Gson().toJson(selector)));
    }

    /** Since the page was opened. */
    List<JsonObject> events(String method) {
        return events.stream()
                .filter(event ->
                        event.has("method") && event.get("method").getAsString().equals(method))
                .toList();
    }

    void stop() throws InterruptedException {
        List<ProcessHandle> helpers = process.descendants().toList();
        process.destroy();
        if (!process.waitFor(30, TimeUnit.SECONDS)) {
            process.destroyForcibly().waitFor();
        }
        helpers.forEach(ProcessHandle::destroyForcibly);
    }

    @Override
    public CompletionStage<?> onText(WebSocket from, CharSequence text, boolean last) {
        partial.append(text);
        if (last) {
            messages.add(JsonParser.parseString(partial.toString()).getAsJsonObject());
            partial.setLength(0);
        }
        from.request(1);
        return null;
    }

    private JsonObject call(String method, Map<String, ?> parameters) {
        JsonObject call = new JsonObject();
        call.addProperty("id", ++calls);
        call.addProperty("method", method);
        call.add("params", new Gson().toJsonTree(parameters));
        Optional.ofNullable(session).ifPresent(tab -> call.addProperty("sessionId", tab));
        socket.sendText(call.toString(), true).join();
        JsonObject message = next();
        for (; !message.has("id"); message = next()) {
            events.add(message);
        }
        assertThat(message.get("error")).isNull();
        return message.getAsJsonObject("result");
    }

    private JsonObject next() {
        try {
            return requireNonNull(messages.poll(2, TimeUnit.MINUTES), "Chromium does not answer");
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    private static Optional<Path> onPath() {
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getenv("PATH"))
                .flatMap(folder -> Stream.of("chromium", "chromium-browser", "google-chrome")
                        .map(name -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .findFirst();
    }
}
