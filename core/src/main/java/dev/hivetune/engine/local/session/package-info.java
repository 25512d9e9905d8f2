/** What lasts from one statement to the next, and what every kind of statement needs to find and change tables. */
package dev.hivetune.engine.local.session;
