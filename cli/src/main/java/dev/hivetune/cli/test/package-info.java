/** The {@code test} command: finding, recording and running the test files beside jobs. */
package dev.hivetune.cli.test;
