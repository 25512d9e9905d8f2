package dev.hivetune.hive3;

import java.io.File;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;

/**
 * The system class loader of Hive 3's process. Hive 3 takes the loader of its classes for a {@link URLClassLoader},
 * which Java's own has not been since Java 9.
 */
public final class ClassPathLoader extends URLClassLoader {
    static {
        registerAsParallelCapable();
    }

    /** Java passes its own loader, which must not be the parent: it would find every class first. */
    public ClassPathLoader(ClassLoader builtIn) throws MalformedURLException {
        super(classPath(), getPlatformClassLoader());
    }

    private static URL[] classPath() throws MalformedURLException {
        String[] entries = System.getProperty("java.class.path").split(File.pathSeparator, -1);
        URL[] urls = new URL[entries.length];
        for (int i = 0; i < entries.length; i++) {
            urls[i] = Path.of(entries[i]).toUri().toURL();
        }
        return urls;
    }
}
