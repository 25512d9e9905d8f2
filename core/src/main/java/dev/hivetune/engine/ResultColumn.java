package dev.hivetune.engine;

/** {@code type} is in Hive's spelling, such as {@code decimal(10,2)}. */
public record ResultColumn(String name, String type) {}
