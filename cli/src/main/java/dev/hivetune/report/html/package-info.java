/**
 * The page that {@code --report} writes. The records here are what its templates, in {@code src/main/jte}, show: the
 * user's text enters them only through {@link dev.hivetune.report.secrets.Secrets}, and the templates escape it.
 */
package dev.hivetune.report.html;
