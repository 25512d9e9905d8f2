/** The one adapter to hive-exec: Hive's own code says what a type, a function and a file format mean. */
package dev.hivetune.hive;
