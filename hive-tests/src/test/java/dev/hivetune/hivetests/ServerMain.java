package dev.hivetune.hivetests;

import java.lang.reflect.Field;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hive.service.Service;
import org.apache.hive.service.cli.thrift.ThriftCLIService;
import org.apache.hive.service.server.HiveServer2;

/** The server's process, for every version. It ends when its standard input does, so it never outlives the tests. */
public final class ServerMain {
    /** Makes the metastore's tables for transactions, which Hive 3 can do by itself. A session may then turn them on. */
    static final String TRANSACTIONS = "--transactions";

    private ServerMain() {}

    public static void main(String[] arguments) {
        try {
            if (List.of(arguments).contains(TRANSACTIONS)) {
                Class.forName("org.apache.hadoop.hive.metastore.txn.TxnDbUtil")
                        .getMethod("prepDb", Configuration.class)
                        .invoke(null, new HiveConf());
            }
            HiveServer2 server = new HiveServer2();
            server.init(new HiveConf());
            for (Service service : server.getServices()) {
                if (service instanceof ThriftCLIService) {
                    // Hive 2.3 reads its bind host into a local variable, and would listen on every interface.
                    Field host = ThriftCLIService.class.getDeclaredField("hiveHost");
                    host.setAccessible(true);
                    host.set(service, HiveServer.HOST);
                }
            }
            server.start();
            System.in.readAllBytes();
        } catch (Exception | LinkageError e) {
            System.getLogger("ServerMain").log(System.Logger.Level.ERROR, "the server did not start", e);
        } finally {
            Runtime.getRuntime().halt(0);
        }
    }
}
