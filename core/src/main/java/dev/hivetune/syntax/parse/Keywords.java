package dev.hivetune.syntax.parse;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The grammar's keywords as a tree of letters, so that a word is looked up where it stands. */
final class Keywords {
    private static final Keywords ALL = fromGrammar();

    private final @Nullable Keywords[] continuations = new Keywords['_' - 'A' + 1];
    private int type = Lexer.WORD;

    private Keywords() {}

    /** The token type of the word between two offsets, in any letter case. */
    static int typeOf(String text, int start, int end) {
        Keywords node = ALL;
        for (int offset = start; offset < end && node != null; offset++) {
            char letter = text.charAt(offset);
            int index = letter >= 'a' && letter <= 'z' ? letter - 'a' : letter - 'A';
            node = index >= 0 && index < node.continuations.length ? node.continuations[index] : null;
        }
        return node == null ? Lexer.WORD : node.type;
    }

    private static Keywords fromGrammar() {
        Keywords root = new Keywords();
        for (int type = 1; Lexer.isKeyword(type); type++) {
            root.add(Lexer.VOCABULARY.getSymbolicName(type), type);
        }
        for (int unit :
                List.of(Lexer.YEAR, Lexer.MONTH, Lexer.WEEK, Lexer.DAY, Lexer.HOUR, Lexer.MINUTE, Lexer.SECOND)) {
            root.add(Lexer.VOCABULARY.getSymbolicName(unit) + "S", unit);
        }
        return root;
    }

    private void add(String keyword, int keywordType) {
        Keywords node = this;
        for (int i = 0; i < keyword.length(); i++) {
            int index = keyword.charAt(i) - 'A';
            Keywords next = Objects.requireNonNullElseGet(node.continuations[index], Keywords::new);
            node.continuations[index] = next;
            node = next;
        }
        node.type = keywordType;
    }
}
