package dev.hivetune.shell;

import dev.hivetune.shell.flow.ClientCall;
import dev.hivetune.shell.flow.Passage;
import dev.hivetune.shell.parse.ShellQuoting;
import dev.hivetune.shell.parse.Word;
import dev.hivetune.shell.parse.WordPart;
import dev.hivetune.syntax.Problem;
import dev.hivetune.syntax.Span;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Mistakes that a shell accepts without an error. What Hive then gets is not what the author meant. */
final class ShellMistakes {
    private static final Pattern QUOTED_NAME = Pattern.compile("`(?!(?:hostname|pwd|whoami|uuidgen)`)[\\p{L}\\w.]++`");

    private ShellMistakes() {}

    static List<Problem> in(ClientCall call) {
        return call.text().stream()
                .flatMap(passage -> Stream.concat(unclosedDocument(passage.word()).stream(), unescapedNames(passage)))
                .distinct()
                .toList();
    }

    private static Optional<Problem> unclosedDocument(Word word) {
        return word.document()
                .filter(document -> !document.isClosed())
                .map(document -> new Problem(
                        Span.at(word.span().start()),
                        "this here-document runs to the end of the file, since no line is " + document.delimiter()
                                + " alone, without spaces"));
    }

    private static Stream<Problem> unescapedNames(Passage passage) {
        return passage.pieces().stream()
                .map(Passage.Piece::part)
                .flatMap(part -> part instanceof WordPart.Substitution command ? Stream.of(command) : Stream.empty())
                .filter(command -> command.quoting() != ShellQuoting.NONE
                        && QUOTED_NAME.matcher(command.spelling()).matches())
                .map(command -> new Problem(
                        command.span(),
                        "the shell runs " + command.spelling() + " as a command; if it is a name, write "
                                + command.spelling().replace("`", "\\`")));
    }
}
