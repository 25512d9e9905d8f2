/** The folder that plays the cluster's file system: where paths land, what may be changed, and atomic commits. */
package dev.hivetune.engine.local.warehouse;
