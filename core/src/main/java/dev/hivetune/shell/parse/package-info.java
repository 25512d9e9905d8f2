/** The syntax of sh and bash, as far as it decides which text reaches a command. */
package dev.hivetune.shell.parse;
