/** Regression tests for jobs: their file format, how one is recorded, and how it runs on tables in memory. */
package dev.hivetune.verify.job;
