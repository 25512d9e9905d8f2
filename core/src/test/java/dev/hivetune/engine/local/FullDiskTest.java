package dev.hivetune.engine.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hivetune.engine.Engine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Properties;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator;
import org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.util.Progressable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class FullDiskTest {
    /** Writes a header, as Avro's format does, to the device that is always full. */
    public static final class FullFormat extends HiveIgnoreKeyTextOutputFormat<Text, Text> {
        @Override
        public FileSinkOperator.RecordWriter getHiveRecordWriter(
                JobConf job,
                org.apache.hadoop.fs.Path file,
                Class<? extends Writable> values,
                boolean compressed,
                Properties properties,
                Progressable progress)
                throws IOException {
            FileSinkOperator.RecordWriter writer = super.getHiveRecordWriter(
                    job, new org.apache.hadoop.fs.Path("/dev/full"), values, compressed, properties, progress);
            writer.write(new Text("header"));
            writer.close(false);
            return writer;
        }
    }

    @Test
    void theMessageNamesTheCauseAndNothingIsLost(@TempDir Path warehouse) {
        try (Engine engine = LocalEngine.open(warehouse)) {
            engine.run("CREATE TABLE t AS SELECT 1 AS a; ALTER TABLE t SET FILEFORMAT"
                    + " INPUTFORMAT 'org.apache.hadoop.mapred.TextInputFormat' OUTPUTFORMAT '"
                    + FullFormat.class.getName()
                    + "' SERDE 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe'");
            assertThatThrownBy(() -> engine.run("INSERT OVERWRITE TABLE t VALUES (2)"))
                    .hasMessageContaining("the disk is full")
                    .hasMessageContaining(warehouse.toString());
            assertThat(engine.query("SELECT * FROM t").lines()).containsExactly("1");
        }
    }
}
