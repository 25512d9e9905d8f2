/** What Spark does with a statement, as steps with prices. */
package dev.hivetune.target.spark.cost;
