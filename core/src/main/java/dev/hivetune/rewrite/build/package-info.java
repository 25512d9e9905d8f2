/** What a rule proposes: small trees of new SQL with the user's text as leaves, and where they go. */
package dev.hivetune.rewrite.build;
