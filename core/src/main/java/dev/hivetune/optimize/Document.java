package dev.hivetune.optimize;

import dev.hivetune.shell.EmbeddedScript;
import dev.hivetune.shell.Wrapper;
import dev.hivetune.syntax.DeepStack;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.syntax.tree.Script;
import java.lang.ref.SoftReference;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A file of the user's, and the scripts in it. Each script runs in a session of its own. */
public final class Document {
    private static final Pattern DEFINITION = Pattern.compile("(?i)(?:create|alter)(?![_a-z0-9])");

    private final Source file;
    private final Optional<Wrapper> wrapper;
    private final List<Source> scripts;
    private final boolean definesTables;

    /** What was parsed for the sake of its DDL waits here for the rules, as long as memory allows. */
    private final SoftReference<List<Script>> parsed;

    private Document(Source file, boolean forSchema) {
        this.file = file;
        this.wrapper = Wrapper.isOne(file) ? Optional.of(DeepStack.call(() -> Wrapper.read(file))) : Optional.empty();
        this.scripts = wrapper.map(shell ->
                        shell.scripts().stream().map(EmbeddedScript::source).toList())
                .orElse(List.of(file));
        this.definesTables = forSchema && DEFINITION.matcher(file.text()).find();
        this.parsed = new SoftReference<>(definesTables ? parseAnew() : null);
    }

    /** Reads the file's DDL at once, so call it for several files side by side. */
    public static Document of(Source file) {
        return new Document(file, true);
    }

    /** A file whose DDL no other needs. */
    public static Document alone(Source file) {
        return new Document(file, false);
    }

    public Source file() {
        return file;
    }

    /** Whether it is a shell script. */
    public boolean isWrapper() {
        return wrapper.isPresent();
    }

    Optional<Wrapper> wrapper() {
        return wrapper;
    }

    /** What Hive is given. Positions in them are those of the file. */
    public List<Source> scripts() {
        return scripts;
    }

    /** The parsed scripts if they may hold DDL, and else none. */
    List<Script> definitions() {
        return definesTables ? keptOrParsed() : List.of();
    }

    /** For the last time, so the trees are not kept. */
    List<Script> parse() {
        List<Script> trees = keptOrParsed();
        parsed.clear();
        return trees;
    }

    private List<Script> keptOrParsed() {
        List<Script> kept = parsed.get();
        return kept != null ? kept : parseAnew();
    }

    private List<Script> parseAnew() {
        return scripts.stream().map(ScriptParser::parse).toList();
    }
}
