package dev.hivetune.report.html;

/** The command that a page reports on, and what has become of the changes on it. */
public enum ReportedCommand {
    OPTIMIZE("optimize", "Changes"),
    CHECK("check", "Changes that optimize would make"),
    TUNE("tune", "Changes that were kept");

    private final String label;
    private final String changesTitle;

    ReportedCommand(String label, String changesTitle) {
        this.label = label;
        this.changesTitle = changesTitle;
    }

    String label() {
        return label;
    }

    String changesTitle() {
        return changesTitle;
    }
}
