package dev.hivetune.hive;

import java.time.ZoneId;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.jspecify.annotations.Nullable;

/** The settings as Hive's functions find them: in a session that is attached to the calling thread. */
final class HiveSession {
    /** Building a configuration takes longer than compiling a query, and settings seldom change. */
    private static final AtomicReference<@Nullable HiveSession> LATEST = new AtomicReference<>();

    private final Map<String, String> settings;
    private final ClassLoader classes;
    private final SessionState state;

    private HiveSession(Map<String, String> settings, ClassLoader classes) {
        this.settings = settings;
        this.classes = classes;
        HiveConf configuration = new HiveConf(Defaults.CONFIGURATION);
        settings.forEach(configuration::set);
        // Without an id the session would make one up and print it.
        configuration.setVar(HiveConf.ConfVars.HIVE_SESSION_ID, "hivetune");
        this.state = new SessionState(configuration);
        configuration.setClassLoader(classes);
    }

    static HiveSession of(Map<String, String> settings, ClassLoader classes) {
        HiveSession latest = LATEST.get();
        if (latest == null || !latest.settings.equals(settings) || !latest.classes.equals(classes)) {
            latest = new HiveSession(settings, classes);
            LATEST.set(latest);
        }
        return latest;
    }

    ZoneId zone() {
        try {
            return state.getConf().getLocalTimeZone();
        } catch (RuntimeException e) {
            throw new HiveFailure(HiveConf.ConfVars.HIVE_LOCAL_TIME_ZONE.varname, e);
        }
    }

    <T extends @Nullable Object> T attached(Callable<T> work) throws Exception {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        SessionState.setCurrentSessionState(state);
        try {
            return work.call();
        } finally {
            SessionState.detachSession();
            thread.setContextClassLoader(before);
        }
    }

    private static final class Defaults {
        static final HiveConf CONFIGURATION = new HiveConf();
    }
}
