/** Two programs that the launcher runs once after a build, so that every later start is quick. */
package dev.hivetune.cli.launch;
