package dev.hivetune.shell;

import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Span;

/** Edits of an embedded script as edits of the shell file, or the reason why they cannot be. */
public sealed interface WriteBack {
    /** {@code reach} holds the edits and all the text that they depend on. */
    record Written(Span reach, Edits edits) implements WriteBack {}

    record Refused(String reason) implements WriteBack {}
}
