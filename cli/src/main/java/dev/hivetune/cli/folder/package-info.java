/** Working through a folder: finding its scripts, using every core, and showing how far that has come. */
package dev.hivetune.cli.folder;
