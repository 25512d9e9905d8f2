package dev.hivetune.syntax;

import dev.hivetune.api.PublicApi;

/** A place as an editor shows it. Lines and columns count from 1, and a column is one Unicode character. */
@PublicApi
public record Position(String file, int line, int column) {
    @Override
    public String toString() {
        return file + ":" + line + ":" + column;
    }
}
