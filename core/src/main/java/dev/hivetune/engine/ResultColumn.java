package dev.hivetune.engine;

import dev.hivetune.api.PublicApi;

/** {@code type} is in Hive's spelling, such as {@code decimal(10,2)}. */
@PublicApi
public record ResultColumn(String name, String type) {}
