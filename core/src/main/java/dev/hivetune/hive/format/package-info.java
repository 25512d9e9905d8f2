/** Hive's SerDes and Hadoop's file formats, behind plain values and paths. */
package dev.hivetune.hive.format;
