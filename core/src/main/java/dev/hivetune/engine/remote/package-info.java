/** Runs HiveQL on HiveServer2. */
package dev.hivetune.engine.remote;
