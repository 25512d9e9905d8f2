/** What a rule is, what it finds, and the candidates that it proposes. */
package dev.hivetune.rewrite;
