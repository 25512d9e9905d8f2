/** Two programs that the launcher runs on its first start, so that every later one is quick. */
package dev.hivetune.cli.launch;
