package dev.hivetune.cli.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class MemoryCapTest {
    @Test
    void theDefaultIsHalfOfTheMachinesMemoryWhateverJavasHeapIs() {
        long megabytes =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize() >> 20;

        assertThat(MemoryCap.forDuckDb(Optional.empty()))
                .isCloseTo(MemoryCap.forDuckDb(Optional.of(megabytes / 2 + "m")), withinPercentage(1));
    }
}
