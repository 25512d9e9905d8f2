/** Runs HiveQL. {@link dev.hivetune.engine.Engine} is the whole interface; the packages below implement it. */
package dev.hivetune.engine;
