/** Values that a table's file format loses. */
package dev.hivetune.rules.storage;
