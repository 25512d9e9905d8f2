package dev.hivetune.engine.local.scan;

import dev.hivetune.engine.local.duck.Encoding;
import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.format.TableFormat;
import java.util.List;

/** Reads any file, with Hive's own classes. */
record HiveScan(TableFormat format, List<Integer> wanted, HiveRows rows) implements FileScan {
    @Override
    public String call(List<DataFile> files) {
        return rows.call(format, files.stream().map(DataFile::path).toList(), wanted);
    }

    @Override
    public String column(int index) {
        return Encoding.fromWire(
                HiveType.parse(format.table().columns().get(index).type()), "c" + index);
    }
}
