package dev.hivetune.engine.local.session;

import dev.hivetune.syntax.tree.Statement;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.zip.ZipException;

/** The jars, temporary functions and macros that a session has added. */
public final class UserCode {
    private final Jars jars = new Jars();
    private final Map<String, String> functions = new HashMap<>();
    private final Map<String, Statement.CreateMacro> macros = new HashMap<>();

    public ClassLoader classes() {
        return jars;
    }

    public void addJar(Path jar) throws IOException {
        // Opening it shows a missing or damaged jar here, rather than as a missing class later.
        try {
            new JarFile(jar.toRealPath().toFile()).close();
        } catch (ZipException e) {
            throw new IOException(jar + " is not a jar", e);
        }
        addUnchecked(jar);
    }

    /** For a permanent function, whose missing jar must fail only the queries that call it. */
    public void addUnchecked(Path jar) {
        try {
            jars.add(jar.toUri().toURL());
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The class of each temporary function. */
    public Map<String, String> functions() {
        return Map.copyOf(functions);
    }

    public Map<String, Statement.CreateMacro> macros() {
        return Map.copyOf(macros);
    }

    public void define(String name, String className) {
        macros.remove(name);
        functions.put(name, className);
    }

    public void define(Statement.CreateMacro macro) {
        functions.remove(macro.name().key());
        macros.put(macro.name().key(), macro);
    }

    /** False if there was no such function or macro. */
    public boolean drop(String name) {
        return functions.remove(name) != null || macros.remove(name) != null;
    }

    void close() throws IOException {
        jars.close();
    }

    private static final class Jars extends URLClassLoader {
        Jars() {
            super(new URL[0], UserCode.class.getClassLoader());
        }

        void add(URL jar) {
            addURL(jar);
        }
    }
}
