/** Follows text through a shell script's variables, branches, functions and pipes to Hive. Nothing is run. */
package dev.hivetune.shell.flow;
