package dev.hivetune.cli.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FileCountTest {
    @Test
    void aTerminalHearsOfEveryFileAndALogOfOneInTenSeconds() {
        assertThat(told(true)).hasSize(6).startsWith("1 of 7 files done");
        assertThat(told(false)).containsExactly("3 of 7 files done", "6 of 7 files done");
    }

    private static List<String> told(boolean onTerminal) {
        List<String> news = new ArrayList<>();
        FileCount count = new FileCount(news::add, onTerminal, 7, 0);
        IntStream.rangeClosed(1, 7).forEach(file -> count.advance(TimeUnit.SECONDS.toNanos(4L * file)));
        return news;
    }
}
