package dev.hivetune.report.html;

/** The command that a page reports on, and what has become of the changes on it. */
public enum Purpose {
    OPTIMIZE("optimize", "Changes"),
    CHECK("check", "Changes that optimize would make"),
    TUNE("tune", "Changes that were kept");

    private final String command;
    private final String changesTitle;

    Purpose(String command, String changesTitle) {
        this.command = command;
        this.changesTitle = changesTitle;
    }

    String command() {
        return command;
    }

    String changesTitle() {
        return changesTitle;
    }
}
