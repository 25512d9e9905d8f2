/** The embedded engine: DuckDB over a warehouse folder. {@link dev.hivetune.engine.local.LocalEngine} opens it. */
package dev.hivetune.engine.local;
