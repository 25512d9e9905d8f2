package dev.hivetune.hivetests;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** A one-process Hive: embedded metastore, local files, local tasks. What shapes plans and answers is left as it ships. */
final class ServerSettings {
    private ServerSettings() {}

    static String hiveXml(HiveServer server, int port, Path folder) throws IOException {
        Configuration settings = new Configuration(false);
        settings.set("hive.server2.thrift.bind.host", HiveServer.HOST);
        settings.setInt("hive.server2.thrift.port", port);
        settings.setInt("hive.server2.webui.port", 0);
        settings.setBoolean("hive.server2.enable.doAs", false);
        settings.setBoolean("hive.server2.logging.operation.enabled", false);

        settings.set("javax.jdo.option.ConnectionURL", "jdbc:derby:memory:metastore;create=true");
        settings.setBoolean("datanucleus.schema.autoCreateAll", true);
        settings.setBoolean("hive.metastore.schema.verification", false);
        settings.setBoolean("hive.metastore.try.direct.sql", false);

        settings.set("hive.metastore.warehouse.dir", "file:" + folder.resolve("warehouse"));
        settings.set("hive.exec.scratchdir", folder.resolve("scratch").toString());
        settings.set("hive.exec.local.scratchdir", folder.resolve("local").toString());
        settings.set("hive.user.install.directory", folder.resolve("user").toString());
        settings.set("hadoop.tmp.dir", folder.resolve("tmp").toString());

        if (server == HiveServer.HIVE2) {
            useMapReduce(settings);
        } else {
            useTez(settings);
        }
        if (server == HiveServer.HIVE3) {
            // Left unset, the size is -1, from which Hive 3 works out a negative number of splits.
            settings.setInt("hive.tez.container.size", 1024);
        }
        return xml(settings);
    }

    /** For the files that the parts which know nothing of Hive read. */
    static String hadoopXml() throws IOException {
        Configuration settings = new Configuration(false);
        // Tez's local mode would stop a query of many stages at MapReduce's limit of 120.
        settings.setInt("mapreduce.job.counters.max", 10_000);
        settings.setInt("tez.counters.max", 10_000);
        settings.set("fs.file.impl", UnforkedFileSystem.class.getName());
        settings.set("fs.AbstractFileSystem.file.impl", UnforkedFileSystem.ForFileContext.class.getName());
        return xml(settings);
    }

    private static String xml(Configuration settings) throws IOException {
        StringWriter xml = new StringWriter();
        settings.writeXml(xml);
        return xml.toString();
    }

    private static void useTez(Configuration settings) {
        settings.set("hive.execution.engine", "tez");
        for (String on : List.of(
                "tez.local.mode",
                "tez.local.mode.without.network",
                "tez.runtime.optimize.local.fetch",
                "tez.ignore.lib.uris")) {
            settings.setBoolean(on, true);
        }
        // With two tasks at once, Tez's local mode corrupts results.
        settings.setInt("tez.am.inline.task.execution.max-tasks", 1);
        settings.setInt("tez.am.resource.memory.mb", 2048);
        // Tez scales this down in a task with many inputs, and fails below one megabyte.
        settings.setInt("tez.runtime.io.sort.mb", 32);
        // A tiny query spends most of its time waiting for the next poll.
        for (String interval : List.of(
                "tez.task.am.heartbeat.interval-ms.max",
                "tez.task.get-task.sleep.interval-ms.max",
                "tez.dag.status.pollinterval-ms")) {
            settings.setInt(interval, 10);
        }
        settings.set("hive.txn.manager", "org.apache.hadoop.hive.ql.lockmgr.DummyTxnManager");
        settings.set("hive.notification.event.poll.interval", "0s");
        settings.set("hive.server2.materializedviews.registry.impl", "DUMMY");
        for (String off : List.of(
                "hive.scheduled.queries.executor.enabled",
                "hive.query.results.cache.enabled",
                "hive.stats.column.autogather")) {
            settings.setBoolean(off, false);
        }
    }

    private static void useMapReduce(Configuration settings) {
        settings.set("hive.execution.engine", "mr");
        settings.set("mapreduce.framework.name", "local");
        settings.setInt("mapreduce.task.io.sort.mb", 8);
        settings.setInt("mapreduce.client.completion.pollinterval", 20);
        settings.setInt("hive.exec.counters.pull.interval", 20);
        settings.setBoolean("hive.exec.submitviachild", false);
        settings.setBoolean("hive.exec.submit.local.task.via.child", false);
    }
}
