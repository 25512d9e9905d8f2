package dev.hivetune.cli;

/** The same for every command. A run of several files exits with the highest. */
public final class ExitCode {
    public static final int DONE = 0;
    public static final int FOUND = 1;
    public static final int ERROR = 2;
    public static final int UNDECIDED = 3;

    private ExitCode() {}
}
