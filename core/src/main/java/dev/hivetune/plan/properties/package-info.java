/** What holds for a statement's columns, derived once for all who ask. */
package dev.hivetune.plan.properties;
