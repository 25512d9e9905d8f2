package dev.hivetune.engine.local.write;

import dev.hivetune.catalog.stored.FileLayout;
import dev.hivetune.catalog.stored.StoredColumn;
import dev.hivetune.engine.local.session.Session;
import dev.hivetune.hive.format.FileKind;
import dev.hivetune.plan.Refusal;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.StorageFormat;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What ROW FORMAT and STORED AS mean. */
public final class Layouts {
    private static final String IMPLIED_ESCAPES = "hivetune.implied.escapes";
    private static final Map<String, String> ESCAPING =
            Map.of("escape.delim", "\\", "serialization.escape.crlf", "true", IMPLIED_ESCAPES, "true");

    private Layouts() {}

    public static FileLayout of(
            Session session, StorageFormat format, List<StoredColumn> columns, FileKind byDefault, Span span) {
        format.handler().ifPresent(handler -> {
            throw new Refusal(
                    span,
                    "STORED BY " + handler + " keeps its rows outside files, where the embedded engine cannot reach");
        });
        String lineEnd = format.serdeProperties().getOrDefault("line.delim", "\n");
        if (format.delimited() && !lineEnd.equals("\n") && !lineEnd.equals("10")) {
            throw new Refusal(span, "Hive takes only '\\n' after LINES TERMINATED BY");
        }
        Map<String, String> properties = new HashMap<>(format.serde()
                .map(serde -> session.asKept(format.serdeProperties(), serde))
                .orElse(format.serdeProperties()));
        properties.putIfAbsent("serialization.format", "1");
        FileLayout plain = byDefault.layout(columns, properties);
        FileLayout stored =
                format.file().map(file -> withFileFormat(plain, file)).orElse(plain);
        return format.serde().map(serde -> stored.withSerde(serde, properties)).orElse(stored);
    }

    /** Text that keeps line ends, delimiters and {@code \N} in strings. Hive's own temporary tables damage those. */
    public static FileLayout lossless(FileLayout layout) {
        Map<String, String> properties = new HashMap<>(layout.serdeProperties());
        properties.putAll(ESCAPING);
        return layout.serde().equals(FileKind.TEXTFILE.serde()) ? layout.withSerde(layout.serde(), properties) : layout;
    }

    /** The layout that a {@link #lossless} one was declared as. */
    public static FileLayout asDeclared(FileLayout layout) {
        Map<String, String> properties = new HashMap<>(layout.serdeProperties());
        if (properties.containsKey(IMPLIED_ESCAPES)) {
            properties.keySet().removeAll(ESCAPING.keySet());
        }
        return layout.withSerde(layout.serde(), properties);
    }

    public static FileLayout withFileFormat(FileLayout layout, StorageFormat.FileFormat format) {
        if (format instanceof StorageFormat.FormatClasses classes) {
            return new FileLayout(
                    layout.columns(),
                    classes.serde().orElse(layout.serde()),
                    layout.serdeProperties(),
                    classes.input(),
                    classes.output());
        }
        Name name = ((StorageFormat.NamedFormat) format).name();
        return FileKind.named(name.key())
                .orElseThrow(() -> new Refusal(
                        name.span(),
                        "Hive has no file format " + name.text() + "; it has " + Arrays.toString(FileKind.values())))
                .layout(layout.columns(), layout.serdeProperties());
    }
}
