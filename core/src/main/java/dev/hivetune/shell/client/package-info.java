/** How the Hive CLI and beeline cut a text into statements, which is not always as Hive's own lexer would. */
package dev.hivetune.shell.client;
