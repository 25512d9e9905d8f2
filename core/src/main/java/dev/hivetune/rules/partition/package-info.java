/** Reading and writing partitioned tables. */
package dev.hivetune.rules.partition;
