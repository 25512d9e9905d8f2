/** What a server's metastore knows, read through SHOW and DESCRIBE, which every user of a table may run. */
package dev.hivetune.engine.remote.metadata;
