package dev.hivetune.report.secrets;

import dev.hivetune.shell.EmbeddedScript;
import dev.hivetune.shell.Wrapper;
import dev.hivetune.syntax.DeepStack;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.ScriptParser;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Classifies each character of a file, by its offset.
 *
 * @param shell a shell script's own text, which is all that Hive is not given
 * @param hidden what is doubtful or secret in the SQL
 * @param starts where a statement starts
 * @param ends where one ends, after its semicolon
 */
record ClassifiedFile(
        Source file, BitSet shell, BitSet hidden, BitSet secret, BitSet starts, BitSet ends, HiddenValues values) {
    static ClassifiedFile of(Source file) {
        BitSet shell = new BitSet();
        BitSet hidden = new BitSet();
        HiddenValues values = new HiddenValues(word -> Pattern.compile(word, Pattern.LITERAL | Pattern.CASE_INSENSITIVE)
                .matcher(file.text())
                .results()
                .anyMatch(found -> !shell.get(found.start()) && !hidden.get(found.start())));
        ClassifiedFile classified =
                new ClassifiedFile(file, shell, hidden, new BitSet(), new BitSet(), new BitSet(), values);
        if (Wrapper.isOne(file)) {
            shell.set(0, file.text().length());
            DeepStack.call(() -> Wrapper.read(file)).scripts().forEach(classified::add);
        } else {
            classified.add(file, List::of);
        }
        return classified;
    }

    private void add(EmbeddedScript script) {
        script.inFile(new Span(0, script.source().text().length())).forEach(sql -> shell.clear(sql.start(), sql.end()));
        for (Span code : script.shellCode()) {
            Span inside = new Span(code.start() + (file.text().charAt(code.start()) == '$' ? 2 : 1), code.end() - 1);
            mark(
                    List.of(inside),
                    file.text(inside),
                    ShellWords.areHarmless(file, inside) ? SecretMarks.Level.DOUBTFUL : SecretMarks.Level.SECRET);
        }
        add(script.source(), script::inFile);
    }

    private void add(Source script, Function<Span, List<Span>> inFile) {
        List<Span> statements = ScriptParser.split(script);
        for (Span statement : statements) {
            int end = statement.end() + (script.text().startsWith(";", statement.end()) ? 1 : 0);
            List<Span> written = inFile.apply(new Span(statement.start(), end));
            if (!written.isEmpty()) {
                starts.set(written.get(0).start());
                ends.set(written.get(written.size() - 1).end());
            }
        }
        for (SecretMarks.Mark mark : ScriptScanner.marks(script, statements)) {
            mark(inFile.apply(mark.span()), script.text(mark.span()), mark.level());
        }
    }

    /** {@code text} is what Hive gets, which a shell's quoting may spell otherwise. */
    private void mark(List<Span> written, String text, SecretMarks.Level level) {
        if (!written.isEmpty()) {
            values.add(text, level);
        }
        for (Span span : written) {
            hidden.set(span.start(), span.end());
            if (level == SecretMarks.Level.SECRET) {
                secret.set(span.start(), span.end());
            }
            if (!file.text().startsWith(text, span.start())) {
                values.add(file.text(span), level);
            }
        }
    }
}
