package dev.hivetune.hivetests.manual;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.Image;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.text.TextContentRenderer;

/** A Markdown file's code blocks, links and headings. */
record Page(Path file, Node document) {
    static Page read(Path file) throws IOException {
        Parser parser =
                Parser.builder().includeSourceSpans(IncludeSourceSpans.BLOCKS).build();
        return new Page(file, parser.parse(Files.readString(file)));
    }

    List<Block> blocks() {
        return descendants(document).flatMap(node -> block(node).stream()).toList();
    }

    /** Those that lead to a file of the project. */
    List<String> links() {
        return descendants(document)
                .flatMap(node -> destination(node).stream())
                .filter(destination -> !destination.matches("https?://.*"))
                .toList();
    }

    /** As GitHub makes them from the headings. */
    List<String> anchors() {
        return descendants(document)
                .filter(Heading.class::isInstance)
                .map(TextContentRenderer.builder().build()::render)
                .map(heading -> heading.strip()
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\p{L}\\p{N}_ -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    private Optional<Block> block(Node node) {
        if (node instanceof FencedCodeBlock fenced) {
            return Optional.of(new Block(place(node), fenced.getInfo(), commentBefore(node), fenced.getLiteral()));
        }
        return node instanceof IndentedCodeBlock indented
                ? Optional.of(new Block(place(node), "", commentBefore(node), indented.getLiteral()))
                : Optional.empty();
    }

    private String place(Node node) {
        return file.getFileName() + ":" + (node.getSourceSpans().get(0).getLineIndex() + 1);
    }

    private static String commentBefore(Node node) {
        return node.getPrevious() instanceof HtmlBlock html
                ? html.getLiteral().replaceAll("^\\s*<!--|-->\\s*$", "").strip()
                : "";
    }

    private static Optional<String> destination(Node node) {
        if (node instanceof Link link) {
            return Optional.of(link.getDestination());
        }
        return node instanceof Image image ? Optional.of(image.getDestination()) : Optional.empty();
    }

    private static Stream<Node> descendants(Node parent) {
        return Stream.iterate(parent.getFirstChild(), Objects::nonNull, Node::getNext)
                .flatMap(child -> Stream.concat(Stream.of(child), descendants(child)));
    }
}
