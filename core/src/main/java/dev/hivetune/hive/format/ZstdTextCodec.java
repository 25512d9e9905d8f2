package dev.hivetune.hive.format;

import org.apache.parquet.hadoop.codec.ZstandardCodec;

/** Stands in for Hadoop's codec, which needs Hadoop's native library. Parquet's reads and writes the same bytes without. */
public final class ZstdTextCodec extends ZstandardCodec {
    @Override
    public String getDefaultExtension() {
        return ".zst";
    }
}
