/** The pipeline and the library's entry point: {@link dev.hivetune.optimize.Optimizer}. */
package dev.hivetune.optimize;
