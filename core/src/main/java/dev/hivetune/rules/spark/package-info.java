/** What slows or breaks a job only on Spark. */
package dev.hivetune.rules.spark;
