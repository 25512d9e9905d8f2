package dev.hivetune.hive.format;

import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.hive.HiveFailure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.mapred.JobConf;

/** The codecs of text files, where Hadoop's own do not serve. */
final class Compression {
    private static final String HADOOP_ZSTD = "org.apache.hadoop.io.compress.ZStandardCodec";
    private static final String OUTPUT_CODEC = HiveSetting.OUTPUT_CODEC.key();

    private record Signature(String start, String format, String cure) {}

    private static final String NO_CODEC = ", for which Hive has no codec; unpack it, or compress it with gzip or zstd";
    private static final List<Signature> SIGNATURES = List.of(
            new Signature(
                    "\4\"M\30", "the lz4 command", ", whose format is not that of Hadoop's LZ4; unpack it with lz4 -d"),
            new Signature("\u00FD7zXZ\0", "xz", NO_CODEC),
            new Signature("]\0\0", "lzma", NO_CODEC),
            new Signature("(\u00B5/\u00FD", "zstd", ", which Hive unpacks only if the name ends in .zst"),
            new Signature("\37\u008B\10", "gzip", ", which Hive unpacks only if the name ends in .gz"),
            new Signature("BZh91AY&SY", "bzip2", ", which Hive unpacks only if the name ends in .bz2"));

    static final int SIGNATURE_BYTES = 10;

    private Compression() {}

    /** A SequenceFile or RCFile names its codec's class, which a cluster must know, so only text gets another. */
    static void configureForText(JobConf job) {
        job.set("io.compression.codecs", job.get("io.compression.codecs", "") + "," + ZstdTextCodec.class.getName());
        if (HADOOP_ZSTD.equals(job.getTrimmed(OUTPUT_CODEC))) {
            job.set(OUTPUT_CODEC, ZstdTextCodec.class.getName());
        }
    }

    /** Before a text file is opened. Hadoop would take LZO for text, and the lz4 command's mark for a block's length. */
    static void requireReadable(Path file) throws IOException {
        if (file.toString().endsWith(".lzo")) {
            throw new HiveFailure(file + " is compressed with LZO, which cannot be read here");
        }
        if (file.toString().endsWith(".lz4")) {
            try (InputStream input = Files.newInputStream(file)) {
                requireUnpacked(file, new String(input.readNBytes(SIGNATURE_BYTES), StandardCharsets.ISO_8859_1));
            }
        }
    }

    /** {@code start} has a character for each of the first bytes. Hive would make rows of garbage of them. */
    static void requireUnpacked(Path file, String start) {
        for (Signature signature : SIGNATURES) {
            if (start.startsWith(signature.start())) {
                throw new HiveFailure(file + " is compressed with " + signature.format() + signature.cure());
            }
        }
    }

    static boolean lacksNativeZstd(Throwable failure) {
        return String.valueOf(failure.getMessage()).startsWith("native zStandard library not available");
    }
}
