/** The {@code test} command: finding a job's repository, and the test files beside it. */
package dev.hivetune.cli.test;
