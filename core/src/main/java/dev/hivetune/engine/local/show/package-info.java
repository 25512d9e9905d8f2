/** SHOW and DESCRIBE, in the rows that HiveServer2 returns for them. */
package dev.hivetune.engine.local.show;
