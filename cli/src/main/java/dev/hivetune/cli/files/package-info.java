/** Finding, reading and replacing the user's files. */
package dev.hivetune.cli.files;
