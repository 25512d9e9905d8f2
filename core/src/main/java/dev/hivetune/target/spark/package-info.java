/** What hivetune knows of Spark. */
package dev.hivetune.target.spark;
