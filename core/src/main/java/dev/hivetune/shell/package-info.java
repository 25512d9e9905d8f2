/** HiveQL inside shell scripts: found without running them, and written back with their quoting. */
package dev.hivetune.shell;
