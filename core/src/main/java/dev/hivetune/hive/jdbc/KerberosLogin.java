package dev.hivetune.hive.jdbc;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * Logs in with the ticket that {@code kinit} left. The driver does so itself only where a cluster's core-site.xml is on the
 * class path: elsewhere it switches Kerberos on after Hadoop has settled for the system's user.
 */
final class KerberosLogin {
    private static final String CONFIGURATION_FILE = "java.security.krb5.conf";

    private KerberosLogin() {}

    /** An application that has set Hadoop's security up keeps its own login. */
    static synchronized void ifPossible() throws IOException {
        if (System.getProperty(CONFIGURATION_FILE) == null && System.getenv("KRB5_CONFIG") != null) {
            System.setProperty(CONFIGURATION_FILE, System.getenv("KRB5_CONFIG"));
        }
        if (UserGroupInformation.isSecurityEnabled()) {
            return;
        }
        Configuration configuration = new Configuration();
        configuration.set("hadoop.security.authentication", "kerberos");
        // Hadoop's own mechanism refuses a user of another realm, for want of a short name that no client needs.
        configuration.set("hadoop.security.auth_to_local.mechanism", "MIT");
        try {
            UserGroupInformation.setConfiguration(configuration);
            UserGroupInformation.loginUserFromSubject(null);
        } catch (IllegalArgumentException noRealm) {
            // This machine has no Kerberos. If the server turns out to want it, the driver says so.
            UserGroupInformation.setConfiguration(new Configuration());
        }
    }
}
