/** Where a rewrite that the gate passes would still change what Spark does. */
package dev.hivetune.target.spark.hazard;
