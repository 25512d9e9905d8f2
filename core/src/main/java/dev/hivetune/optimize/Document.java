package dev.hivetune.optimize;

import dev.hivetune.catalog.Target;
import dev.hivetune.shell.EmbeddedScript;
import dev.hivetune.shell.Wrapper;
import dev.hivetune.syntax.DeepStack;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.parse.FlinkSql;
import dev.hivetune.syntax.parse.OtherDialect;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.syntax.tree.Script;
import java.lang.ref.SoftReference;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.ObjIntConsumer;
import java.util.regex.Pattern;

/** A file of the user's, and the scripts in it. Each script runs in a session of its own. */
public final class Document {
    /** Every file is searched for it, so one letter comes before the slow choice between two words. */
    private static final Pattern DEFINITION = Pattern.compile("[cCaA](?i:(?<=c)reate|(?<=a)lter)(?!\\w)");

    private final Source file;
    private final FileConventions conventions;
    private final Optional<Wrapper> wrapper;
    private final List<Source> scripts;
    /** The scripts that may hold DDL, by their index. What was parsed for its sake waits here as long as memory allows. */
    private final Map<Integer, SoftReference<Script>> definitions = new LinkedHashMap<>();

    /** Why the file is not read as HiveQL, if it is not. */
    private final Optional<OtherDialect.Evidence> foreignMark;

    /** Whether some of its statements may be for another database. */
    private final boolean mayBeMixed;

    private Document(Source file, OtherDialect.Evidence foreignMark) {
        this.mayBeMixed = false;
        this.conventions = FileConventions.NONE;
        this.file = file;
        this.wrapper = Optional.empty();
        this.scripts = List.of();

        this.foreignMark = Optional.of(foreignMark);
    }

    private Document(Source file, FileConventions conventions, boolean forSchema, boolean mayBeMixed) {
        this.mayBeMixed = mayBeMixed;
        this.conventions = conventions;
        this.file = file;
        this.foreignMark = Optional.empty();
        this.wrapper = Wrapper.isOne(file)
                ? Optional.of(DeepStack.call(() -> Wrapper.read(file, conventions.aliases())))
                : Optional.empty();
        this.scripts = wrapper.map(shell ->
                        shell.scripts().stream().map(EmbeddedScript::source).toList())
                .orElse(List.of(file));
        for (int i = 0; forSchema && i < scripts.size(); i++) {
            if (DEFINITION.matcher(scripts.get(i).text()).find()) {
                definitions.put(i, new SoftReference<>(ScriptParser.parse(scripts.get(i))));
            }
        }
    }

    /** Reads the file's DDL at once, so call it for several files side by side. */
    public static Document of(Source file) {
        return of(file, FileConventions.NONE);
    }

    /** Flink's SQL looks like HiveQL, so a file of it is passed over whatever its name. */
    public static Document of(Source file, FileConventions conventions) {
        return of(file, conventions, false);
    }

    private static Document of(Source file, FileConventions conventions, boolean mayBeMixed) {
        Optional<OtherDialect.Evidence> flink = Wrapper.isOne(file) ? Optional.empty() : FlinkSql.evidenceIn(file);
        return flink.map(mark -> new Document(file, mark))
                .orElseGet(() -> new Document(file, conventions, true, mayBeMixed));
    }

    /**
     * For a file that a search came upon. If its name does not say Hive, some of its statements may be for another
     * database, or all: then it holds no scripts. The marks stand in or beside DDL, so nothing is parsed for their sake alone.
     */
    public static Document found(Source file, FileConventions conventions) {
        if (Wrapper.isOne(file) || file.name().toLowerCase(Locale.ROOT).endsWith(".hql")) {
            return of(file, conventions);
        }
        Document document = of(file, conventions, true);
        return document.definitions.keySet().stream()
                .flatMap(index -> OtherDialect.throughout(document.asHiveQl(index)).stream())
                .findFirst()
                .map(mark -> new Document(file, mark))
                .orElse(document);
    }

    /** A file whose DDL no other needs. */
    public static Document alone(Source file) {
        return new Document(file, FileConventions.NONE, false, false);
    }

    /** The same file after a change. No other needs its DDL again. */
    public Document withText(String text) {
        return new Document(new Source(file.name(), text), conventions, false, mayBeMixed);
    }

    Optional<Target> target() {
        return conventions.target();
    }

    public Source file() {
        return file;
    }

    /** Whether it is a shell script. */
    public boolean isWrapper() {
        return wrapper.isPresent();
    }

    Optional<OtherDialect.Evidence> foreignMark() {
        return foreignMark;
    }

    Optional<Wrapper> wrapper() {
        return wrapper;
    }

    /** What Hive is given. Positions in them are those of the file. */
    public List<Source> scripts() {
        return scripts;
    }

    /** Shows each script that may hold DDL, with its index. A shell file may have too many to keep their trees. */
    void forEachDefinition(ObjIntConsumer<Script> reader) {
        definitions.keySet().forEach(index -> reader.accept(keptOrParsed(index), index));
    }

    /** For the last time, so the tree is not kept. */
    Script parse(int index) {
        Script tree = keptOrParsed(index);
        Optional.ofNullable(definitions.get(index)).ifPresent(SoftReference::clear);
        return tree;
    }

    private Script keptOrParsed(int index) {
        Script script = asHiveQl(index);
        return mayBeMixed ? OtherDialect.setApart(script) : script;
    }

    private Script asHiveQl(int index) {
        return Optional.ofNullable(definitions.get(index))
                .map(SoftReference::get)
                .orElseGet(() -> ScriptParser.parse(scripts.get(index)));
    }
}
