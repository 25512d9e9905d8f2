/** What is known about the warehouse and the session, and what each statement does to that. */
package dev.hivetune.catalog;
