package dev.hivetune.shell;

import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Span;

/** Edits of an embedded script as edits of the shell file, or the reason why they cannot be. */
public sealed interface WriteBack {
    /**
     * A change that can be made.
     *
     * @param meant the edits of the script
     * @param reach holds the {@code edits} of the file, and all the text that they depend on
     */
    record Written(EmbeddedScript script, Edits meant, Span reach, Edits edits) implements WriteBack {}

    record Refused(String reason) implements WriteBack {}
}
