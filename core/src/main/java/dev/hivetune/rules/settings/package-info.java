/** SET statements that do nothing, or do not suit the data. */
package dev.hivetune.rules.settings;
