/** What the commands that use an engine share: choosing and opening it, showing its progress, and Ctrl-C. */
package dev.hivetune.cli.engine;
