package dev.hivetune.catalog.stored;

import java.util.List;

/** A user's function that outlasts the session. */
public record StoredFunction(String className, List<Location> jars) {}
